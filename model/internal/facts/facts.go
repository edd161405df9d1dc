// Package facts gathers what the PR body, the report and a reviewer's prompt may say about a drill.
package facts

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Facts are a drill as the documents see it.
type Facts struct {
	document.Drill
	// DiffBase is what the change is compared with. It is "" outside git.
	DiffBase       string
	HasUncommitted bool
}

// Gather audits the task and reads its logs.
func Gather(ctx context.Context, t *task.Task) (*Facts, error) {
	now, err := judge.Audit(ctx, t)
	if err != nil {
		return nil, err
	}
	f := &Facts{Drill: document.Drill{
		Scrubber: Scrubber(t), Verdict: now.Verdict, Issue: t.Issue, Goal: t.Goal, Base: t.Base, Records: t.Records, TreeOf: now.TreeOf,
		Blockers: Blockers(ctx, t),
	}}
	failing := f.addTests(t)
	f.Bisection = recorded.BisectionOf(t.Records, runlog.FailingInRed(t))
	if match := FailureMatch(ctx, t); match != nil {
		f.FailureMatch = match.Sentence
	}
	for _, edge := range now.EdgeCases {
		f.Edges = append(f.Edges, document.Edge{Text: edge.Text, Command: edge.Cmd, Checked: edge.State == judge.EdgeChecked})
	}
	if record := now.Gate(gate.Review).Record; record != nil {
		_, f.Unverified = ReviewFindings(t, record)
	}
	snapshot := now.Snapshot()
	if snapshot == nil {
		return f, nil
	}
	f.Head = snapshot.Head
	f.HasUncommitted = snapshot.Dirty()
	f.Unnoticed = recorded.HunkPlaces(recorded.UnnoticedHunks(t.Records, snapshot.Tree))
	if f.DiffBase, err = now.DiffBase(); err != nil {
		return nil, err
	}
	tree := cmp.Or(snapshot.Head.Tree, snapshot.Tree)
	if f.Changed, err = t.Diff(ctx, f.DiffBase, tree); err != nil {
		return nil, err
	}
	divided, err := f.divide(ctx, t, tree)
	if err != nil {
		return nil, err
	}
	f.EditedTests = editedTests(divided.TestFiles(ctx))
	if !f.IsProven() {
		return f, nil
	}
	newTestFinder(t, snapshot.Tree, divided).addPlaces(ctx, f.Fixed, failing)
	if !f.HasUncommitted && f.Head.Commit != "" { // otherwise a clone would not have the code that was proven
		f.Undo, err = f.undoOf(ctx, t, divided)
	}
	return f, err
}

// divide splits the change into tests and fix, as a proof would.
func (f *Facts) divide(ctx context.Context, t *task.Task, tree string) (*split.Split, error) {
	cmd := ""
	if red := f.Gate(gate.Red).Record; red != nil {
		cmd = red.Cmd
	}
	return split.New(ctx, t.Repo, f.DiffBase, tree, t.SplitRules(cmd))
}

// addTests adds red's failure, and the tests that green shows fixed. It returns the first of red's failing tests.
func (f *Facts) addTests(t *task.Task) (failing []testcase.Case) {
	red, green := f.Gate(gate.Red), f.Gate(gate.Green)
	failedInRed := runlog.FailingInRed(t)
	red.Record = withTests(t, red, nil)
	green.Record = withTests(t, green, failedInRed)
	if red.Record != nil {
		failing = failingCases(t, red.Record)
		f.Failure = firstFailure(t, red.Record, failing)
	}
	if green.Record == nil || green.Record.Tests == nil {
		return failing
	}
	for _, name := range failedInRed {
		// A green that holds has shown all of them passing, even if its runner names none.
		if green.State == gate.Held || slices.Contains(green.Record.Tests.Passing, name) {
			f.Fixed = append(f.Fixed, document.Test{Name: name})
		}
	}
	return failing
}

// withTests is the gate's record. If the plugin wrote it, its tests are added from its log.
func withTests(t *task.Task, g *gate.Gate, watch []string) *ledger.Record {
	if !gate.Closes(g.ID, g.Record) || !recorded.AsRun(g.Record).ByPlugin() {
		return g.Record
	}
	completed := *g.Record
	completed.Tests = recorded.TestsOf(runlog.Report(t, g.Record, watch...))
	return &completed
}

// ReviewFindings reads the lists in a review's artifact. They are empty if that is gone or was edited.
func ReviewFindings(t *task.Task, record *ledger.Record) (blockers, unverified []string) {
	var artifact string
	if path := t.Folder.FindLog(record); path != "" && t.Workspace.Digests().Of(path) == record.SHA256 {
		artifact, _ = textfile.Read(path) // it was read a moment ago, to be hashed
	}
	return reviewer.Findings(artifact)
}

// Scrubber hides where the checkout is, and where it was when the task was started.
func Scrubber(t *task.Task) document.Scrubber {
	scrubber := document.Scrubber{Checkouts: []string{t.Root, t.Workspace.Store.Workspace()}, Cache: t.Config().CacheDir}
	scrubber.Home, _ = os.UserHomeDir() // without a home, there is none to hide
	for i := range t.Records {
		if record := &t.Records[i]; recorded.IsStart(record) {
			startedIn, _ := recorded.StartedIn(record)
			scrubber.Checkouts = append(scrubber.Checkouts, record.Repo, startedIn)
		}
	}
	return scrubber
}

// Story is a proposed title and reason for the change.
type Story struct{ Title, Why string }

var trailers = lazyre.New(`(?im)^(?:[\w-]+-by|change-id):.*$`)

// StoryOf takes the story from the first commit that changes more than tests, or else from the task's goal.
func StoryOf(ctx context.Context, t *task.Task) (Story, error) {
	const beforeMessage, afterMessage = "\x01", "\x02"
	log, err := t.CommitLog(ctx, "--name-only", "--format=%x01%s%n%b%x02")
	isCode := func(file string) bool { return file != "" && !t.Workspace.IsTest(file) }
	var chosen string
	for _, commit := range strings.Split(log, beforeMessage)[1:] {
		message, files, _ := strings.Cut(commit, afterMessage)
		if slices.ContainsFunc(strings.Split(files, "\n"), isCode) {
			chosen = message
			break
		}
		chosen = cmp.Or(chosen, message)
	}
	subject, body, _ := strings.Cut(chosen, "\n")
	why := strings.TrimSpace(trailers().ReplaceAllString(body, ""))
	return Story{Title: cmp.Or(subject, t.Title, t.ID), Why: cmp.Or(why, t.Goal)}, err
}
