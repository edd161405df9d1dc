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
)

// TitleLine is how a title stands on the first line of a body's file.
func (s Scrubber) TitleLine(title string) string {
	return escape(strings.Join(strings.Fields(s.plain(title)), " "), false)
}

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
	others.Gates = slices.DeleteFunc(slices.Clone(d.Gates), func(g Gate) bool { return g.ID == "review" })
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
	red, shown := d.gate("red"), excerpt(d.plain(d.Failure))
	switch {
	case shown == "" || red.Record == nil || red.Record.Passed():
		return ""
	case red.Counts:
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
	return details("Blast radius: "+phrase.Count(len(reached), "unchanged file"), bullets(capped(reached)))
}

func (d *Drill) verification() string {
	var rows [][]string
	for _, step := range []string{"red", "green", "hygiene"} {
		if gate := d.gate(step); gate.Record != nil {
			result := d.result(gate.Record)
			if gate.State != "held" {
				result += ", **" + gate.State + "**"
			}
			rows = append(rows, []string{step, d.code(gate.Record.Cmd), result, d.commit(gate.Record.Head)})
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
	if !d.gate("red").Counts || !d.gate("green").Counts {
		return ""
	}
	const lead = "Failed before the fix, passing with it:"
	if len(d.Fixed) == 1 {
		return lead + " " + d.code(d.Fixed[0])
	}
	return introduced(lead, folded(each(d.Fixed, d.code), 4, "test"))
}

func (d *Drill) redOrigin() string {
	switch red := d.gate("red").Record; {
	case red == nil:
		return ""
	case red.Proof != "":
		return "Red ran in a clean checkout of the base, with only the test changes applied."
	case red.Tree != "":
		return "Red ran in the author's working tree, on top of that commit."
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
	gate := d.gate("review")
	record := gate.Record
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
	if !gate.Counts && record.Verdict == ledger.Pass {
		verdict += ", which does not count"
	}
	reviewer := "reviewed" + d.by(record.By)
	switch {
	case d.SelfReviewed:
		reviewer = "self-" + reviewer
	case record.Cmd != "":
		reviewer = joinSet(" in the role ", "reviewed by a program", d.code(record.Role))
	}
	item := func(text string) string { return d.text(text, 400) }
	return blocks(
		joinSet(" ", verdict+", "+joinSet(" at ", reviewer, d.commit(record.Head))+".", d.text(record.Text, 800)),
		introduced("Blockers:", folded(each(d.Blockers, item), 5, "blocker")),
		introduced("The reviewer did not verify:", folded(each(d.Unverified, item), 3, "item")),
	)
}

// gates leaves out the pr gate, which this very body closes.
func (d *Drill) gates() string {
	gates := slices.DeleteFunc(slices.Clone(d.Gates), func(g Gate) bool { return g.ID == "pr" })
	var required, counting int
	var skipped []string
	for _, gate := range gates {
		switch {
		case gate.Required && gate.Counts:
			required, counting = required+1, counting+1
		case gate.Required:
			required++
		case !gate.Counts:
			skipped = append(skipped, gate.ID)
		}
	}
	note := ""
	if len(skipped) > 0 {
		note = "> Optional gates left open: " + strings.Join(skipped, ", ") + "."
	}
	return details(fmt.Sprintf("%d of %d required gates hold", counting, required), blocks(d.gateTable(gates), note))
}
