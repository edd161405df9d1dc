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

// paletteMotions are the only motions that the palette lists.
var paletteMotions = []action.ID{action.Search, action.Copy, action.Edit}

// scopesByRelevance lists every scope, and first those whose keys work now.
func (r *root) scopesByRelevance() []action.Scope {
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
	for _, scope := range r.scopesByRelevance() {
		for _, a := range r.host.Keys.In(scope) {
			if a.ID == action.Palette || scope == action.Motion && !slices.Contains(paletteMotions, a.ID) {
				continue
			}
			label := a.Title
			if !scope.Global() {
				label = string(scope) + ": " + label
			}
			items = append(items, dialog.Item{
				Label:   label,
				Detail:  a.Key(),
				Blocked: r.blocked(a.ID),
				Pick:    func() tea.Cmd { return r.request(a.ID) },
			})
		}
	}
	return dialog.NewPicker("Commands", items)
}

func (r *root) help() dialog.Dialog {
	scopes := r.scopesByRelevance()
	keys := r.host.Keys
	return &dialog.Reader{Title: "Keys", Lines: func(theme *themes.Theme, width int) []string {
		lines := draw.Prose("Press enter on the gates, again and again: it does whatever the drill needs next. Paste a failure anywhere to see its frames.", width)
		lines = append(lines, "", glyphLegend(theme))
		for _, scope := range scopes {
			lines = append(lines, "", theme.Strong.Paint(string(scope)))
			for _, a := range keys.In(scope) {
				lines = append(lines, draw.Hang("  "+keysLabel(theme, a)+" ", themes.Ink{}, a.Title, width)...)
			}
		}
		return lines
	}}
}

func glyphLegend(theme *themes.Theme) string {
	return strings.Join([]string{
		theme.Good.Paint(themes.Held) + " held",
		theme.Warn.Paint(themes.Waived) + " waived",
		theme.Warn.Paint(themes.Doubted) + " doubted",
		theme.Bad.Paint(themes.Failed) + " failed",
		theme.Muted.Paint(themes.Open) + " open",
		"* required",
	}, "   ")
}

func keysLabel(theme *themes.Theme, a action.Action) string {
	const width = 15
	if len(a.Keys) == 0 {
		return theme.Muted.Paint(draw.Fit("in the palette", width))
	}
	return theme.Accent.Paint(draw.Fit(strings.Join(a.Keys, " "), width))
}

func (r *root) themePicker() dialog.Dialog {
	var items []dialog.Item
	for _, name := range themes.Names() {
		items = append(items, dialog.Item{Label: name, Pick: func() tea.Cmd { return r.useTheme(name) }})
	}
	return dialog.NewPicker("Themes", items)
}

func (r *root) useTheme(name string) tea.Cmd {
	theme, err := themes.Load(name)
	if err != nil {
		r.host.Fail(err)
		return nil
	}
	r.host.Theme = theme
	r.options.Theme = name // so that it outlasts a change of the configuration
	r.host.Say(`To keep it, put theme = "` + name + `" in your configuration.`)
	return r.broadcast(pane.Refreshed{})
}
