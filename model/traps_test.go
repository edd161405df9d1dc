package model

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// Each test here sets one trap that makes a naive run on the base pass, or fail for the wrong reason. The traps that
// need no toolchain are in internal/proof.

func (s *story) sh(line string) string {
	s.Helper()
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = s.repo.Dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func fixedStory(t *testing.T, of sample, extra testrepo.Files) *story {
	s := newStory(t, of, extra)
	s.addTest()
	s.setCode(s.fixed)
	return s
}

func TestTrapNodeModulesAndWorkspaces(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "npm")
	s := newStory(t, sampleNamed("node"), testrepo.Files{
		".gitignore": "node_modules\n", "package.json": `{"workspaces":["packages/*"]}`,
		"packages/core/package.json": `{"name":"core"}`, "packages/core/index.js": "exports.zero = -1",
	})
	s.sh("npm install --offline --no-package-lock --no-audit")
	// The dependency itself loads the workspace, so that a link to it would lead back to the fix.
	s.repo.Write(testrepo.Files{"node_modules/plugin/index.js": "exports.zero = require('core').zero", "packages/core/index.js": "exports.zero = 0"})
	s.setTest("", "require('plugin').zero", "0")
	if red := s.proves(ProveRequest{}).Red; !strings.Contains(red.Excerpt, "-1") {
		t.Errorf("got %+v", red)
	}
}

func TestTrapEditableInstall(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"src", "unusual"} {
		of := sampleNamed("python")
		of.codeFile = folder + "/lists.py"
		s := fixedStory(t, of, testrepo.Files{"pyproject.toml": "", ".gitignore": ".venv\n"})
		s.sh(`python3 -m venv --without-pip .venv && cd .venv/lib/python*/site-packages && echo "$OLDPWD/` + folder + `" > lists.pth`)
		s.sh(".venv/bin/python -m unittest")
		if result := s.proves(ProveRequest{}); !strings.HasPrefix(result.Cmd, ".venv/bin/python") {
			t.Errorf("ran %s", result.Cmd)
		}
	}
}

func TestTrapInheritedPythonPath(t *testing.T) {
	of := sampleNamed("python")
	of.codeFile = "code/lists.py"
	s := fixedStory(t, of, nil)
	t.Setenv("PYTHONPATH", s.repo.Path("code"))
	s.proves(ProveRequest{})
}

func TestTrapPytestWithASourceFolder(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "pytest")
	of := sampleNamed("python")
	of.codeFile = "src/lists.py"
	s := fixedStory(t, of, testrepo.Files{"pyproject.toml": "[tool.pytest.ini_options]\naddopts = '-q'\n"})
	if result := s.proves(ProveRequest{}); !result.Green.Tests.NamesPasses || result.Green.Tests.Runner != "pytest" {
		t.Errorf("got %+v", result.Green.Tests)
	}
}

func TestTrapStaleBytecode(t *testing.T) {
	t.Setenv("PYTHONDONTWRITEBYTECODE", "")
	s := newStory(t, sampleNamed("python"), testrepo.Files{".gitignore": "__pycache__\n"})
	s.addTest()
	// Both versions have one size and, thanks to touch, one time.
	cmd := "touch -t 202001010000 lists.py && " + s.one
	s.sh(cmd + "; true")
	s.run(GateRed, cmd)
	s.setCode("n * 1")
	s.sh("! (" + cmd + ")") // the trap is set
	s.run(GateGreen, cmd)
	s.endsReady()
	s.proves(ProveRequest{Cmd: cmd})
}

func TestTrapSharedCargoTarget(t *testing.T) {
	shared := t.TempDir()
	t.Setenv("CARGO_TARGET_DIR", shared)
	s := fixedStory(t, sampleNamed("rust"), nil)
	s.sh(s.one)
	built := s.sh("find " + shared + " -type f -newer Cargo.toml | sort | xargs cksum")
	s.proves(ProveRequest{Repeat: 2})
	if s.sh("find "+shared+" -type f -newer Cargo.toml | sort | xargs cksum") != built {
		t.Error("the user's build folder was written to")
	}
}

func TestTrapCachedGoResultAndWorkspace(t *testing.T) {
	of := sampleNamed("go")
	of.tests = strings.Replace(of.tests, `"os"`, "\"os\"\n\t\"os/exec\"", 1) + "\nfunc script() error { return exec.Command(\"sh\", \"check.sh\").Run() }\n"
	s := newStory(t, of, testrepo.Files{"check.sh": "exit 1", ".gitignore": "go.work\n"})
	s.repo.Write(testrepo.Files{"go.work": "go 1.22\n\nuse .\n", "check.sh": "exit 0"})
	t.Setenv("GOWORK", s.repo.Path("go.work"))
	s.its = "\nfunc TestScript(t *testing.T) {\n\tif err := script(); err != nil {\n\t\tt.Error(err)\n\t}\n}\n"
	s.save()
	// Go's cache does not know that the test runs the script, so the second red would be green's cached pass.
	s.proves(ProveRequest{Repeat: 2})
}

func TestTrapTestMainThatRunsNothing(t *testing.T) {
	t.Parallel()
	s := newStory(t, sampleNamed("go"), nil)
	s.addTest()
	s.run(GateRed, s.one)
	s.setCode(s.wrong)
	s.repo.Write(testrepo.Files{"main_test.go": "package list\n\nimport \"testing\"\n\nfunc TestMain(*testing.M) {}\n"})
	s.run(GateGreen, s.one)
	s.endsDoubted(GateGreen, "no-tests")
}

func TestAGuessIsMadeAnewButAChosenCommandIsKept(t *testing.T) {
	t.Parallel()
	s := fixedStory(t, sampleNamed("python"), nil)
	s.proves(ProveRequest{})
	s.its = strings.Replace(s.its, "test_empty", "test_renamed", 1)
	s.save()
	if got := s.proves(ProveRequest{}).Cmd; !strings.Contains(got, "test_renamed") {
		t.Errorf("ran %s", got)
	}
	s.proves(ProveRequest{Cmd: s.every})
	if plan, err := s.drill.PlanProof(t.Context(), ProveRequest{}); err != nil || plan.Cmd != s.every || plan.Origin != FromLedger {
		t.Errorf("got %+v, %v", plan, err)
	}
}
