package pr

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

type saver func(d *model.Drill, ctx context.Context, request model.PRRequest) (model.PR, error)

// wordingForm asks for the title and the why, saves, and goes on. It comes back while the lint blocks the body.
func (p *Pane) wordingForm(form *dialog.Form, save saver, then func() tea.Cmd) tea.Cmd {
	shown := p.pr
	title, why := dialog.Text("Title", shown.Title, "what the change does, in the imperative"), dialog.Text("Why", shown.Why, "what went wrong without it")
	form.Fields = []*dialog.Field{title, why}
	form.Submit = func() tea.Cmd {
		// What was left as offered goes on following the commit's message.
		request := model.PRRequest{Version: shown.Version}
		if title.Value() != shown.Title {
			request.Title = title.Value()
		}
		if why.Value() != strings.TrimSpace(shown.Why) {
			request.Why = why.Value()
		}
		job := func(ctx context.Context, d *model.Drill) (model.PR, error) { return save(d, ctx, request) }
		return pane.Try(p.host, form.Title, job, func(pr model.PR, err error) tea.Cmd {
			if errors.Is(err, model.ErrBodyChanged) {
				shown.Version = "" // the tab shows the other person's edit by now, and saving keeps it
			}
			if err != nil {
				return p.host.Refuse(form, pane.Sentence(err.Error()))
			}
			if shown = pr; pr.Blocked() {
				return tea.Batch(p.take(pr, nil), p.host.Refuse(form, blockersOf(pr)))
			}
			return tea.Batch(p.take(pr, nil), then())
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

func (p *Pane) askHandover() tea.Cmd {
	if p.pr.UpToDate {
		return p.handOver()
	}
	return p.recordForm("Record the PR body first?", func() tea.Cmd { return tea.Batch(p.recorded(), p.handOver()) })
}

func (p *Pane) handOver() tea.Cmd {
	pr, draft := p.pr, !p.host.Status.Ready
	plan := func(ctx context.Context, d *model.Drill) (model.Handover, error) {
		return d.PlanHandover(ctx, pr, draft)
	}
	return pane.Work(p.host, "Looking at the remote", plan, func(handover model.Handover) tea.Cmd {
		if len(handover.Command) == 0 {
			return p.byHand(handover)
		}
		form := &dialog.Form{Title: "Open the pull request?", Verb: "open it", Text: route(handover) + "This runs:\n"}
		if draft {
			form.Title = "The drill is not ready. Open a draft?"
		}
		if len(handover.Push) > 0 {
			form.Verb = "push and open it"
			form.Text += "\n  " + shell.Join(handover.Push...)
		}
		form.Text += "\n  " + shell.Join(handover.Command...)
		form.Submit = func() tea.Cmd {
			create := func(ctx context.Context, d *model.Drill) (string, error) {
				return d.CreatePR(ctx, handover, len(handover.Push) > 0)
			}
			return pane.Submit(p.host, form, create, func(address string) tea.Cmd {
				p.host.Ask(dialog.Message("The pull request is open", address))
				return nil
			})
		}
		p.host.Ask(form)
		return nil
	})
}

// route is the paragraph that says where the pull request goes, or "" when that is not known.
func route(handover model.Handover) string {
	lines := handover.Route()
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func (p *Pane) byHand(handover model.Handover) tea.Cmd {
	text := route(handover) + handover.WhyByHand + " The body has been copied."
	if len(handover.Push) > 0 {
		text += "\n\nPush the branch:\n  " + shell.Join(handover.Push...)
	}
	if handover.CompareURL != "" {
		text += "\n\nThen paste the body at:\n  " + handover.CompareURL
	}
	p.host.Ask(dialog.Message("Open the pull request", text))
	return p.host.Copy(handover.Body)
}
