package flow

import (
	"cmp"
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Record writes a form's finding to the ledger, and then shows the notice.
func Record(h *pane.Host, form *dialog.Form, request model.RecordRequest, notice string) tea.Cmd {
	record := func(ctx context.Context, d *model.Drill) (ledger.Record, error) { return d.Record(ctx, request) }
	return pane.Submit(h, form, record, func(ledger.Record) tea.Cmd { return h.Recorded(notice) })
}

// RecordLookup confirms and records the answer of a look-up, first starting a task if there is none.
func RecordLookup(h *pane.Host, gate model.GateID, summary string, record pane.Func[bool]) tea.Cmd {
	return WithOpenTask(h, func() tea.Cmd {
		form := &dialog.Form{Title: fmt.Sprintf("Record as %s?", gate), Text: summary, Verb: "record"}
		form.Submit = func() tea.Cmd {
			return pane.Submit(h, form, record, func(recorded bool) tea.Cmd {
				if !recorded {
					return h.Recorded("There was nothing to record.")
				}
				return h.Recorded(fmt.Sprintf("Recorded %s.", gate))
			})
		}
		h.Ask(form)
		return nil
	})
}

func localize(h *pane.Host) tea.Cmd {
	place := dialog.Text("Where", "", "a symbol or file:line; leave it empty to skip")
	form := &dialog.Form{
		Title: "Name the faulty code", Verb: "record", Fields: []*dialog.Field{place},
		Text: "Quicker still: paste the panic or stack trace, here or anywhere.",
	}
	form.Submit = func() tea.Cmd {
		target := place.Value()
		if target == "" {
			return pane.Send(pane.SkipGate{})
		}
		locate := func(ctx context.Context, d *model.Drill) (bool, error) {
			location, err := d.Locate(ctx, target)
			if err != nil {
				return false, err
			}
			if len(location.Definitions) == 0 {
				return false, fmt.Errorf("nothing here defines %s; check the spelling, or give file:line", target)
			}
			return d.RecordLocation(ctx, location)
		}
		return pane.Submit(h, form, locate, func(bool) tea.Cmd { return h.Recorded("Recorded localize.") })
	}
	h.Ask(form)
	return nil
}

// AddEdge asks for an edge case, and offers the change's checklist as answers.
func AddEdge(h *pane.Host, text string) tea.Cmd {
	return WithOpenTask(h, func() tea.Cmd {
		if h.Guide != nil && len(h.Status.EdgeCases) == 0 {
			text = cmp.Or(text, h.Guide.EdgeCase)
		}
		return edgeForm(h, text, "")
	})
}

func edgeForm(h *pane.Host, text, command string) tea.Cmd {
	edge := dialog.Text("Case", text, "what else must work; leave it empty to skip")
	check := dialog.Text("Check", command, "optional: a command that passes if it does")
	form := &dialog.Form{Title: "Add an edge case", Verb: "record", Fields: []*dialog.Field{edge, check}}
	form.Submit = func() tea.Cmd {
		switch {
		case check.Value() != "":
			h.Drill.Trust(check.Value())
			return launch(h, form, model.Work{Edge: &model.EdgeRequest{Text: edge.Value(), Cmd: check.Value()}})
		case edge.Value() == "":
			return pane.Send(pane.SkipGate{})
		}
		return Record(h, form, model.RecordRequest{Kind: ledger.KindEdge, Text: edge.Value()}, "Recorded the edge case.")
	}
	h.Ask(form)
	if text != "" {
		return nil
	}
	return offerChecklist(h, edge)
}

// offerChecklist adds the change's checklist to a field. The form does not wait for it.
func offerChecklist(h *pane.Host, field *dialog.Field) tea.Cmd {
	diff := func(ctx context.Context, d *model.Drill) (model.DiffResult, error) {
		return d.Diff(ctx, model.DiffRequest{Depth: 1})
	}
	return pane.Background(h, diff, func(result model.DiffResult, _ error) tea.Cmd {
		offers := make([]dialog.Offer, len(result.Checklist))
		for i, item := range result.Checklist {
			offers[i].Text = item
		}
		field.Offer(offers...)
		return nil
	})
}

func checkEdge(h *pane.Host) tea.Cmd {
	var items []dialog.Item
	for _, edge := range h.Status.EdgeCases {
		items = append(items, dialog.Item{Label: edge.Text, Detail: string(edge.State), Pick: func() tea.Cmd { return edgeForm(h, edge.Text, edge.Cmd) }})
	}
	h.Ask(dialog.NewPicker("Check which edge case?", items))
	return nil
}

// Waive asks for the reason to accept the doubt that keeps a gate from holding.
func Waive(h *pane.Host, gate model.Gate) tea.Cmd {
	doubt := gate.OpenDoubt()
	reason := dialog.Text("Reason", "", "why the evidence is good despite the doubt")
	form := &dialog.Form{
		Title: fmt.Sprintf("Waive %s on %s", doubt.Code, gate.ID), Verb: "waive", Fields: []*dialog.Field{reason},
		Text: doubt.Message + " The report and the PR will show your reason.",
	}
	form.Submit = func() tea.Cmd {
		why := reason.Value()
		if why == "" {
			return h.Refuse(form, "A waiver needs a reason.")
		}
		waive := func(ctx context.Context, d *model.Drill) (model.Gate, error) {
			return d.Waive(ctx, gate.ID, doubt.Code, why)
		}
		return pane.Submit(h, form, waive, func(model.Gate) tea.Cmd { return h.Recorded("Waived.") })
	}
	h.Ask(form)
	return nil
}
