package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// plainGates words the required gates for a maintainer: what each one's record is, and what it means if there is none.
var plainGates = map[gate.ID]struct{ name, whenOpen string }{
	gate.Red:     {"the run without the fix (red)", "There is no red run: no test was seen failing without the fix."},
	gate.Green:   {"the run with the fix (green)", "There is no green run: the test was not seen passing with the fix."},
	gate.Hygiene: {"the lint run", "No linter has passed this code."},
	gate.Review:  {"the review", "No review has passed this code."},
}

// caveats says what a maintainer must know before trusting the rest: what is missing or in doubt, each doubt that
// someone accepted, and each warning.
func (d *Drill) caveats() string {
	var lines []string
	for _, g := range d.Gates {
		if g.Required && !g.OK {
			lines = append(lines, d.lack(g))
		}
		for _, doubt := range g.Doubts {
			isWithChangedTests := doubt.Code == gate.TestWeakened && d.Suite != nil && len(d.Suite.Record.Suite.Weakened) > 0
			if doubt.Waiver != "" && !isWithChangedTests {
				lead := "**A doubt about " + plainGates[g.ID].name + " was set aside.**"
				lines = append(lines, phrase.Join(" ", lead, d.text(plainDoubt(doubt), longestSentence), d.reasonFor(doubt)))
			}
		}
	}
	for _, warning := range d.warnings() {
		if warning.ForMaintainer != "" {
			lines = append(lines, d.text(warning.ForMaintainer, longestSentence))
		}
	}
	return quoted(lines...)
}

// lack says why a required gate does not count.
func (d *Drill) lack(g gate.Gate) string {
	lead := plainGates[g.ID].whenOpen
	isSelfReview := g.ID == gate.Review && d.isSelfReviewed()
	if g.State == gate.Doubted && !isSelfReview {
		lead = "There is a doubt about " + plainGates[g.ID].name + "."
	}
	problems := slices.Compact(each(openDoubts(g), plainDoubt))
	return phrase.Join(" ", "**"+lead+"**", d.text(strings.Join(problems, " "), longestSentence))
}

func openDoubts(g gate.Gate) []gate.Doubt {
	return slices.DeleteFunc(slices.Clone(g.Doubts), func(doubt gate.Doubt) bool { return doubt.Waiver != "" })
}

var ledgerLine = lazyre.New(` \(ledger line \d+\)`)

// plainDoubt is a doubt's message, without what points into files that only the author has.
func plainDoubt(doubt gate.Doubt) string {
	switch doubt.Code {
	case gate.LogMissing, gate.LogAltered, gate.LogReused, gate.LedgerAltered:
		return "The author's record of it is lost, or was changed afterwards."
	default:
		return ledgerLine().ReplaceAllString(doubt.Message, "")
	}
}

// reasonFor says who waived a doubt, and why.
func (s Scrubber) reasonFor(doubt gate.Doubt) string {
	return cmp.Or(s.text(doubt.WaivedBy, 80), "The author") + " gives this reason: " + s.text(doubt.Waiver, 1000)
}

// warnings are those of the verdict, except the ones that the suite's line repeats.
func (d *Drill) warnings() []gate.Warning {
	isOfSuite := func(warning gate.Warning) bool { return warning.IsAboutSuite }
	return slices.DeleteFunc(slices.Clone(gate.WarningsOf(&d.Verdict)), isOfSuite)
}

// warningsOnSetUp are the warnings that say nothing about the change.
func (d *Drill) warningsOnSetUp() []string {
	var lines []string
	for _, warning := range d.warnings() {
		if warning.ForMaintainer == "" {
			lines = append(lines, d.text(warning.Text, longestSentence))
		}
	}
	return lines
}

// earlierWaivers lists the waivers that no gate needs any more.
func (d *Drill) earlierWaivers() []string {
	type waiver struct{ gate, code, reason string }
	inUse := map[waiver]bool{}
	for _, g := range d.Gates {
		for _, doubt := range g.Doubts {
			inUse[waiver{string(g.ID), string(doubt.Code), doubt.Waiver}] = true
		}
	}
	var lines []string
	for _, record := range d.Records {
		if w := record.Waiver; w != nil && !inUse[waiver{w.Gate, w.Code, record.Text}] {
			lines = append(lines, d.waiverNote(record))
		}
	}
	return capped(lines)
}

func (d *Drill) waiverNote(record ledger.Record) string {
	waiver := record.Waiver
	return fmt.Sprintf("**Waived:** %s on %s%s. %s", d.code(waiver.Code), d.text(waiver.Gate, 20), d.by(record.By), d.text(record.Text, 1000))
}
