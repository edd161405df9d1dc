package model

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// How much of red's log is searched for the failure: from where that starts, or else the log's end.
const searchedForFailure = 64 << 10

// facts gathers what the PR body, the report and a reviewer's prompt may say.
func (d *Drill) facts(ctx context.Context, t *task) (*document.Drill, *world, error) {
	verdict, w, err := d.judge(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	facts := &document.Drill{
		Scrubber: d.scrubber(t), Verdict: verdict, Issue: t.info.Issue, Goal: t.info.Goal, Base: t.info.Base, Records: t.records, TreeOf: w.TreeOf,
	}
	red, green := verdict.Gate(GateRed), verdict.Gate(GateGreen)
	red.Record = d.withTests(t, red.Record, nil)
	if red.Record != nil {
		facts.Failure = d.readLog(t, red.Record).Excerpt
		if facts.Failure == "" {
			facts.Failure = tailOf(t.FindLog(red.Record), searchedForFailure)
		}
	}
	failing := d.failingInRed(t)
	if green.Record = d.withTests(t, green.Record, failing); green.Record != nil && green.Record.Tests != nil {
		tests := green.Record.Tests
		// A green that holds has shown all of them passing, even if its runner names none.
		facts.Fixed = slices.DeleteFunc(failing, func(name string) bool {
			return !slices.Contains(tests.Passing, name) && green.State != StateHeld
		})
	}
	for _, edge := range edgeCases(t, w) {
		facts.Edges = append(facts.Edges, document.Edge{Text: edge.Text, Command: edge.Cmd, Checked: edge.State == EdgeChecked})
	}
	if record := verdict.Gate(GateReview).Record; record != nil {
		review := d.reviewOf(t, record)
		facts.Blockers, facts.Unverified = review.Blockers, review.Unverified
	}
	if w.snapshot != nil {
		facts.Head, facts.Unnoticed = w.snapshot.Head, hunkPlaces(t.unnoticedHunks(w.snapshot.Tree))
		facts.Changed, err = t.diff(ctx, w.diffBase(), cmp.Or(facts.Head.Tree, w.snapshot.Tree))
	}
	return facts, w, err
}

// withTests reads the tests of a run that the plugin recorded from its log.
func (d *Drill) withTests(t *task, run *ledger.Record, watch []string) *ledger.Record {
	if run == nil || run.Outcome != "" || !slices.ContainsFunc([]GateID{GateRed, GateGreen}, func(id GateID) bool { return gate.Closes(id, run) }) {
		return run
	}
	read := *run
	read.Tests = testsOf(d.readLog(t, run, watch...))
	return &read
}

// scrubber knows where the checkout is, and where it was when the task was started.
func (d *Drill) scrubber(t *task) document.Scrubber {
	scrubber := document.Scrubber{Checkouts: []string{t.root, d.store.Workspace()}, Cache: d.config.CacheDir}
	scrubber.Home, _ = os.UserHomeDir()
	for i := range t.records {
		if record := &t.records[i]; isStart(record) {
			scrubber.Checkouts = append(scrubber.Checkouts, record.Repo, strings.TrimPrefix(record.Note, workspacePrefix))
		}
	}
	return scrubber
}

var trailers = lazyre.New(`(?im)^(?:[\w-]+-by|change-id):.*$`)

// commitStory proposes a title and a reason, from the first commit that changes more than tests.
func (d *Drill) commitStory(ctx context.Context, t *task) (title, why string) {
	var message string
	if t.repo != nil {
		for _, commit := range strings.Split(t.commitLog(ctx, "--name-only", "--format=%x01%s%n%b%x02"), "\x01")[1:] {
			text, files, _ := strings.Cut(commit, "\x02")
			if slices.ContainsFunc(strings.Split(files, "\n"), func(file string) bool { return file != "" && !d.isTest(file) }) {
				message = text
				break
			}
			message = cmp.Or(message, text)
		}
	}
	title, why, _ = strings.Cut(message, "\n")
	return cmp.Or(title, t.info.Goal, t.ID()), cmp.Or(strings.TrimSpace(trailers().ReplaceAllString(why, "")), t.info.Goal)
}
