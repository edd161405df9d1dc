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
)

// Drill is what the documents may say about a drill. All of its text counts as coming from outside.
type Drill struct {
	Scrubber
	Task, Issue, Goal string
	Base              string // as the user named it
	Ready             bool
	Next              string
	Gates             []Gate
	Records           []ledger.Record

	Changed   []diff.File
	Failure   string   // red's log, or the part of it that shows a failure
	Fixed     []string // tests that failed in red and pass in green
	Edges     []Edge
	Unnoticed []string // where the fix can be undone without a test failing

	Blockers, Unverified []string // of the deciding review
	SelfReviewed         bool
}

// Gate is where one gate stands.
type Gate struct {
	ID       string
	State    string // open, doubted, waived or held
	Required bool
	Counts   bool           // held or waived
	Problems []string       // why it does not count
	Record   *ledger.Record // the deciding one, if any
}

// Edge is an edge case that the author listed.
type Edge struct {
	Text    string
	Command string // its check, if it has one
	Checked bool   // the check passed on this code
}

func (d *Drill) gate(id string) Gate {
	if i := slices.IndexFunc(d.Gates, func(g Gate) bool { return g.ID == id }); i >= 0 {
		return d.Gates[i]
	}
	return Gate{ID: id}
}

// caveats says what a reader must know before trusting the rest: each required
// gate that does not count, and each waiver.
func (d *Drill) caveats() string {
	var lines []string
	for _, gate := range d.Gates {
		if gate.Required && !gate.Counts {
			lines = append(lines, joinSet(" ", fmt.Sprintf("**The %s gate is %s.**", gate.ID, gate.State), d.text(strings.Join(gate.Problems, " "), 400)))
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

func (d *Drill) by(name string) string {
	if name == "" {
		return ""
	}
	return " by " + d.text(name, 80)
}

func (d *Drill) commit(id string) string { return d.code(git.Short(id)) }

// result sums up a run: "2 failed, 5 passed".
func (d *Drill) result(run *ledger.Record) string {
	exit := "no exit code"
	if run.Exit != nil {
		exit = fmt.Sprintf("exit %d", *run.Exit)
	}
	switch tests := run.Tests; {
	case run.Outcome != "" && run.Outcome != "passed" && run.Outcome != "failed":
		return d.text(run.Outcome, 20) + ", " + exit
	case tests != nil:
		return cmp.Or(joinSet(", ", tally(tests.Failed, "failed"), tally(tests.Passed, "passed"), tally(tests.Skipped, "skipped")), exit)
	case run.Kind == ledger.KindTest:
		return exit + " (exit code only)"
	}
	return exit
}

func tally(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s", n, what)
}

func (d *Drill) gateTable(gates []Gate) string {
	var rows [][]string
	for _, gate := range gates {
		mark, evidence, hash := "⬜", "", ""
		if gate.Counts {
			mark = "✅"
		}
		if record := gate.Record; record != nil {
			evidence, hash = cmp.Or(d.code(record.LogName()), d.text(detail(record), 100)), d.hash(record)
		}
		rows = append(rows, []string{mark + " " + gate.ID, gate.State, evidence, hash})
	}
	return table([]string{"gate", "state", "evidence", "sha256"}, rows)
}

func (d *Drill) hash(record *ledger.Record) string {
	digits := strings.TrimPrefix(record.SHA256, "sha256:")
	return d.code(digits[:min(len(digits), 12)])
}

func detail(record *ledger.Record) string {
	return cmp.Or(record.Text, record.Note, record.BodyPath, strings.Join(record.Files, ", "), strings.Join(record.Symbols, ", "), record.Cmd)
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
