package suggest

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

const (
	// suggestDepth is how many calls may lie between a test and the change.
	suggestDepth = 4
	// History is read for this many commits, or for this long. A commit of more files says nothing about any two.
	historyCommits = 200
	historyTime    = 2 * time.Second
	sweepingCommit = 25
	// widestHistory is the most changed files whose history is read.
	widestHistory = 100
)

var passTotal = lazyre.New(`\b(\d+) PASS\b`)

// Result is the tests to run for the current change, the likeliest first.
type Result struct {
	Suggestions []Suggestion `json:"suggestions"`
	// Abstained says why there are none.
	Abstained string `json:"abstained,omitempty"`
	Reconciliation
	Warnings []string `json:"warnings"`
}

// For ranks the tests for what differs from the base, and reconciles the suites. It records nothing.
func For(ctx context.Context, t *task.Task) (Result, error) {
	c, tree, err := testTree(ctx, t)
	if err != nil {
		return Result{}, err
	}
	evidence := Evidence{
		Changes: tree.Changes, Files: tree.Files, Read: tree.Read, History: history(ctx, t, c),
		Tests:   slices.DeleteFunc(slices.Clone(tree.Files), func(file string) bool { return !t.Workspace.IsTest(file) }),
		Command: func(file string, names []string) string { return testCommand(t, file, names) },
	}
	if evidence.Ripple, err = t.Graph().Dependents(ctx, tree.Changes, suggestDepth); err != nil {
		return Result{}, err
	}
	result := Result{Reconciliation: Reconcile(tree), Warnings: evidence.Ripple.Warnings}
	pack, err := PackOf(t.Root)
	if err != nil {
		result.Warnings = append(result.Warnings, err.Error())
	}
	if pack.Applies(ExistsIn(t.Root)) && len(c.Changes) > 0 {
		evidence.Pack = pack
	}
	result.Suggestions = Rank(evidence)
	result.Warnings = append(result.Warnings, pack.Warnings(ExistsIn(t.Root))...)
	switch {
	case len(c.Changes) == 0:
		result.Abstained = "nothing differs from the base yet"
	case len(result.Suggestions) == 0:
		result.Abstained = "no test that can be run reaches the change, is named after it or tends to change with it"
	}
	return result, nil
}

// ReconcileTask holds the suites against their READMEs, their runner and the recorded runs.
func ReconcileTask(ctx context.Context, t *task.Task) (Reconciliation, error) {
	_, tree, err := testTree(ctx, t)
	if err != nil {
		return Reconciliation{}, err
	}
	return Reconcile(tree), nil
}

// PackOf reads the pack of the repository at root. It is nil if there is none.
func PackOf(root string) (*Pack, error) {
	return LoadPack(root, workspace.InDSHHome("playform/workspaces"))
}

// ExistsIn returns the test of whether a file is in the repository at root.
func ExistsIn(root string) func(string) bool {
	return func(file string) bool {
		_, err := os.Stat(filepath.Join(root, file))
		return err == nil
	}
}

// testCommand runs one file's tests. Where only the whole suite can be run, it is that.
func testCommand(t *task.Task, file string, names []string) string {
	source := workspace.ReadSource(t.Root, file)
	var all []string
	for _, definition := range graph.Outline(file, source) {
		if definition.Test {
			all = append(all, definition.Symbol)
		}
	}
	switch {
	case !ecosystem.NeedsTestNames(file):
		names = nil
	case !bytes.Contains(source, []byte("test")):
		return "" // it is a helper, and the command would run other files' tests or none
	case names == nil:
		names = all
	}
	if cmd := invocation.ShellLine(ecosystem.TestsInFile(os.DirFS(t.Root), file, names...)); cmd != "" || all == nil {
		return cmd
	}
	return cmp.Or(t.Config().TestCommand, invocation.ShellLine(ecosystem.GuessTests(os.DirFS(t.Root), []string{file}, nil)))
}

// history lists the files of each commit before the base that touched a changed file.
func history(ctx context.Context, t *task.Task, c task.Comparison) (commits [][]string) {
	if len(c.Changes) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, historyTime)
	defer cancel()
	args := []string{"--literal-pathspecs", "log", "-z", "--format=%x01", "--name-only", "--full-diff", "--no-merges", "--min-parents=1", "--no-renames", "--no-show-signature", "-n", strconv.Itoa(historyCommits), c.From, "--"}
	out, _ := t.Repo.Output(ctx, append(args, git.Paths(c.Changes[:min(len(c.Changes), widestHistory)])...)...) // no history is no clue
	for commit := range strings.SplitSeq(string(out), "\x01") {
		if files := git.Fields([]byte(strings.TrimLeft(commit, "\x00\n"))); len(files) > 0 && len(files) <= sweepingCommit {
			commits = append(commits, files)
		}
	}
	return commits
}

func testTree(ctx context.Context, t *task.Task) (task.Comparison, Tree, error) {
	tree := Tree{
		Read: func(file string) []byte { return workspace.ReadSource(t.Root, file) }, IsTest: t.Workspace.IsTest,
		Passed: func(dir string) (int, bool) { return passedIn(t, dir) }, Green: passedInGreen(t),
	}
	c, err := t.Compare(ctx, "")
	if err != nil {
		return c, tree, err
	}
	if tree.Changes, err = t.ChangedLines(ctx, c); err != nil {
		return c, tree, err
	}
	tree.Files, err = t.Repo.FilesOf(ctx, c.Tree)
	return c, tree, err
}

// passedIn counts the passes of the latest run of the fix whose command names this suite's folder and no other beside it.
func passedIn(t *task.Task, dir string) (count int, known bool) {
	sibling := regexp.MustCompile(`\b` + regexp.QuoteMeta(path.Base(path.Dir(dir))) + `/([\w-]+)`)
	run := recorded.Latest(t.Records, func(r *ledger.Record) bool {
		named := sibling.FindAllStringSubmatch(r.Cmd, -1)
		return r.Kind == ledger.KindTest && r.Arm == ledger.ArmFix && len(named) > 0 &&
			!slices.ContainsFunc(named, func(m []string) bool { return m[1] != path.Base(dir) })
	})
	if run == nil {
		return 0, false
	}
	if report := runlog.Report(t, run); report.Runner != "" {
		return report.Counts.Passed, true
	}
	runlog.EachLine(t, run, func(line string) {
		if m := passTotal().FindStringSubmatch(line); m != nil {
			count, _ = strconv.Atoi(m[1])
			known = true
		}
	})
	return count, known
}

// passedInGreen tells whether green passed a test. It is nil when there is no green, or its log does not say.
func passedInGreen(t *task.Task) func(name string) bool {
	green := gate.Deciding(gate.Green, t.Records)
	if green == nil || !green.Passed() {
		return nil
	}
	report := runlog.Report(t, green)
	if !report.NamesPasses {
		return nil
	}
	return func(name string) bool {
		whole := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `($|\W)`)
		found := slices.ContainsFunc(report.Passing, whole.MatchString)
		if !found && len(report.Passing) < report.Counts.Passed { // the list is capped
			runlog.EachLine(t, green, func(line string) { found = found || strings.Contains(line, name) })
		}
		return found
	}
}
