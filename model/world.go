package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/runner"
)

// world answers the audit's questions about a task's logs and repository.
type world struct {
	ctx      context.Context
	drill    *Drill
	task     *task
	snapshot *git.Snapshot
	base     func() string
}

// observe takes the snapshot that an audit is held against.
func (d *Drill) observe(ctx context.Context, t *task) (*world, error) {
	w := &world{ctx: ctx, drill: d, task: t, base: sync.OnceValue(func() string { return t.baseCommit(ctx) })}
	// The audit of a red run will ask for the base, which git can find while it takes the snapshot.
	var finding sync.WaitGroup
	if gate.Deciding(gate.Red, t.records) != nil {
		finding.Go(func() { w.base() })
	}
	defer finding.Wait()
	var err error
	w.snapshot, err = d.snapshot(ctx, t)
	return w, err
}

func (w *world) Snapshot() *git.Snapshot { return w.snapshot }

func (w *world) BaseCommit() string { return w.base() }

func (w *world) IsTest(path string) bool { return w.drill.isTest(path) }

func (w *world) LogDigest(record *ledger.Record) string {
	return w.drill.digests().Of(w.task.FindLog(record))
}

func (d *Drill) digests() digest.Cache { return digest.In(d.config.CacheDir) }

func (w *world) ReadLog(record *ledger.Record, watch []string) (runner.Outcome, *ledger.Tests) {
	report := w.drill.readLog(w.task, record, watch...)
	return report.Kind, testsOf(report)
}

// readLog reads what a recorded run's log says about its tests.
func (d *Drill) readLog(t *task, record *ledger.Record, watch ...string) runner.Report {
	exit := 0
	if record.Exit != nil {
		exit = *record.Exit
	}
	path := t.FindLog(record)
	report, _ := d.memory.reports.get(fmt.Sprint(digest.Identity(path), exit, watch), func() (runner.Report, error) {
		reader := runner.NewLogReader(watch...)
		log, err := os.Open(path)
		if err == nil {
			defer log.Close()
			_, err = io.Copy(reader, log)
		}
		return reader.Finish(exit), err
	})
	return report
}

var errUnknownObject = errors.New("git has no such object")

func (w *world) TreeOf(commit string) string {
	if w.task.repo == nil || !git.IsObjectID(commit) {
		return ""
	}
	if commit == w.snapshot.Head.Commit {
		return w.snapshot.Head.Tree
	}
	tree, _ := w.drill.memory.trees.get(commit, func() (string, error) {
		tree, err := w.task.repo.Tree(w.ctx, commit)
		if tree == "" {
			return "", errors.Join(errUnknownObject, err)
		}
		return tree, nil
	})
	return tree
}

func (w *world) Changes(from, to string) ([]git.Change, bool) {
	if w.task.repo == nil || !git.IsObjectID(from) || !git.IsObjectID(to) {
		return nil, false
	}
	changes, err := w.drill.memory.changes.get(from+to, func() ([]git.Change, error) { return w.task.repo.Changes(w.ctx, from, to) })
	return changes, err == nil
}

func (w *world) ReadFile(tree, path string) []byte {
	data, _ := w.drill.memory.files.get(tree+path, func() ([]byte, error) { return w.task.repo.ReadFile(w.ctx, tree, path) })
	return data
}

func (w *world) Lacks(tree, glob, word string) bool {
	return w.task.repo != nil && git.IsObjectID(tree) && w.task.repo.Lacks(w.ctx, tree, glob, word)
}

// diffBase is what the change is compared with: the base, or failing that HEAD, or nothing at all.
func (w *world) diffBase() string {
	if base := cmp.Or(w.BaseCommit(), w.snapshot.Head.Commit); base != "" && !w.task.predatesCommits(w.ctx) {
		return base
	}
	empty, _ := w.task.repo.EmptyTree(w.ctx) // if git fails, so will the diff
	return empty
}

// uncommitted lists the files that differ from HEAD, which before the first commit is all of them.
func (w *world) uncommitted() []string {
	from := w.snapshot.Head.Tree
	if from == "" {
		from, _ = w.task.repo.EmptyTree(w.ctx)
	}
	edits, _ := w.Changes(from, w.snapshot.Tree)
	return git.Paths(edits)
}
