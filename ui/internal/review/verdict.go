package review

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// adviceOn returns the linter's advice on the wording of a field.
func adviceOn(field *dialog.Field) func() string {
	return func() string { return strings.Join(model.WordingAdvice(field.Value()), "\n") }
}

func (p *Pane) askBlocker(at row) {
	text := ""
	if known := markAt(p.blockers, at); known >= 0 {
		text = p.blockers[known].Text
	}
	field := dialog.Text("Blocker", text, "what must change, and why; empty removes the mark")
	p.host.Ask(&dialog.Form{
		Title:  "Blocker at " + at.place(),
		Verb:   "mark",
		Fields: []*dialog.Field{field},
		Advice: adviceOn(field),
		Submit: func() tea.Cmd {
			if known := markAt(p.blockers, at); known >= 0 {
				p.blockers = slices.Delete(p.blockers, known, known+1)
			}
			if field.Value() != "" {
				p.blockers = append(p.blockers, model.Mark{File: at.file.Path, Line: at.number, Text: field.Value()})
			}
			return nil
		},
	})
}

func (p *Pane) askVerdict(seen model.ReviewSheet) tea.Cmd {
	request := model.VerdictRequest{Verdict: ledger.Pass, Tree: seen.Tree}
	text := "For commit " + git.Short(p.host.Status.Head) + "."
	for _, blocker := range p.blockers {
		request.Blockers = append(request.Blockers, blocker.String())
	}
	if len(p.blockers) > 0 {
		request.Verdict = ledger.Fail
		text += " With " + phrase.Count(len(p.blockers), "blocker") + ":\n  " + strings.Join(request.Blockers, "\n  ")
	}
	verdict := dialog.Choice("Verdict", string(request.Verdict), string(ledger.Pass), string(ledger.Fail))
	summary := dialog.Text("Summary", "", "what you checked")
	unverified := dialog.Text("Unverified", "", "optional: what you could not check")
	reviewer := dialog.Text("Reviewer", seen.Reviewer, "your name")
	form := &dialog.Form{
		Title:  "Record your review",
		Text:   text,
		Verb:   "record",
		Fields: []*dialog.Field{verdict, summary, unverified, reviewer},
		Advice: adviceOn(summary),
	}
	form.Submit = func() tea.Cmd {
		answered := request
		answered.Verdict = ledger.Verdict(verdict.Value())
		answered.Summary = summary.Value()
		answered.By = reviewer.Value()
		if unverified.Value() != "" {
			answered.Unverified = []string{unverified.Value()}
		}
		record := func(ctx context.Context, d *model.Drill) (model.Review, error) { return d.RecordVerdict(ctx, answered) }
		return pane.Submit(p.host, form, record, func(review model.Review) tea.Cmd {
			p.blockers = nil
			return p.host.Recorded("Recorded your review: " + string(review.Verdict) + ".")
		})
	}
	p.host.Ask(form)
	return nil
}
