package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// Body renders the pull request's description, into the repository's template if one is given.
func (d *Drill) Body(why, template string) string {
	type asks = []func() *regexp.Regexp
	return fill(template, []section{
		{"Why", blocks(d.why(why), d.failure(), d.caveats()), asks{asksWhy, asksSummary}},
		{"What changed", d.changes(), asks{asksChanges, asksSummary}},
		{"How it was verified", d.verification(), asks{asksTests}},
		{"Review", d.review(), asks{asksReview}},
		{"Gates", d.gates(), nil},
	}, d.closes()) + "\n"
}

// Evidence renders what a reviewer should know before reading the diff.
func (d *Drill) Evidence(why string) string {
	others := *d
	others.Gates = slices.DeleteFunc(slices.Clone(d.Gates), func(g gate.Gate) bool { return g.ID == gate.Review })
	return blocks(d.why(why), d.failure(), others.caveats(), d.verification(), d.blastRadius())
}

var issueReference = lazyre.New(`^(?:#?(\d+)|[\w.-]+/[\w.-]+#\d+|[A-Z][A-Z0-9]*-\d+|https://[\w./-]+)$`)

func (d *Drill) issue() string {
	switch match := issueReference().FindStringSubmatch(strings.TrimSpace(d.Issue)); {
	case match == nil:
		return d.code(d.Issue)
	case match[1] != "":
		return "#" + match[1]
	default:
		return match[0]
	}
}

func (d *Drill) closes() string {
	if issue := d.issue(); issue != "" {
		return "Closes " + issue
	}
	return ""
}

func (d *Drill) why(why string) string {
	if prose := d.prose(why); prose != "" || d.failure() != "" {
		return prose
	}
	if issue := d.issue(); issue != "" {
		return "See " + issue + "."
	}
	return "No reason was given."
}

func (d *Drill) failure() string {
	failure := d.Failure
	if len(d.Fixed) == 1 && d.fixedTests() != "" { // which names the test
		failure = strings.TrimPrefix(failure, d.Fixed[0]+"\n")
	}
	red, shown := d.Gate(gate.Red), excerpt(d.plain(failure))
	switch {
	case shown == "" || red.Record == nil || red.Record.Passed():
		return ""
	case red.OK:
		return blocks("Without the fix:", Fence("text", shown))
	}
	return blocks("The red run, which is in doubt, printed:", Fence("text", shown))
}

func (d *Drill) changes() string {
	return blocks(cmp.Or(folded(each(d.Changed, d.change), 8, "file"), "No file differs from the base."), d.blastRadius())
}

func (d *Drill) change(file diff.File) string {
	var facts []string
	switch file.Status {
	case diff.Added:
		facts = append(facts, "new")
	case diff.Deleted:
		facts = append(facts, "deleted")
	case diff.Renamed, diff.Copied:
		facts = append(facts, "from "+d.code(file.OldPath))
	}
	if added, removed := file.Counts(); added+removed > 0 {
		facts = append(facts, fmt.Sprintf("+%d −%d", added, removed))
	} else if file.Binary {
		facts = append(facts, "binary")
	}
	return d.code(file.Path) + " (" + cmp.Or(strings.Join(facts, ", "), "mode") + ")"
}

var lineSuffix = lazyre.New(`:\d+$`)

// blastRadius lists the files that the change can affect and does not touch.
func (d *Drill) blastRadius() string {
	seen := map[string]bool{}
	for _, file := range d.Changed {
		seen[file.Path], seen[file.OldPath] = true, true
	}
	var reached []string
	for _, record := range d.Records {
		for _, place := range record.Files {
			if file := lineSuffix().ReplaceAllString(d.Scrub(place), ""); record.Kind == ledger.KindBlast && !seen[file] {
				seen[file], reached = true, append(reached, d.code(file))
			}
		}
	}
	return details("Blast radius: "+phrase.Count(len(reached), "unchanged file"), strings.Join(capped(reached), ", "))
}

