package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

const (
	goTest     = "package cart\n\nvar cases = []int{0}\n\nfunc TestEmpty(t *testing.T) { check(t, cases) }\n"
	testPath   = "cart_test.go"
	codePath   = "cart.go"
	goRedLog   = "=== RUN   TestEmpty\n--- FAIL: TestEmpty (0.00s)\nFAIL\nFAIL\tcart\t0.01s\n"
	goGreenLog = "=== RUN   TestEmpty\n--- PASS: TestEmpty (0.00s)\nPASS\nok  \tcart\t0.01s\n"
)

// trees is all the code that these tests know. A commit is named "@" and its tree, with any number of "'" for rewordings.
var trees = map[string]map[string]string{
	"base":        {codePath: "bug"},
	"tested":      {codePath: "bug", testPath: goTest, "testdata/want": "0"},
	"slipped":     {codePath: "typo", testPath: goTest, "testdata/want": "0"},
	"fixed":       {codePath: "fix", testPath: goTest, "testdata/want": "0"},
	"reformatted": {codePath: "fix", testPath: strings.ReplaceAll(goTest, "{ ", "{\n\t") + "\nfunc TestOther(t *testing.T) {}\n", "testdata/want": "0"},
	"other table": {codePath: "fix", testPath: strings.Replace(goTest, "{0}", "{1}", 1), "testdata/want": "0"},
	"other data":  {codePath: "fix", testPath: goTest, "testdata/want": "1"},
	"only a test": {codePath: "bug", testPath: goTest, "testdata/want": "0", "more_test.go": ""},
}

// edit writes files without committing them, and returns the tree that results.
func (s *scene) edit(files map[string]string) string {
	edited := maps.Clone(trees[s.now.Tree])
	maps.Copy(edited, files)
	s.now.Tree = ledger.DigestOf(fmt.Append(nil, edited))
	trees[s.now.Tree] = edited
	return s.now.Tree
}

// scene is a World in memory. The audit does no I/O; model's tests hold it against real repositories.
type scene struct {
	logs    map[string]string
	now     git.Snapshot
	records []ledger.Record
	// base is the task's base commit, if that has moved from "@base".
	base          string
	requiresSuite bool
}

func (s *scene) checkOut(commit, tree string) {
	s.now = git.Snapshot{Tree: tree, Head: git.Head{Commit: commit, Tree: s.TreeOf(commit)}}
}

func (s *scene) LogDigest(record *ledger.Record) string {
	if log, exists := s.logs[record.Log]; exists {
		return ledger.DigestOf([]byte(log))
	}
	return ""
}

func (s *scene) ReadLog(record *ledger.Record, watch []string) (runner.Outcome, *ledger.Tests) {
	reader := runner.NewLogReader(watch...)
	_, _ = reader.Write([]byte(s.logs[record.Log]))
	report := reader.Finish(*record.Exit)
	return report.Kind, recorded.TestsOf(report)
}

func (s *scene) Cases(*ledger.Record, func(testcase.Case) bool) ([]testcase.Case, bool) {
	return nil, false
}

func (s *scene) RequiresSuite() bool { return s.requiresSuite }

func (s *scene) Snapshot() *git.Snapshot { return &s.now }

func (s *scene) BaseCommit() string { return cmp.Or(s.base, "@base") }

func (s *scene) TreeOf(commit string) string { return strings.Trim(commit, "@'") }

func (s *scene) IsTest(path string) bool { return project.IsTest(path) }

func (s *scene) ReadFile(tree, path string) []byte { return []byte(trees[s.TreeOf(tree)][path]) }

func (s *scene) Preload([]string, ...string) {}

func (s *scene) Missed(run *ledger.Record, strays []string) []string {
	return slices.DeleteFunc(slices.Clone(strays), func(file string) bool { return !strings.Contains(s.logs[run.Log], file) })
}

func (s *scene) Changes(from, to string) ([]git.Change, bool) {
	before, after := trees[s.TreeOf(from)], trees[s.TreeOf(to)]
	if before == nil || after == nil {
		return nil, false
	}
	both := maps.Clone(before)
	maps.Copy(both, after)
	var changes []git.Change
	for _, path := range slices.Sorted(maps.Keys(both)) {
		old, had := before[path]
		now, has := after[path]
		switch {
		case !had:
			changes = append(changes, git.Change{Path: path, Status: git.Added, ID: "id of " + now})
		case !has:
			changes = append(changes, git.Change{Path: path, Status: git.Deleted})
		case old != now:
			changes = append(changes, git.Change{Path: path, Status: git.Modified})
		}
	}
	return changes, true
}

func (s *scene) Lacks(tree, _, word string) bool {
	return !strings.Contains(fmt.Sprint(trees[tree]), word)
}
