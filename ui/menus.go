package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// scopesByUse puts the scopes that matter here first.
func (r *root) scopesByUse() []action.Scope {
	first := []action.Scope{r.focusedScope(), action.Drill, r.host.Tab, action.General}
	var scopes []action.Scope
	for _, scope := range slices.Concat(first, action.Scopes()) {
		if !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

func (r *root) palette() dialog.Dialog {
	var items []dialog.Item
	for _, scope := range r.scopesByUse() {
		for _, a := range r.host.Keys.In(scope) {
			if a.ID == action.Palette || scope == action.Motion && !slices.Contains([]action.ID{action.Search, action.Copy, action.Edit}, a.ID) {
				continue
			}
			label := a.Title
			if !scope.Global() {
				label = string(scope) + ": " + label
			}
			items = append(items, dialog.Item{Label: label, Detail: a.Key(), Blocked: r.blocked(a.ID), Pick: func() tea.Cmd { return r.request(a.ID) }})
		}
	}
	return dialog.NewPicker("Commands", items)
}

func (r *root) help() dialog.Dialog {
	scopes, keys := r.scopesByUse(), r.host.Keys
	return &dialog.Reader{Title: "Keys", Lines: func(theme *themes.Theme, width int) []string {
		lines := draw.Prose("Press enter on the gates, again and again: it does whatever the drill needs next. Paste a failure anywhere to see its frames.", width)
		lines = append(lines, "", strings.Join([]string{
			theme.Good.Paint(themes.Held) + " held", theme.Warn.Paint(themes.Waived) + " waived", theme.Warn.Paint(themes.Doubted) + " doubted",
			theme.Bad.Paint(themes.Failed) + " failed", theme.Muted.Paint(themes.Open) + " open", "* required",
		}, "   "))
		for _, scope := range scopes {
			lines = append(lines, "", theme.Strong.Paint(string(scope)))
			for _, a := range keys.In(scope) {
				label := theme.Accent.Paint(draw.Fit(strings.Join(a.Keys, " "), 15))
				if len(a.Keys) == 0 {
					label = theme.Muted.Paint(draw.Fit("in the palette", 15))
				}
				lines = append(lines, draw.Hang("  "+label+" ", themes.Ink{}, a.Title, width)...)
			}
		}
		return lines
	}}
}

func (r *root) themePicker() dialog.Dialog {
	var items []dialog.Item
	for _, name := range themes.Names() {
		items = append(items, dialog.Item{Label: name, Pick: func() tea.Cmd {
			theme, err := themes.Load(name)
			if err != nil {
				r.host.Fail(err)
				return nil
			}
			r.host.Theme, r.options.Theme = theme, name
			r.host.Say(`To keep it, put theme = "` + name + `" in your configuration.`)
			return r.broadcast(pane.Refreshed{})
		}})
	}
	return dialog.NewPicker("Themes", items)
}
