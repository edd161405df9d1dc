package doctor

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// install makes a shell script the only program on PATH.
func install(t *testing.T, name, script string) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestGitVersions(t *testing.T) {
	for version, want := range map[string]State{"2.24.4": Failed, "2.25.1": OK, "2.39.5 (Apple Git-154)": OK, "3.0.0": OK} {
		install(t, "git", "echo 'git version "+version+"'")
		if got := Git(t.Context()); got.State != want {
			t.Errorf("%s: got %+v", version, got)
		}
	}
}

func TestTmuxNamesOnlyHarmfulSettings(t *testing.T) {
	t.Setenv("TMUX", "set")
	install(t, "tmux", `case "$3" in '#{version}') echo 3.4;; escape-time) echo 500;; *) echo fine;; esac`)
	checks := Tmux(t.Context())
	if len(checks) != 2 || checks[0].State != OK || !strings.Contains(checks[1].Fix, "set -g escape-time 10") {
		t.Errorf("got %+v", checks)
	}
}

func TestAnErrorsLastClauseIsTheFix(t *testing.T) {
	got := Broken("config", errors.New("a; b is wrong; remove it"))
	if want := Fail("config", "a; b is wrong", "Remove it."); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWritableLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	got := Writable("state", filepath.Join(dir, "not", "yet"), "")
	if left, _ := os.ReadDir(dir); got.State != OK || len(left) > 0 {
		t.Errorf("got %+v, and left %v", got, left)
	}
	if got := Writable("state", filepath.Join(os.DevNull, "below"), ""); got.State != Failed {
		t.Errorf("below a file: %+v", got)
	}
}

func TestMissingProgram(t *testing.T) {
	for line, want := range map[string]string{"CI=1 no-such-runner -v": "no-such-runner", "cd sub && x": "", "$(which x) y": ""} {
		if got := MissingProgram(line, t.TempDir()); got != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}