func (d *Drill) verification() string {
	var rows [][]string
	for _, step := range []gate.ID{gate.Red, gate.Green, gate.Hygiene} {
		if g := d.Gate(step); g.Record != nil {
			result := d.result(g.Record)
			if g.State != gate.Held {
				result += ", **" + string(g.State) + "**"
			}
			command := d.code(g.Record.Cmd)
			if red := d.Gate(gate.Red).Record; step == gate.Green && red != nil && red.Cmd == g.Record.Cmd {
				command = "the same"
			}
			rows = append(rows, []string{string(step), command, result, d.codeOf(g.Record)})
		}
	}
	return cmp.Or(blocks(
		d.fixedTests(),
		table([]string{"step", "command", "result", "commit"}, rows),
		d.redOrigin(),
		introduced("Edge cases:", folded(each(d.Edges, d.edge), 5, "edge case")),
		introduced("No test fails when these parts of the fix are undone:", folded(each(d.Unnoticed, d.code), 3, "hunk")),
	), "Nothing was run.")
}

func (d *Drill) fixedTests() string {
	if !d.Gate(gate.Red).OK || !d.Gate(gate.Green).OK {
		return ""
	}
	const lead = "Failed before the fix, passing with it:"
	if len(d.Fixed) == 1 {
		return lead + " " + d.code(d.Fixed[0])
	}
	return introduced(lead, folded(each(d.Fixed, d.code), 4, "test"))
}

func (d *Drill) redOrigin() string {
	switch red := d.Gate(gate.Red).Record; {
	case red == nil:
		return ""
	case red.Proof != "":
		return "Red ran in a clean checkout of the base, with only the test changes applied."
	case red.Tree != "":
		return "Red ran in the author's working tree."
	}
	return "Red was recorded without a snapshot of the code it ran on."
}

func (d *Drill) edge(edge Edge) string {
	text := d.text(edge.Text, 300)
	switch {
	case edge.Checked:
		return text + " (checked by " + d.code(edge.Command) + ")"
	case edge.Command != "":
		return text + " (**unchecked**: " + d.code(edge.Command) + " has not passed on this code)"
	}
	return text + " (not run)"
}

func (d *Drill) review() string {
	g := d.Gate(gate.Review)
	record := g.Record
	if record == nil {
		return "Not reviewed yet."
	}
	verdict := "**FAIL**"
	if record.Verdict == ledger.Pass {
		verdict = "**PASS**"
	}
	if record.Blockers != nil && *record.Blockers > 0 {
		verdict += " with " + phrase.Count(*record.Blockers, "blocker")
	}
	if !g.OK && record.Verdict == ledger.Pass {
		verdict += ", which does not count"
	}
	reviewer := "reviewed" + d.by(record.By)
	switch {
	case record.SelfReviewed:
		reviewer = "self-" + reviewer
	case record.Cmd != "":
		reviewer = phrase.Join(" in the role ", "reviewed by a program", d.code(record.Role))
	}
	item := func(text string) string { return d.text(text, 400) }
	return blocks(
		phrase.Join(" ", verdict+", "+phrase.Join(" at ", reviewer, d.codeOf(record))+".", d.text(record.Text, 800)),
		introduced("Blockers:", folded(each(d.Blockers, item), 5, "blocker")),
		introduced("The reviewer did not verify:", folded(each(d.Unverified, item), 3, "item")),
	)
}

// gates leaves out the pr gate, which this very body closes, and the logs, which a reader elsewhere cannot open.
func (d *Drill) gates() string {
	var rows [][]string
	var skipped []string
	for _, g := range d.Gates {
		switch {
		case g.ID == gate.PR:
		case !g.Required && !g.OK:
			skipped = append(skipped, string(g.ID))
		default:
			rows = append(rows, []string{marked(g), string(g.State), d.text(g.Summary, 100)})
		}
	}
	holding, required := d.Required()
	note := ""
	if len(skipped) > 0 {
		note = "> Optional gates left open: " + strings.Join(skipped, ", ") + "."
	}
	return details(fmt.Sprintf("%d of %d required gates hold", holding, required), blocks(table([]string{"gate", "state", "evidence"}, rows), note))
}
