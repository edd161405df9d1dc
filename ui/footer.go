package ui

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// focusHintIndex is where the hint for the focus key goes: early enough to be seen in a narrow window.
const focusHintIndex = 3

// footer lists as many of the available actions as fit. The hints for the palette, the help and quitting are always there.
func (r *root) footer() string {
	if r.host.Asking() {
		return ""
	}
	hints := slices.Concat(r.hintsOf(r.focusedScope()), r.hintsOf(action.Drill))
	if r.problem == nil {
		hints = slices.Insert(hints, min(len(hints), focusHintIndex), r.focusHint())
	}
	if r.focusedScope() != r.host.Tab {
		hints = append(hints, r.hintsOf(r.host.Tab)...)
	}
	right := strings.Join(r.hintsOf(action.General), barGap) + " "
	left := func() string { return " " + strings.Join(hints, barGap) }
	for len(hints) > 0 && draw.Width(left()+barGap+right) > r.width {
		hints = hints[:len(hints)-1]
	}
	return draw.Spread(left(), right, r.width)
}

func (r *root) hintsOf(scope action.Scope) []string {
	var hints []string
	for _, a := range r.host.Keys.In(scope) {
		if a.Hint == "" || r.blocked(a.ID) != "" || !r.keyReaches(a) {
			continue
		}
		words := a.Hint
		if a.ID == action.Advance {
			words = r.ladder.Step().Label
		} else if source := pane.SourceOf(r.tabInView()); scope == action.Source && source != nil {
			words = source.Hint(a)
		}
		hints = append(hints, r.hint(a.ID, words))
	}
	return hints
}

// keyReaches reports whether pressing the action's key would perform it. A tab's Enter does not while the ladder has the focus.
func (r *root) keyReaches(a action.Action) bool {
	found, _ := r.host.Keys.Find(a.Key(), r.host.Scopes()...)
	return found.ID == a.ID
}

func (r *root) focusHint() string {
	next := action.Ladder
	switch {
	case r.host.SourceFocused:
		return r.hint(action.Back, "back")
	case !r.host.TabFocused:
		next = r.host.Tab
	case pane.SourceOf(r.tabInView()) != nil:
		next = action.Source
	}
	return r.hint(action.Focus, strings.ToLower(string(next)))
}

func (r *root) hint(id action.ID, words string) string {
	return r.host.Theme.Accent.Paint(r.host.Keys.Get(id).Key()) + " " + words
}

// caption is the text in the tab's bottom border: the slow work under way, and the latest notice.
func (r *root) caption() string {
	const spinner = `-\|/`
	theme := r.host.Theme
	working := ""
	if label, elapsed := r.host.Progress(); elapsed >= busyTick {
		turn := int(elapsed/busyTick) % len(spinner)
		howToStop := theme.Muted.Paint(barGap + r.host.Key(action.Back) + " stops it")
		working = theme.Accent.Paint(spinner[turn:turn+1]) + " " + termtext.Line(label) + howToStop
	}
	return phrase.Join(barGap, working, theme.Strong.Paint(r.host.Notice()))
}
