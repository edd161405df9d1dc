package document

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

func (d *Drill) isSelfReviewed() bool {
	record := d.Gate(gate.Review).Record
	return record != nil && record.SelfReviewed
}

// reviewByOthers leaves out what the authors said about their own change, which tells a maintainer nothing. A blocker
// from someone else is shown even if an author resolved it.
func (d *Drill) reviewByOthers() string {
	raisedByOthers := slices.DeleteFunc(slices.Clone(d.Blockers), func(b blocker.Blocker) bool { return b.Raised.ByAuthor })
	if d.Gate(gate.Review).Record == nil || d.isSelfReviewed() {
		return d.blockers(raisedByOthers)
	}
	return d.review(raisedByOthers)
}

// selfReview is what reviewByOthers leaves out.
func (d *Drill) selfReview() string {
	raisedByAuthors := slices.DeleteFunc(slices.Clone(d.Blockers), func(b blocker.Blocker) bool { return !b.Raised.ByAuthor })
	if d.isSelfReviewed() {
		return d.review(raisedByAuthors)
	}
	return d.blockers(raisedByAuthors)
}

// review is the deciding review, with these blockers.
func (d *Drill) review(blockers []blocker.Blocker) string {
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
		d.blockers(blockers),
		introduced("The reviewer did not verify:", folded(each(d.Unverified, item), 3, "item")),
	)
}

// blockers lists the open ones first, so that they are the last to be folded away.
func (d *Drill) blockers(all []blocker.Blocker) string {
	resolved := slices.DeleteFunc(slices.Clone(all), blocker.Blocker.IsOpen)
	return introduced("Blockers raised in review:", folded(each(slices.Concat(blocker.Open(all), resolved), d.blocker), 5, "blocker"))
}

func (d *Drill) blocker(b blocker.Blocker) string {
	ending := "**still open**"
	if !b.IsOpen() {
		ending = "resolved" + d.act(*b.Resolved)
	}
	return d.text(b.Text, 400) + " (raised" + d.act(b.Raised) + "; " + ending + ")"
}

func (d *Drill) act(act blocker.Act) string {
	text := d.by(act.By)
	if act.ByAuthor {
		text += ", an author of the change,"
	}
	if act.Commit == "" {
		return strings.TrimSuffix(text, ",")
	}
	return text + " at " + d.commit(act.Commit)
}
