package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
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

	Changed   []diff.File
	Failure   string   // the part of red's log that shows a failure
	Fixed     []string // tests that failed in red and pass in green
	Edges     []Edge
	Unnoticed []string // where the fix can be undone without a test failing

	Blockers, Unverified []string // of the deciding review
}

// Edge is an edge case that the author listed.
type Edge struct {
	Text    string
	Command string // its check, if it has one
	Checked bool   // the check passed on this code
}

// caveats says what a reader must know before trusting the rest: each required
// gate that does not count, and each waiver.
func (d *Drill) caveats() string {
	var lines []string
	for _, g := range d.Gates {
		if g.Required && !g.OK {
			lines = append(lines, phrase.Join(" ", fmt.Sprintf("**The %s gate is %s.**", g.ID, g.State), d.text(problems(g), 600)))
		}
	}
	for _, record := range d.Records {
		if waiver := record.Waiver; waiver != nil {
			lines = append(lines, fmt.Sprintf("**Waived:** %s on %s%s. %s", d.code(waiver.Code), d.text(waiver.Gate, 20), d.by(record.By), d.text(record.Text, 1000)))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "> " + strings.Join(lines, "\n>\n> ")
}

func problems(g gate.Gate) string {
	var unwaived []string
	for _, doubt := range g.Doubts {
		if doubt.Waiver == "" {
			unwaived = append(unwaived, doubt.Message)
		}
	}
	return cmp.Or(strings.Join(unwaived, " "), g.Detail)
}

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

func marked(g gate.Gate) string {
	if g.OK {
		return "✅ " + string(g.ID)
	}
	return "⬜ " + string(g.ID)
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
