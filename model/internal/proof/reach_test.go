package proof

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

const (
	goHalf      = "package half\n\nfunc Of(n int) int { return n >> 1 }\n"
	goTestStart = "package half\n\nimport \"testing\"\n\n"
	goNewTest   = goTestStart + "func TestNegative(t *testing.T) {\n\tif Of(-3) != -1 {\n\t\tt.Fatal(Of(-3))\n\t}\n}\n"
)

// fixedInGo has a Go module in half/, with the fix and a new test file in the working tree.
func fixedInGo(t *testing.T, newTest string, extra testrepo.Files) *tasktest.Project {
	t.Helper()
	extra["half/go.mod"] = "module example.com/half\n\ngo 1.22\n"
	extra["half/half.go"] = goHalf
	extra["half/old_test.go"] = goTestStart + "func TestOld(t *testing.T) {}\n"
	p := tasktest.Started(t, extra)
	p.Write(testrepo.Files{"half/half.go": strings.Replace(goHalf, ">> 1", "/ 2", 1), "half/new_test.go": newTest})
	return p
}

func TestAGuessThatReachesNoTestGivesWayToTheNext(t *testing.T) {
	t.Parallel()
	p := fixedInGo(t, goNewTest, testrepo.Files{"go.work": "go 1.22\n\nuse ./other\n", "other/go.mod": "module example.com/other\n"})
	if result := proves(t, p, Request{Suite: WithoutSuite}); !strings.Contains(result.Cmd, "GOWORK=off") {
		t.Errorf("proven by %s", result.Cmd)
	}
}

func TestACommandThatLeavesOutTheChangedTestIsToldSo(t *testing.T) {
	t.Parallel()
	p := fixedInGo(t, "//go:build slow\n\n"+goNewTest, testrepo.Files{})
	failsToProve(t, p, Request{Cmd: "cd half && go test ."}, "ran other tests, but not TestNegative")
}

func TestATestForAnotherSystemIsExplained(t *testing.T) {
	t.Parallel()
	p := fixedInGo(t, "//go:build js && wasm\n\n"+goNewTest, testrepo.Files{})
	failsToProve(t, p, Request{}, "its build constraint is `js && wasm`")
}

func TestAGuessThatPassesWithoutNamingATestGivesWayToo(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "npm", "jest")
	jest, _ := exec.LookPath("jest")
	p := tasktest.Started(t, testrepo.Files{
		".gitignore": "node_modules\n", "package.json": `{"devDependencies":{"jest":"30"},"jest":{"transform":{}}}`,
		"half/package.json": `{"scripts":{"test":"true"}}`, "half/half.js": "exports.half = (n) => n;\n",
	})
	p.Write(testrepo.Files{
		"node_modules/.bin/jest": "#!/bin/sh\nexec " + shell.Quote(jest) + ` "$@"`,
		"half/half.js":           "exports.half = (n) => n / 2;\n",
		"half/half.test.js":      `test("of two", () => expect(require("./half").half(2)).toBe(1));`,
	})
	p.Must(os.Chmod(p.Path("node_modules/.bin/jest"), 0o755))
	if result := proves(t, p, Request{Suite: WithoutSuite}); !strings.Contains(result.Cmd, "jest") {
		t.Errorf("proven by %s", result.Cmd)
	}
}
