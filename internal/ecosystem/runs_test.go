package ecosystem

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestAPHPFileThatLacksATraitDidNotBuild(t *testing.T) {
	if !SaysNeverBuilt(`PHP Fatal error:  Trait "Shop\Sums" not found in /p/CartTest.php on line 3`) {
		t.Error("it is not taken for a build error")
	}
}

func TestRunEnvKeepsTheUsersValues(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "env")
	if err := os.WriteFile(saved, []byte("GOFLAGS=-tags=db\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct{ own, want string }{
		{"GOFLAGS=-count=3", "GOFLAGS=-count=1 -test.v=true -count=3"},
		{"GOENV=" + saved, "GOFLAGS=-count=1 -test.v=true -tags=db"},
		{"PYTEST_ADDOPTS=-x", "PYTEST_ADDOPTS=-rpfER -x"},
		{"PYTHONPYCACHEPREFIX=/mine", "PYTHONPYCACHEPREFIX=/mine"},
	} {
		key, _, _ := strings.Cut(tc.want, "=")
		if got, _ := lookupVariable(RunEnv(RunEnv([]string{tc.own})), key); key+"="+got != tc.want {
			t.Errorf("%s: got %q", tc.own, got)
		}
	}
}

func TestInPlaceEnvTrustsOnlyFreshBytecode(t *testing.T) {
	top := t.TempDir()
	files := []string{"a.py"}
	source := filepath.Join(top, "a.py")
	expect := func(when string, files, environ []string, want ...string) {
		t.Helper()
		if got := InPlaceEnv(top, files, environ); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	expect("without bytecode", files, nil, "PYTHONPYCACHEPREFIX=")
	expect("with unknown files", nil, []string{"PYTHONPYCACHEPREFIX="})
	expect("with the user's folder", files, []string{"PYTHONPYCACHEPREFIX=/mine"}, "PYTHONPYCACHEPREFIX=/mine")

	testrepo.Need(t, "python3")
	if err := os.WriteFile(source, []byte("a = 1\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	compile := exec.Command("python3", "-I", "-m", "compileall", "--invalidation-mode", "timestamp", source)
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	compiled, err := os.Stat(source)
	if err != nil {
		t.Fatal(err)
	}
	// An edit that keeps the size and the second.
	err = errors.Join(os.WriteFile(source, []byte("a = 2\n"), 0o644), os.Chtimes(source, compiled.ModTime(), compiled.ModTime()))
	if err != nil {
		t.Fatal(err)
	}
	expect("after a quick edit", files, nil)
}
