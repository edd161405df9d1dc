package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/spelling"
	"github.com/drill-tui/drill-tui/internal/tomlfile"
)

// Load reads the configuration for the repository at top. An error names the file, the line and what to do.
func Load(top string) (*Config, error) {
	c := &Config{Keys: map[string]Binding{}, fromRepo: map[string]bool{}}
	settings := c.settings()
	for _, setting := range settings {
		if err := setting.set([]string{setting.Default}); err != nil {
			return nil, fmt.Errorf("the default of %s %w", setting.Key, err)
		}
	}
	if err := c.readFile(settings, UserFile(), false); err != nil {
		return nil, err
	}
	if err := c.readFile(settings, filepath.Join(top, RepoFile), true); err != nil {
		return nil, err
	}
	if err := c.readEnvironment(settings); err != nil {
		return nil, err
	}
	if c.CacheDir == "" {
		c.CacheDir = xdgDir("XDG_CACHE_HOME", ".cache")
	}
	if c.TgrepIndexDir == "" {
		c.TgrepIndexDir = filepath.Join(c.CacheDir, "tgrep")
	}
	return c, nil
}

func (c *Config) readFile(settings []Setting, file string, inRepo bool) error {
	entries, err := tomlfile.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if action, ok := strings.CutPrefix(entry.Key, "keys."); ok {
			c.Keys[action] = Binding{Keys: entry.Values, Place: entry.Place}
			continue
		}
		row := slices.IndexFunc(settings, func(s Setting) bool { return s.Key == entry.Key })
		if row < 0 {
			return fmt.Errorf("%s: unknown key %q; did you mean %q?", entry.Place, entry.Key, nearestKey(settings, entry.Key))
		}
		if inRepo && settings[row].Personal {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %s is ignored in a repository's file; set it in %s", entry.Place, entry.Key, UserFile()))
			continue
		}
		if err := settings[row].set(entry.Values); err != nil {
			return fmt.Errorf("%s: %s %w", entry.Place, entry.Key, err)
		}
		c.fromRepo[entry.Key] = inRepo
	}
	return nil
}

func nearestKey(settings []Setting, key string) string {
	keys := make([]string, len(settings))
	for i, setting := range settings {
		// A known key under the wrong [table] is the most common mistake.
		if strings.HasSuffix(key, "."+setting.Key) {
			return setting.Key
		}
		keys[i] = setting.Key
	}
	return spelling.Nearest(key, keys)
}

func (c *Config) readEnvironment(settings []Setting) error {
	for _, setting := range settings {
		value := os.Getenv(setting.Variable())
		if value == "" {
			continue
		}
		words := []string{value}
		if setting.takesList {
			words = strings.Split(value, ",")
		}
		if err := setting.set(words); err != nil {
			return fmt.Errorf("%s %w", setting.Variable(), err)
		}
		c.fromRepo[setting.Key] = false
	}
	return nil
}
