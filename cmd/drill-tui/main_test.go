package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// TestMain puts this test binary on PATH as drill-tui, so that every test here drives the real program.
func TestMain(m *testing.M) {
	testscript.Main(isolated{m}, map[string]func(){"drill-tui": main})
}

type isolated struct{ *testing.M }

func (m isolated) Run() int {
	defer testrepo.Isolate()()
	return m.M.Run()
}

// TestScripts runs testdata/script. Besides the usual commands, a script has:
//
//	repo DIR           commit DIR's files on main, check out a branch named fix, and change to DIR
//	exits N ARGS...    run drill-tui and require that exit code
//	until FILE         wait for a file to exist
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: setUpScript,
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"repo": makeRepo, "exits": exits, "until": until},
	})
}

func setUpScript(env *testscript.Env) error {
	for _, name := range []string{"GOCACHE", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"} {
		env.Setenv(name, os.Getenv(name))
	}
	env.Setenv("HOME", env.WorkDir+"/home")
	env.Setenv("LC_ALL", "C.UTF-8")
	return nil
}

func makeRepo(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Chdir(args[0]))
	ts.Check(ts.Exec("sh", "-c", `git init -qb main && git config user.name Dev && git config user.email dev@example.com &&
		git add -A && git commit -qm "Add the project" && git checkout -qb fix`))
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failed, ok := errors.AsType[*exec.ExitError](ts.Exec("drill-tui", args[1:]...)); ok {
		code = failed.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exited with %d", code)
	}
}

func until(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("sh", "-c", `for i in $(seq 6000); do [ -e "$0" ] && exit; sleep 0.01; done; exit 1`, args[0]))
}
