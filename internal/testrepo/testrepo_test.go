package testrepo

import (
	"os"
	"strings"
	"testing"
)

func TestARepositoryIgnoresTheUsersGitSettings(t *testing.T) {
	home := New(t, nil)
	home.Write(Files{"gitconfig": "[commit]\ngpgsign = true\n[gpg]\nprogram = false\n"})
	t.Setenv("GIT_CONFIG_GLOBAL", home.Path("gitconfig"))
	repo := New(t, Files{"a/b.txt": "one"})
	if got := repo.Git("show", "main:a/b.txt"); got != "one" || repo.Git("status", "--porcelain") != "" {
		t.Errorf("main has %q", got)
	}
}

func TestIsolateMovesTheUsersFoldersAndDropsTheirSettings(t *testing.T) {
	before := os.Environ()
	t.Cleanup(func() {
		os.Clearenv()
		for _, entry := range before {
			name, value, _ := strings.Cut(entry, "=")
			_ = os.Setenv(name, value) //nolint:usetesting // this undoes what Isolate does
		}
	})
	t.Setenv("DRILL_THEME", "mine")
	t.Setenv("XDG_CONFIG_HOME", "/mine")
	defer Isolate()()
	if theme, config := os.Getenv("DRILL_THEME"), os.Getenv("XDG_CONFIG_HOME"); theme != "" || !strings.Contains(config, "drill-test-") {
		t.Errorf("the theme is %q, and the configuration is in %q", theme, config)
	}
}
