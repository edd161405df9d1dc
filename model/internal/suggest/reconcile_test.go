package suggest

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/project"
)

func treeOf(files map[string]string) Tree {
	return Tree{
		Files: slices.Sorted(maps.Keys(files)), IsTest: project.IsTest,
		Read:   func(file string) []byte { return []byte(files[file]) },
		Passed: func(dir string) (int, bool) { return 5, dir == "Source/Test/Ran" || dir == "Source/Test/Looped" },
	}
}

func TestReconcileSuites(t *testing.T) {
	readme := func(count string) string { return "9 PASS once.\n\n## Expected count\n\nNow " + count + " PASS.\n" }
	const two = "test('a', () => {});\ntest('b', () => {});\n"
	files := map[string]string{
		"Maintain/Run-Smokes.mjs":      `run("Target/Test/Fine/Test.js", "Target/Test/Looped/Test.js", "Target/Test/LeftOver/Test.js")`,
		"Source/Test/Fine/README.md":   readme("2"),
		"Source/Test/Fine/Test.ts":     two,
		"Source/Test/Looped/README.md": readme("5"),
		"Source/Test/Looped/Test.ts":   two,
		"Target/Test/Built/README.md":  readme("1"),
		"package.json":                 "{}",
	}
	if r := Reconcile(treeOf(files)); r.Note() != "" || r.Expected != 2 || r.Actual != 2 {
		t.Errorf("a consistent tree: %+v", r)
	}

	files["Maintain/Run-Smokes.mjs"] += `; run("Grown", "Ran", 'Bare')`
	maps.Copy(files, map[string]string{
		"Source/Test/Gone/README.md":  readme("4"),
		"Source/Test/Grown/README.md": readme("1"), "Source/Test/Grown/Test.ts": two,
		"Source/Test/Left/README.md": readme("7"), "Source/Test/Left/Test.ts": "Check(Count, 'a', () => {});",
		"Source/Test/Ran/README.md": readme("2"), "Source/Test/Ran/Test.ts": two,
		"Source/Test/Bare/Test.ts": two,
	})
	want := `The tests and what is said of them disagree (6 suites expected, 6 there):
- Source/Test/Gone/README.md expects 4 PASS, but its test file is gone
- Source/Test/Grown/README.md expects 1 PASS, but the folder defines 2 tests
- Source/Test/Ran/README.md expects 2 PASS, but the latest run passed 5
- Source/Test/Bare/Test.ts has no expected count in Source/Test/Bare/README.md
- Source/Test/Left/Test.ts is never run by Maintain/Run-Smokes.mjs`
	if diff := cmp.Diff(want, Reconcile(treeOf(files)).Note()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestChangedTestThatGreenDidNotRun(t *testing.T) {
	tree := treeOf(map[string]string{"tests/test_a.py": "def test_old():\n    pass\ndef test_ran():\n    pass\ndef test_new():\n    pass\n"})
	tree.Changes = []graph.Change{{File: "tests/test_a.py", Lines: []int{4, 6}}}
	if r := Reconcile(tree); len(r.Drift) != 0 {
		t.Errorf("with no green: %v", r.Drift)
	}
	tree.Green = func(name string) bool { return name == "test_ran" }
	want := []Drift{{NotInGreen, "tests/test_a.py", "changes test_new, which green did not run"}}
	if diff := cmp.Diff(want, Reconcile(tree).Drift); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
