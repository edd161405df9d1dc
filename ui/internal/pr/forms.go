package pr

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

type saver func(d *model.Drill, ctx context.Context, request model.PRRequest) (model.PR, error)

// wordingForm asks for the title and the why, saves, and goes on. It comes back while the lint blocks the body.
func (p *Pane) wordingForm(form *dialog.Form, save saver, then func() tea.Cmd) tea.Cmd {
	shown := p.pr
	title := dialog.Text("Title", shown.Title, "what the change does, in the imperative")
	why := dialog.Text("Why", shown.Why, "what went wrong without it")
	form.Fields = []*dialog.Field{title, why}
	form.Submit = func() tea.Cmd {
		// A field that was not changed is not saved, so it still follows the commit's message.
		request := model.PRRequest{Version: shown.Version}
		if title.Value() != shown.Title {
			request.Title = title.Value()
		}
		if why.Value() != strings.TrimSpace(shown.Why) {
			request.Why = why.Value()
		}
		work := func(ctx context.Context, d *model.Drill) (model.PR, error) { return save(d, ctx, request) }
		return pane.Await(p.host, form.Title, work, func(pr model.PR, err error) tea.Cmd {
			if errors.Is(err, model.ErrBodyChanged) {
				shown.Version = "" // the tab shows the other person's edit by now, and saving keeps it
			}
			if err != nil {
				return p.host.Refuse(form, p.host.Explain(err))
			}
			shown = pr
			if pr.Blocked() {
				return tea.Batch(p.show(pr, nil), p.host.Refuse(form, blockersOf(pr)))
			}
			return tea.Batch(p.show(pr, nil), then())
		})
	}
	p.host.Ask(form)
	return nil
}

func blockersOf(pr model.PR) string {
	var lines []string
	for _, issue := range pr.Lint.Issues.At(model.LintBlocker) {
		lines = append(lines, issue.Message)
	}
	return strings.Join(lines, "\n")
}

func (p *Pane) askRecord() tea.Cmd { return p.recordForm("Record the PR body?", p.recorded) }

func (p *Pane) recorded() tea.Cmd {
	return p.host.Recorded("Recorded the PR body in " + p.host.Relative(p.pr.BodyPath) + ".")
}

func (p *Pane) recordForm(title string, then func() tea.Cmd) tea.Cmd {
	form := &dialog.Form{Title: title, Verb: "record", Text: "For commit " + git.Short(p.host.Status.Head) + ". Nothing is pushed."}
	if !p.host.Status.Ready {
		form.Text += " The drill is not ready, and the body says so."
	}
	return p.wordingForm(form, (*model.Drill).RecordPR, then)
}

func (p *Pane) askWording() tea.Cmd {
	return p.wordingForm(&dialog.Form{Title: "Title and why", Verb: "save"}, (*model.Drill).SavePR, func() tea.Cmd {
		p.host.Say("Saved, and not recorded.")
		return nil
	})
}

func (p *Pane) edit() tea.Cmd {
	request := model.PRRequest{Version: p.pr.Version}
	save := func(ctx context.Context, d *model.Drill) (model.PR, error) { return d.SavePR(ctx, request) }
	return pane.Work(p.host, "Saving the body", save, func(pr model.PR) tea.Cmd { return p.host.Edit(pr.BodyPath, 1) })
}
