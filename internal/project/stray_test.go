package project

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestStray(t *testing.T) {
	repo := testrepo.New(t, nil)
	repo.Write(testrepo.Files{"c/target/CACHEDIR.TAG": "", "my-env/pyvenv.cfg": ""})
	// The value is the stray's name, or "" for code.
	for file, want := range map[string]string{
		"c/target/debug/a": "c/target/", "src/target/a.rs": "", "my-env/lib/a.py": "my-env/", "env/a.py": "",
		"src/a.egg-info/PKG-INFO": "src/a.egg-info/", "web/node_modules": "web/node_modules", "a/b.pyc": "a/b.pyc",
		"notes.txt": "notes.txt", "requirements-dev.txt": "", "run.log": "run.log", "tests/run.log": "",
	} {
		name, stray := Stray(repo.Dir, file)
		if stray != (want != "") || stray && name != want {
			t.Errorf("%s: got %q, %v; want %q", file, name, stray, want)
		}
	}
}
