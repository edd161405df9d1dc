package themes

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/spelling"
	"github.com/drill-tui/drill-tui/internal/tomlfile"
)

// colourSyntax accepts "#rrggbb", a number from 0 to 255, and "".
var colourSyntax = lazyre.New(`^(#[0-9a-fA-F]{6}|1?\d?\d|2[0-4]\d|25[0-5])?$`)

// Default is the theme that uses the terminal's own palette.
func Default() *Theme { return build(builtIn[0].name, builtIn[0].palette) }

// Names lists the built-in themes, then the user's.
func Names() []string {
	var names []string
	for _, theme := range builtIn {
		names = append(names, theme.name)
	}
	files, _ := filepath.Glob(userThemePath("*"))
	for _, file := range files {
		names = append(names, strings.TrimSuffix(filepath.Base(file), ".toml"))
	}
	return names
}

func userThemePath(name string) string {
	return filepath.Join(config.UserDir(), "themes", name+".toml")
}

func builtInPalette(name string) (palette, bool) {
	for _, theme := range builtIn {
		if theme.name == name {
			return theme.palette, true
		}
	}
	return palette{}, false
}

// Load returns a built-in theme, one from the user's themes folder, or the one in a .toml file.
func Load(name string) (*Theme, error) {
	if p, ok := builtInPalette(name); ok {
		return build(name, p), nil
	}
	file := name
	if !strings.HasSuffix(name, ".toml") {
		file = userThemePath(name)
	}
	entries, err := tomlfile.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no theme %q; choose one of %s, or write %s", name, strings.Join(Names(), ", "), file)
	}
	if err != nil {
		return nil, err
	}
	p, err := paletteFrom(entries)
	return build(name, p), err
}

// paletteFrom lays a file's colours over the theme that its `base` names.
func paletteFrom(entries []tomlfile.Entry) (palette, error) {
	p := builtIn[0].palette
	if i := slices.IndexFunc(entries, func(entry tomlfile.Entry) bool { return entry.Key == "base" }); i >= 0 {
		base, found := builtInPalette(strings.Join(entries[i].Values, ""))
		if !found {
			return p, fmt.Errorf("%s: base must name a built-in theme, such as dark", entries[i].Place)
		}
		p = base
		entries = slices.Delete(entries, i, i+1)
	}
	fields := p.fields()
	for _, entry := range entries {
		field := fields[entry.Key]
		if field == nil {
			return p, fmt.Errorf("%s: unknown key %q; did you mean %q?", entry.Place, entry.Key, spelling.Nearest(entry.Key, slices.Sorted(maps.Keys(fields))))
		}
		colour := strings.Join(entry.Values, ",")
		if !colourSyntax().MatchString(colour) {
			return p, fmt.Errorf(`%s: %q is not a colour; write "#rrggbb" or a number from 0 to 255`, entry.Place, colour)
		}
		*field = colour
	}
	return p, nil
}
