package judge

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/findings"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
	"github.com/drill-tui/drill-tui/runner"
)

// World answers the audit's questions about a task's logs and repository. The audit has no way to fail, so the first
// failure of git is kept for Err, and a verdict counts only if that is nil.
type World struct {
	ctx       context.Context
	task      *task.Task
	snapshot  *git.Snapshot
	base      func() (string, error)
	failure   error
	preloaded map[git.TreeFile][]byte
}

// Observe takes the snapshot that an audit is held against.
func Observe(ctx context.Context, t *task.Task) (*World, error) {
	w := &World{ctx: ctx, task: t, preloaded: map[git.TreeFile][]byte{}}
	w.base = sync.OnceValues(func() (string, error) { return t.BaseCommit(ctx) })
	// Git can answer the audit's usual questions while it takes the snapshot.
	var finding sync.WaitGroup
	defer finding.Wait()
	if red := gate.Deciding(gate.Red, t.Records); red != nil {
		finding.Go(func() { _, _ = w.base() })
		if green := gate.Deciding(gate.Green, t.Records); green != nil && t.Repo != nil {
			finding.Go(func() { w.preloadFix(red.Tree, green.Tree) })
		}
	}
	var err error
	w.snapshot, err = t.Snapshot(ctx)
	return w, err
}

// Err is the first failure behind any answer so far.
func (w *World) Err() error { return cmp.Or(w.ctx.Err(), w.failure) }

func (w *World) note(err error) { w.failure = cmp.Or(w.failure, err) }

func (w *World) memory() *workspace.Memory { return w.task.Workspace.Memory }

// Snapshot is the working tree now, or nil outside git.
func (w *World) Snapshot() *git.Snapshot { return w.snapshot }

// BaseCommit is the commit that the fix starts from, or "".
func (w *World) BaseCommit() string {
	commit, err := w.base()
	w.note(err)
	return commit
}

// IsTest reports whether a file is a test or belongs to one.
func (w *World) IsTest(file string) bool { return w.task.Workspace.IsTest(file) }

// RequiresSuite reports whether green needs a complete suite.
func (w *World) RequiresSuite() bool { return w.task.Config().SuiteRequired }

// LogDigest hashes the log that the record cites; it is "" when the log is gone.
func (w *World) LogDigest(record *ledger.Record) string {
	return w.task.Workspace.Digests().Of(w.task.Folder.FindLog(record))
}

// ReadLog reads what the record's log says about its tests.
func (w *World) ReadLog(record *ledger.Record, watch []string) (runner.Outcome, *ledger.Tests) {
	report := runlog.Report(w.task, record, watch...)
	tests := recorded.TestsOf(report)
	if tests != nil && record.Arm == ledger.ArmFix {
		// The audit has doubts of its own for a log that cannot be read.
		_ = runlog.EachCase(w.task, record, func(c testcase.Case) { tests.Retried = testcase.AppendRetried(tests.Retried, c, watch) })
	}
	if record.Kind == ledger.KindHygiene && record.Passed() && findings.NeverStarted(record.Cmd, w.task.Folder.FindLog(record)) {
		return runner.NotRun, tests
	}
	return report.Kind, tests
}

// Cases lists the tests that a run kept; isKnown is false when it kept none, or they are damaged.
func (w *World) Cases(record *ledger.Record, wanted func(testcase.Case) bool) (cases []testcase.Case, isKnown bool) {
	err := runlog.EachKeptCase(w.task, record, func(c testcase.Case) {
		if wanted(c) {
			cases = append(cases, c)
		}
	})
	return cases, err == nil
}

// errUnknownObject keeps a miss from being remembered: a fetch may bring the object.
var errUnknownObject = errors.New("git has no such object")

// TreeOf is a commit's tree, or "" when git does not have it.
func (w *World) TreeOf(commit string) string {
	if w.snapshot == nil || !git.IsObjectID(commit) {
		return ""
	}
	if commit == w.snapshot.Head.Commit {
		return w.snapshot.Head.Tree
	}
	tree, _ := w.memory().Trees.Get(commit, func() (string, error) {
		tree, err := w.task.Repo.Tree(w.ctx, commit)
		w.note(err)
		if tree == "" {
			return "", errUnknownObject
		}
		return tree, nil
	})
	return tree
}

// Changes compares two trees or commits; isKnown is false when git lacks either.
func (w *World) Changes(from, to string) (changes []git.Change, isKnown bool) {
	if w.snapshot == nil || !git.IsObjectID(from) || !git.IsObjectID(to) {
		return nil, false
	}
	changes, err := w.changes(from, to)
	return changes, err == nil
}

func (w *World) changes(from, to string) ([]git.Change, error) {
	return w.memory().Changes.Get(from+to, func() ([]git.Change, error) { return w.task.Repo.Changes(w.ctx, from, to) })
}

// Lacks reports whether a word is known to be in no file of the tree that the glob matches.
func (w *World) Lacks(tree, glob, word string) bool {
	return w.snapshot != nil && git.IsObjectID(tree) && w.task.Repo.Lacks(w.ctx, tree, glob, word)
}

// DiffBase is what the change is compared with: the base, or else HEAD, or else the tree without files.
func (w *World) DiffBase() (string, error) {
	if w.task.PredatesCommits(w.ctx) {
		return w.task.Repo.EmptyTree(w.ctx)
	}
	base, err := w.base()
	if base != "" || err != nil {
		return base, err
	}
	return w.task.HeadOrEmpty(w.ctx, w.snapshot.Head)
}

// Uncommitted lists the files that differ from HEAD, which before the first commit is all of them.
func (w *World) Uncommitted() []string {
	if w.snapshot == nil || !w.snapshot.Dirty() {
		return []string{}
	}
	from, err := w.task.HeadOrEmpty(w.ctx, w.snapshot.Head)
	w.note(err)
	edits, _ := w.Changes(from, w.snapshot.Tree)
	return git.Paths(edits)
}
