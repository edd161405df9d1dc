package model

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
	"github.com/drill-tui/drill-tui/model/internal/suggest"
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

type (
	// Suggestion is a test file to run, with its command.
	Suggestion = suggest.Suggestion
	// Reconciliation is how the suites disagree with their READMEs, their runner and the recorded runs.
	Reconciliation = suggest.Reconciliation
	// Drift is one such disagreement.
	Drift = suggest.Drift
	// DriftKind names a way to disagree.
	DriftKind = suggest.DriftKind
)

// SuggestResult is the tests to run for the current change, the likeliest first.
type SuggestResult struct {
	Suggestions []Suggestion `json:"suggestions"`
	// Abstained says why there are none.
	Abstained string `json:"abstained,omitempty"`
	Reconciliation
	Warnings []string `json:"warnings"`
}

// Suggest ranks the tests for what differs from the base, and reconciles the suites. It records nothing.
func (d *Drill) Suggest(ctx context.Context) (SuggestResult, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return SuggestResult{}, err
	}
	c, tree, err := d.testTree(ctx, t)
	if err != nil {
		return SuggestResult{}, err
	}
	evidence := suggest.Evidence{
		Changes: tree.Changes, Files: tree.Files, Read: tree.Read, History: t.history(ctx, c),
		Tests:   slices.DeleteFunc(slices.Clone(tree.Files), func(file string) bool { return !d.isTest(file) }),
		Command: func(file string, names []string) string { return d.testCommand(t, file, names) },
	}
	if evidence.Ripple, err = d.graph(t).Dependents(ctx, tree.Changes, suggestDepth); err != nil {
		return SuggestResult{}, err
	}
	result := SuggestResult{Reconciliation: suggest.Reconcile(tree), Warnings: evidence.Ripple.Warnings}
	pack, err := loadPack(t.root)
	if err != nil {
		result.Warnings = append(result.Warnings, err.Error())
	}
	if pack.Applies(existsIn(t.root)) && len(c.changes) > 0 {
		evidence.Pack = pack
	}
	result.Suggestions = suggest.Rank(evidence)
	result.Warnings = append(result.Warnings, pack.Warnings(existsIn(t.root))...)
	switch {
	case len(c.changes) == 0:
		result.Abstained = "nothing differs from the base yet"
	case len(result.Suggestions) == 0:
		result.Abstained = "no test that can be run reaches the change, is named after it or tends to change with it"
	}
	return result, nil
}

func loadPack(root string) (*suggest.Pack, error) {
	return suggest.LoadPack(root, inDSHHome("playform/workspaces"))
}

func existsIn(root string) func(string) bool {
	return func(file string) bool {
		_, err := os.Stat(filepath.Join(root, file))
		return err == nil
	}
}

// testCommand runs one file's tests. Where only the whole suite can be run, it is that.
func (d *Drill) testCommand(t *task, file string, names []string) string {
	source := readSource(t.root, file)
	var all []string
	for _, definition := range graph.Outline(file, source) {
		if definition.Test {
			all = append(all, definition.Symbol)
		}
	}
	switch extension := path.Ext(file); {
	case extension == ".rs" && !bytes.Contains(source, []byte("test")):
		return "" // Cargo would build a helper in tests/ and run nothing
	case extension != ".go" && extension != ".rs":
		names = nil
	case names == nil: // these two cannot run a single file, so only names narrow their commands
		names = all
	}
	if cmd := invocation.ShellLine(ecosystem.TestsInFile(os.DirFS(t.root), file, names...)); cmd != "" || all == nil {
		return cmd
	}
	return cmp.Or(d.config.TestCommand, invocation.ShellLine(ecosystem.GuessTests(os.DirFS(t.root), []string{file}, nil)))
}

// readSource returns nil for anything but a regular file of a size that can be parsed.
func readSource(root, file string) []byte {
	if info, err := os.Stat(filepath.Join(root, file)); err != nil || !info.Mode().IsRegular() || info.Size() > graph.MaxSourceBytes {
		return nil
	}
	content, _ := os.ReadFile(filepath.Join(root, file))
	return content
}

// history lists the files of each commit before the base that touched a changed file.
func (t *task) history(ctx context.Context, c comparison) (commits [][]string) {
	if len(c.changes) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, historyTime)
	defer cancel()
	args := []string{"--literal-pathspecs", "log", "-z", "--format=%x01", "--name-only", "--full-diff", "--no-merges", "--min-parents=1", "--no-renames", "--no-show-signature", "-n", strconv.Itoa(historyCommits), c.from, "--"}
	out, _ := t.repo.Output(ctx, append(args, git.Paths(c.changes[:min(len(c.changes), widestHistory)])...)...) // no history is no clue
	for commit := range strings.SplitSeq(string(out), "\x01") {
		if files := git.Fields([]byte(strings.TrimLeft(commit, "\x00\n"))); len(files) > 0 && len(files) <= sweepingCommit {
			commits = append(commits, files)
		}
	}
	return commits
}

func (d *Drill) testTree(ctx context.Context, t *task) (comparison, suggest.Tree, error) {
	tree := suggest.Tree{
		Read: func(file string) []byte { return readSource(t.root, file) }, IsTest: d.isTest,
		Passed: func(dir string) (int, bool) { return d.passedIn(t, dir) }, Green: d.passedInGreen(t),
	}
	c, err := d.compare(ctx, t, "")
	if err != nil {
		return c, tree, err
	}
	if tree.Changes, err = c.lines(ctx, t); err != nil {
		return c, tree, err
	}
	listing, err := t.repo.Output(ctx, "ls-tree", "-r", "-z", "--name-only", c.tree)
	tree.Files = slices.Sorted(slices.Values(git.Fields(listing)))
	return c, tree, err
}

// passedIn counts the passes of the latest run of the fix whose command names this suite's folder and no other beside it.
func (d *Drill) passedIn(t *task, dir string) (count int, known bool) {
	sibling := regexp.MustCompile(`\b` + regexp.QuoteMeta(path.Base(path.Dir(dir))) + `/([\w-]+)`)
	run := gate.Latest(t.records, func(r *ledger.Record) bool {
		named := sibling.FindAllStringSubmatch(r.Cmd, -1)
		return r.Kind == ledger.KindTest && r.Arm == ledger.ArmFix && len(named) > 0 &&
			!slices.ContainsFunc(named, func(m []string) bool { return m[1] != path.Base(dir) })
	})
	if run == nil {
		return 0, false
	}
	if report := d.readLog(t, run); report.Runner != "" {
		return report.Counts.Passed, true
	}
	t.scanLog(run, func(line string) {
		if m := passTotal().FindStringSubmatch(line); m != nil {
			count, _ = strconv.Atoi(m[1])
			known = true
		}
	})
	return count, known
}

// passedInGreen tells whether green passed a test. It is nil when there is no green, or its log does not say.
func (d *Drill) passedInGreen(t *task) func(name string) bool {
	green := gate.Deciding(GateGreen, t.records)
	if green == nil || !green.Passed() {
		return nil
	}
	report := d.readLog(t, green)
	if !report.NamesPasses {
		return nil
	}
	return func(name string) bool {
		whole := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `($|\W)`)
		found := slices.ContainsFunc(report.Passing, whole.MatchString)
		if !found && len(report.Passing) < report.Counts.Passed { // the list is capped
			t.scanLog(green, func(line string) { found = found || strings.Contains(line, name) })
		}
		return found
	}
}
