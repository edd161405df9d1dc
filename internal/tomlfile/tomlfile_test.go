package tomlfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, text string) ([]Entry, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("c.toml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read("c.toml")
}

func TestEachEntryHasItsFullKeyAndItsLine(t *testing.T) {
	entries, err := read(t, "\ufeff# limits\r\nmost = 1_000\r\n\r\n[test]\r\npaths = ['a', \"b\"]\r\nenv = { ci.on = true }\r\n")
	var got []string
	for _, entry := range entries {
		got = append(got, fmt.Sprint(entry))
	}
	want := []string{"{most [1000] c.toml:2}", "{test.paths [a b] c.toml:5}", "{test.env.ci.on [true] c.toml:6}"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestErrors(t *testing.T) {
	if _, err := read(t, "a = 1\ntheme = dark\n"); err == nil || !strings.HasPrefix(err.Error(), "c.toml:2: ") {
		t.Errorf("text without quotes: %v", err)
	}
	if _, err := Read("absent.toml"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("no file: %v", err)
	}
}
