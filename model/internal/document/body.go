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
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// Body renders the pull request's description, into the repository's template if one is given. It is for a maintainer
// who has never heard of drill-tui, so our own words are folded away at the end.
func (d *Drill) Body(why, template string) string {
	type asks = []func() *regexp.Regexp
	return fill(template, []section{
		{"Why", blocks(d.why(why), d.failure(), d.caveats()), asks{asksWhy, asksSummary}},
		{"What changed", d.changes(), asks{asksChanges, asksSummary}},
		{"How it was verified", blocks(d.verification(), d.recheck()), asks{asksTests}},
		{"Review", d.reviewByOthers(), asks{asksReview}},
	}, d.ownRecord(), d.closes()) + "\n"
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
	red := d.Gate(gate.Red)
	shown := d.quoteFailure(d.Failure)
	if red.Record == nil || red.Record.Passed() {
		return ""
	}
	lead := "Without the fix:"
	switch {
	case !red.OK:
		lead = "The run without the fix, which is in doubt, printed:"
	case d.Failure.Test != "":
		lead = "Without the fix, " + d.code(d.Failure.Test) + " fails:"
	}
	return blocks(introduced(lead, shown), d.text(d.FailureMatch, longestSentence), d.origin())
}

// origin leaves the commit's id and its pull request's number bare, so that the forge links them.
func (d *Drill) origin() string {
	if d.Bisection == nil {
		return ""
	}
	return "Origin, from running the test on older commits: " + recorded.BisectionLine(d.Bisection, d.code) + "."
}

func (d *Drill) changes() string {
	return cmp.Or(folded(each(d.Changed, d.change), 8, "file"), "No file differs from the base.")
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
	if len(reached) == 0 {
		return ""
	}
	return "Blast radius, " + phrase.Count(len(reached), "unchanged file") + ": " + strings.Join(capped(reached), ", ")
}

// ownRecord is what only a reader who knows drill-tui has a use for.
func (d *Drill) ownRecord() string {
	holding, required := d.Required()
	return details(
		fmt.Sprintf("Recorded with drill-tui: %d of %d required gates hold", holding, required),
		blocks(d.gates(), d.blastRadius(), d.selfReview(),
			introduced("Waivers that no gate needs any more:", bullets(d.earlierWaivers())),
			introduced("Warnings about the author's set-up:", bullets(d.warningsOnSetUp()))),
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
			rows = append(rows, []string{d.marked(g), string(g.State), d.text(g.Summary, 100)})
		}
	}
	note := ""
	if len(skipped) > 0 {
		note = "Optional gates left open: " + strings.Join(skipped, ", ") + "."
	}
	return blocks(table([]string{"gate", "state", "evidence"}, rows), note)
}
