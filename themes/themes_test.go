package themes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/alecthomas/chroma/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestBuiltInThemesHaveValidColoursAndTellCodeApart(t *testing.T) {
	for _, row := range builtIn {
		for key, colour := range row.fields() {
			if !colourSyntax().MatchString(*colour) {
				t.Errorf("%s: %s is %q", row.name, key, *colour)
			}
		}
		theme := build(row.name, row.palette)
		if theme.Token(chroma.Keyword) == theme.Token(chroma.NameFunction) || theme.Good == theme.Bad {
			t.Errorf("%s uses one ink for two meanings", row.name)
		}
	}
}

func TestASCIIKeepsEveryWidth(t *testing.T) {
	glyphs := Held + Open + Failed + Running + Pointer + Unfolded + Folded + Ellipsis + Dot + bar + Newline + "╭─╮│╰╯├┤"
	plain := ASCII(glyphs)
	if len(plain) != ansi.StringWidth(glyphs) || strings.ContainsFunc(plain, func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("got %q", plain)
	}
}

func TestUserThemes(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	file := userThemePath("mine")
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	load := func(content string) (*Theme, error) {
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		return Load("mine")
	}
	theme, err := load("accent = '#010203'\nbase = 'dark'\n")
	if err != nil || !strings.Contains(theme.Accent.Paint("x"), "1;2;3") || theme.Background == nil {
		t.Errorf("got %+v, %v", theme, err)
	}
	for content, want := range map[string]string{"\nacent = 1": `mine.toml:2: unknown key "acent"; did you mean "accent"?`, "good = 'green'": "is not a colour"} {
		if _, err := load(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}
