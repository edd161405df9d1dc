package pr

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func (p *Pane) askHandover() tea.Cmd {
	if p.pr.UpToDate {
		return p.handOver()
	}
	return p.recordForm("Record the PR body first?", func() tea.Cmd { return tea.Batch(p.recorded(), p.handOver()) })
}

func (p *Pane) handOver() tea.Cmd {
	pr := p.pr
	draft := !p.host.Status.Ready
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
