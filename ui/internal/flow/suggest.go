package flow

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func suggest(ctx context.Context, d *model.Drill) (model.SuggestResult, error) { return d.Suggest(ctx) }

func reasonFor(suggestion model.Suggestion) string {
	return fmt.Sprintf("%s (%.2f)", suggestion.Reason, suggestion.Confidence)
}

// offerTests adds the suggested tests to a command prompt, which does not wait for them.
func offerTests(h *pane.Host, field *dialog.Field) tea.Cmd {
	return pane.Background(h, suggest, func(result model.SuggestResult, _ error) tea.Cmd {
		var offers []dialog.Offer
		for _, suggestion := range result.Suggestions {
			if suggestion.Cmd != field.Value() {
				offers = append(offers, dialog.Offer{Text: suggestion.Cmd, Reason: reasonFor(suggestion)})
			}
		}
		field.Offer(offers...)
		return nil
	})
}

func suggestTests(h *pane.Host) tea.Cmd {
	return pane.Work(h, "Ranking the tests", suggest, func(result model.SuggestResult) tea.Cmd {
		var items []dialog.Item
		for _, suggestion := range result.Suggestions {
			items = append(items, dialog.Item{Label: suggestion.File, Detail: reasonFor(suggestion), Pick: func() tea.Cmd {
				if h.Drill.ReadOnly() {
					return h.Copy(suggestion.Cmd)
				}
				return runForm(h, model.GateGreen, model.Command{Line: suggestion.Cmd})
			}})
		}
		lines := append([]string{result.Abstained, result.Note()}, result.Warnings...)
		if remarks := strings.TrimSpace(strings.Join(lines, "\n")); remarks != "" {
			h.Ask(dialog.Message("About the tests", remarks))
		}
		if len(items) > 0 {
			h.Ask(dialog.NewPicker("Tests for the change", items))
		}
		return nil
	})
}
