// Package facts gathers what the PR body, the report and a reviewer's prompt may say about a drill.
package facts

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// How much of the end of red's log stands in for a failure that could not be picked out.
const tailOfRed = 64 << 10

// Facts are a drill as the documents see it.
type Facts struct {
	document.Drill
	// DiffBase is what the change is compared with. It is "" outside git.
	DiffBase       string
	HasUncommitted bool
	AllBlockers    []blocker.Blocker
}

// Gather audits the task and reads its logs.
func Gather(ctx context.Context, t *task.Task) (*Facts, error) {
	now, err := judge.Audit(ctx, t)
	if err != nil {
		return nil, err
	}
	f := &Facts{Drill: document.Drill{
		Scrubber: Scrubber(t), Verdict: now.Verdict, Issue: t.Issue, Goal: t.Goal, Base: t.Base, Records: t.Records, TreeOf: now.TreeOf,
	}}
	f.addTests(t)
	for _, edge := range now.EdgeCases {
		f.Edges = append(f.Edges, document.Edge{Text: edge.Text, Command: edge.Cmd, Checked: edge.State == judge.EdgeChecked})
	}
	if record := now.Gate(gate.Review).Record; record != nil {
		f.Blockers, f.Unverified = ReviewFindings(t, record)
	}
	f.AllBlockers = Blockers(ctx, t)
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
	f.Changed, err = t.Diff(ctx, f.DiffBase, cmp.Or(snapshot.Head.Tree, snapshot.Tree))
	return f, err
}

// addTests adds red's failure, and the tests that green shows fixed.
func (f *Facts) addTests(t *task.Task) {
	red, green := f.Gate(gate.Red), f.Gate(gate.Green)
	failedInRed := runlog.FailingInRed(t)
	red.Record = withTests(t, red, nil)
	green.Record = withTests(t, green, failedInRed)
	if red.Record != nil {
		f.Failure = cmp.Or(runlog.Report(t, red.Record).Excerpt, runlog.Tail(t.Folder.FindLog(red.Record), tailOfRed))
	}
	if green.Record == nil || green.Record.Tests == nil {
		return
	}
	for _, name := range failedInRed {
		// A green that holds has shown all of them passing, even if its runner names none.
		if green.State == gate.Held || slices.Contains(green.Record.Tests.Passing, name) {
			f.Fixed = append(f.Fixed, name)
		}
	}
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
	return Story{Title: cmp.Or(subject, t.Goal, t.ID), Why: cmp.Or(why, t.Goal)}, err
}
