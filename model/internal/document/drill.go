package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// Drill is what the documents may say about a drill. All of its text counts as coming from outside.
type Drill struct {
	Scrubber
	gate.Verdict
	Issue, Goal string
	Base        string // as the user named it
	Records     []ledger.Record
	Head        git.Head
	TreeOf      func(commit string) string // "" for a commit that git does not have

	Changed []diff.File
	Failure Failure // of red
	// FailureMatch says whether that is the reported failure. It is "" if none was reported.
	FailureMatch string
	// Bisection says which commit brought that failure. It is nil if nobody looked.
	Bisection   *ledger.Bisection
	Fixed       []Test // failed in red and pass in green
	EditedTests []EditedTest
	Edges       []Edge
	Unnoticed   []string // where the fix can be undone without a test failing
	// Undo is nil where it is not known how to get from HEAD to the code that red ran on.
	Undo *Undo

	Blockers   []blocker.Blocker // of all reviews
	Unverified []string          // of the deciding review
}

// Test is a test, and where HEAD declares it: "file:line", or "" if that is not known.
type Test struct{ Name, Place string }

// EditedTest is a test function of the base whose source the change alters or removes.
type EditedTest struct {
	Function, File string
	IsRemoved      bool
}

// Edge is an edge case that the author listed.
type Edge struct {
	Text    string
	Command string // its check, if it has one
	Checked bool   // the check passed on this code
}

// longestSentence limits a sentence of ours that quotes names or messages.
const longestSentence = 600

func (d *Drill) by(name string) string {
	if name == "" {
		return ""
	}
	return " by " + d.text(name, 80)
}

func (d *Drill) commit(id string) string { return d.code(git.Short(id)) }

// codeOf names the code that a record is about: the commit that has it now, or the one that it was an edit of.
func (d *Drill) codeOf(record *ledger.Record) string {
	tree := d.TreeOf(record.Head)
	switch {
	case record.Tree != "" && record.Tree == d.Head.Tree:
		return d.commit(d.Head.Commit)
	case record.Tree == "" || tree == "" || tree == record.Tree:
		return d.commit(record.Head)
	case recorded.AsRun(record).IsOfProof() && record.Arm == ledger.ArmBase:
		return d.commit(record.Head) + " + tests"
	}
	return d.commit(record.Head) + " + edits"
}

// result sums up a run: "2 failed, 5 passed".
func (d *Drill) result(run *ledger.Record) string {
	exit := "no exit code"
	if run.Exit != nil {
		exit = fmt.Sprintf("exit %d", *run.Exit)
	}
	tests := run.Tests
	switch {
	case recorded.AsRun(run).IsUnusual():
		return d.text(run.Outcome, 20) + ", " + exit
	case tests != nil:
		return cmp.Or(phrase.Join(", ", tally(tests.Failed, "failed"), tally(tests.Passed, "passed"), tally(tests.Skipped, "skipped")), exit)
	case run.Kind == ledger.KindTest:
		return exit + " (" + gate.ExitCodeOnly + ")"
	}
	return exit
}

func tally(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s", n, what)
}

// marked ticks a gate that counts. The edge gate counts for a mere list, so it gets a tick only if every case was run.
func (d *Drill) marked(g gate.Gate) string {
	isUnchecked := func(edge Edge) bool { return !edge.Checked }
	if !g.OK || g.ID == gate.Edge && slices.ContainsFunc(d.Edges, isUnchecked) {
		return "⬜ " + string(g.ID)
	}
	return "✅ " + string(g.ID)
}

// folded lists the first few items and folds the rest away.
func folded(items []string, shown int, noun string) string {
	if len(items) <= shown+1 {
		return bullets(items)
	}
	return blocks(bullets(items[:shown]), details(phrase.Count(len(items)-shown, "more "+noun), bullets(capped(items[shown:]))))
}

// capped ends a long list, because GitHub refuses a body over 65,536 characters.
func capped(items []string) []string {
	const most = 60
	if len(items) <= most {
		return items
	}
	return append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
}
