package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Setting is one row of the table.
type Setting struct {
	Key     string
	Default string
	Help    string
	// Personal settings name programs to start or folders to empty, so a repository's file may not set them.
	Personal bool

	takesList bool
	set       func(words []string) error
}

// Variable is the environment variable that overrides the setting.
func (s Setting) Variable() string {
	return "DRILL_" + strings.ToUpper(strings.ReplaceAll(s.Key, ".", "_"))
}

func personal(setting Setting) Setting {
	setting.Personal = true
	return setting
}

func scalar[T any](field *T, key, fallback, help string, parse func(string) (T, error)) Setting {
	return Setting{Key: key, Default: fallback, Help: help, set: func(words []string) (err error) {
		if len(words) != 1 {
			return errors.New("takes one value, not a list")
		}
		*field, err = parse(strings.TrimSpace(words[0]))
		return err
	}}
}

func list(field *[]string, key, help string) Setting {
	return Setting{Key: key, Help: help, takesList: true, set: func(words []string) error {
		*field = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		return nil
	}}
}

func text(field *string, key, fallback, help string) Setting {
	return scalar(field, key, fallback, help, func(word string) (string, error) { return word, nil })
}

func filePath(field *string, key, fallback, help string) Setting {
	return scalar(field, key, fallback, help, func(word string) (string, error) {
		if rest, ok := strings.CutPrefix(word, "~/"); ok {
			return filepath.Join(home(), rest), nil
		}
		return word, nil
	})
}

func folderName(field *string, key, fallback, help string) Setting {
	return scalar(field, key, fallback, help, func(word string) (string, error) {
		name := filepath.Clean(word)
		if first, _, _ := strings.Cut(name, "/"); !filepath.IsLocal(word) || first == "." || first == ".git" {
			return "", fmt.Errorf("must be a folder of its own inside the repository, not %q", word)
		}
		return name, nil
	})
}

func choice(field *string, key, help string, choices ...string) Setting {
	named := strings.Join(choices, ", ")
	return scalar(field, key, choices[0], help+" One of "+named+".", func(word string) (string, error) {
		if !slices.Contains(choices, word) {
			return "", fmt.Errorf("must be one of %s, not %q", named, word)
		}
		return word, nil
	})
}

func flag(field *bool, key string, fallback bool, help string) Setting {
	return scalar(field, key, strconv.FormatBool(fallback), help, func(word string) (bool, error) {
		switch strings.ToLower(word) {
		case "true", "1", "yes", "on":
			return true, nil
		case "false", "0", "no", "off":
			return false, nil
		}
		return false, fmt.Errorf("must be true or false, not %q", word)
	})
}

func wholeNumber(field *int, key string, fallback int, help string) Setting {
	return scalar(field, key, strconv.Itoa(fallback), help, func(word string) (int, error) {
		number, err := strconv.Atoi(word)
		if err != nil || number < 0 {
			return 0, fmt.Errorf("must be a whole number, 0 or more, not %q", word)
		}
		return number, nil
	})
}

func duration(field *time.Duration, key, fallback, help string) Setting {
	return scalar(field, key, fallback, help, func(value string) (time.Duration, error) {
		length, err := time.ParseDuration(value)
		if err != nil || length < 0 {
			return 0, fmt.Errorf("must be a length of time with its unit, such as 90s or 10m, not %q", value)
		}
		return length, nil
	})
}

func fraction(field *float64, key string, fallback float64, help string) Setting {
	return scalar(field, key, fmt.Sprint(fallback), help, func(word string) (float64, error) {
		if number, err := strconv.ParseFloat(word, 64); err == nil && number >= 0 && number <= 1 {
			return number, nil
		}
		return 0, fmt.Errorf("must be a number from 0 to 1, not %q", word)
	})
}
