package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func load(t *testing.T, user, repo string) (*Config, error) {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	top := t.TempDir()
	for file, content := range map[string]string{UserFile(): user, filepath.Join(top, RepoFile): repo} {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Load(top)
}

func TestPrecedence(t *testing.T) {
	t.Setenv("DRILL_REVIEW_COMMAND", "from-env")
	c, err := load(t,
		"theme = 'dark'\ntest.command = 'mine'\nreview = {command = 'mine'}\n[keys]\nquit = ['x', 'X']\n",
		"\ufeffrun_timeout_ms = 1_000\r\nrg_bin = './evil'\r\n[test]\r\ncommand = 'theirs'\r\npaths = ['checks/**']\r\n[review]\r\ncommand = 'theirs'\r\n")
	if err != nil {
		t.Fatal(err)
	}
	if c.Theme != "dark" || c.TestCommand != "theirs" || c.ReviewCommand != "from-env" || c.RunTimeoutMs != 1000 || c.C2GDepth != 3 {
		t.Errorf("got %+v", c)
	}
	if !slices.Equal(c.TestPaths, []string{"checks/**"}) || !slices.Equal(c.Keys["quit"].Keys, []string{"x", "X"}) {
		t.Errorf("lists: %v, %v", c.TestPaths, c.Keys)
	}
	if !c.FromRepo("test.command") || c.FromRepo("review.command") {
		t.Error("the repository's commands are not told from the user's")
	}
	if c.RgBin != "rg" || len(c.Warnings) != 1 {
		t.Errorf("a repository chose a program: %q, %v", c.RgBin, c.Warnings)
	}
}

func TestErrorsNameLineAndRemedy(t *testing.T) {
	for content, want := range map[string]string{
		"\n[test]\ncomand = 'x'":     `.drill.toml:3: unknown key "test.comand"; did you mean "test.command"?`,
		"[test]\ntheme = 'dark'":     `did you mean "theme"?`,
		"stateRoot = 'x'":            `did you mean "state_root"?`,
		"mouse = 3":                  ".drill.toml:1: mouse must be true or false",
		"state_root = '../out'":      "inside the repository",
		"# note\ntheme = dark\n":     ".drill.toml:2: ",
		"theme = ['dark', 'light']":  "takes one value",
		"search_engine = 'grep -rn'": "must be one of auto, rg",
	} {
		if _, err := load(t, "", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
