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
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/diffview"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// undecided is where the verdict starts, so that Enter alone never passes a change.
const undecided = "undecided"

// adviceOn returns the linter's advice on the wording of a field.
func adviceOn(field *dialog.Field) func() string {
	return func() string { return strings.Join(model.WordingAdvice(field.Value()), "\n") }
}

func (p *Pane) askBlocker(place diffview.Place) {
	if note := p.diff.SelectedNote(); note != nil && note.Line > 0 {
		place = note.Place // a note whose line is not in the diff is shown elsewhere
	}
	marks := p.draft()
	field := dialog.Text("Blocker", marks.blockerAt(place), "what must change, and why; empty removes the mark")
	p.host.Ask(&dialog.Form{
		Title:  "Blocker at " + place.String(),
		Verb:   "mark",
		Fields: []*dialog.Field{field},
		Advice: adviceOn(field),
		Submit: func() tea.Cmd {
			marks.setBlocker(place, field.Value())
			p.annotate()
			return nil
		},
	})
}

func (p *Pane) askVerdict(seen model.ReviewSheet) tea.Cmd {
	marks := p.draft()
	request := model.VerdictRequest{Tree: seen.Tree, Resolve: slices.Clone(marks.resolved)}
	for _, blocker := range marks.blockers {
		request.Blockers = append(request.Blockers, blocker.String())
	}
	verdict := dialog.Choice("Verdict", undecided, undecided, string(ledger.Pass), string(ledger.Fail))
	summary := dialog.Text("Summary", "", "what you checked")
	unverified := dialog.Text("Unverified", "", "optional: what you could not check")
	reviewer := dialog.Text("Reviewer", seen.Reviewer, "your name")
	form := &dialog.Form{
		Title:  "Record your review",
		Text:   p.describeVerdict(seen, request),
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
		switch {
		case verdict.Value() == undecided:
			return p.host.Refuse(form, "Choose PASS or FAIL: press space on Verdict.")
		case answered.Verdict == ledger.Pass && len(answered.Blockers) > 0:
			return p.host.Refuse(form, "A review with a blocker does not pass. Choose FAIL, or remove the blocker with "+p.host.Key(action.MarkBlocker)+".")
		}
		record := func(ctx context.Context, d *model.Drill) (model.Review, error) { return d.RecordVerdict(ctx, answered) }
		return pane.Submit(p.host, form, record, func(review model.Review) tea.Cmd {
			*marks = draft{}
			return p.host.Recorded(describeRecorded(review))
		})
	}
	p.host.Ask(form)
	return nil
}

// describeVerdict says what recording will do to the blockers.
func (p *Pane) describeVerdict(seen model.ReviewSheet, request model.VerdictRequest) string {
	lines := []string{"For commit " + git.Short(p.host.Status.Head) + "."}
	list := func(heading string, items []string) {
		if len(items) > 0 {
			lines = append(lines, heading+"\n  "+strings.Join(items, "\n  "))
		}
	}
	var resolved, resolvedByPass, staying []string
	for _, blocker := range seen.Blockers {
		switch {
		case !blocker.IsOpen():
		case slices.Contains(request.Resolve, blocker.Number):
			resolved = append(resolved, blocker.Text)
		case slices.Contains(seen.ResolvedByPass, blocker.Number):
			resolvedByPass = append(resolvedByPass, blocker.Text)
		default:
			staying = append(staying, blocker.Text)
		}
	}
	list("You raise:", request.Blockers)
	list("You resolve:", resolved)
	list("The code has changed, so a PASS resolves these in your name:", resolvedByPass)
	list("These stay open until you tick them with "+p.host.Key(action.Tick)+", or the code changes:", staying)
	return strings.Join(lines, "\n")
}

func describeRecorded(review model.Review) string {
	text := "Recorded your review: " + string(review.Verdict)
	if open := len(review.OpenBlockers); open > 0 {
		text += ", with " + phrase.Count(open, "open blocker")
	}
	return text + "."
}
