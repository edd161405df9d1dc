package pane

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
)

// Source is source code inside a tab that can take the focus. codeview.View is one.
type Source interface {
	Actor
	// Back returns to the place before the last jump, and reports whether there was one.
	Back() (tea.Cmd, bool)
	// Click moves the cursor to a row of the source's section.
	Click(row int) tea.Cmd
	// Wheel scrolls by a number of lines.
	Wheel(by int) tea.Cmd
	// Hint is the footer's word for one of the source's actions.
	Hint(a action.Action) string
}

// WithSource is a tab that shows source code in its last section. The root gives that source the focus, its keys and
// its clicks, so the tab needs no code for them.
type WithSource interface {
	// Source also says whether the source is in view now.
	Source() (source Source, inView bool)
}

// SourceOf is the source that a tab has in view, or nil.
func SourceOf(tab Pane) Source {
	if owner, ok := tab.(WithSource); ok {
		if source, inView := owner.Source(); inView {
			return source
		}
	}
	return nil
}

// Scopes lists the scopes whose keys work now, the focused one first. The global scopes are left out.
func (h *Host) Scopes() []action.Scope {
	switch {
	case h.SourceFocused:
		return []action.Scope{action.Source, h.Tab}
	case h.TabFocused:
		return []action.Scope{h.Tab}
	case h.OnFiles:
		return []action.Scope{action.Files, h.Tab}
	}
	return []action.Scope{action.Ladder, h.Tab}
}

// ActorIn is the part of a tab that an action goes to. The source takes its own actions, and the motions while it has the focus.
func (h *Host) ActorIn(tab Pane, a action.Action) Actor {
	source := SourceOf(tab)
	switch {
	case a.Scope == action.Source && source == nil:
		return noSource{}
	case a.Scope == action.Source, a.Scope == action.Motion && h.SourceFocused && source != nil:
		return source
	}
	return tab
}

// noSource stands in for the source of a tab that shows none.
type noSource struct{}

func (noSource) Do(action.ID) tea.Cmd     { return nil }
func (noSource) Blocked(action.ID) string { return "no source is in view" }

// FocusSource gives the focus to the source of the tab in view.
func (h *Host) FocusSource() {
	h.TabFocused = true
	h.SourceFocused = true
}

// FocusNext moves the focus on: from the gates to the tab, to its source if it shows one, and back to the gates.
func (h *Host) FocusNext(tab Pane) {
	switch {
	case !h.TabFocused:
		h.Show(h.Tab)
	case !h.SourceFocused && SourceOf(tab) != nil:
		h.FocusSource()
	default:
		h.FocusLadder()
	}
}

// FocusPrevious moves the focus the other way round.
func (h *Host) FocusPrevious(tab Pane) {
	switch {
	case h.TabFocused && !h.SourceFocused:
		h.FocusLadder()
	case !h.TabFocused && SourceOf(tab) != nil:
		h.FocusSource()
	default:
		h.Show(h.Tab)
	}
}

// WithBack is a tab that can lay a view over its usual one.
type WithBack interface {
	// Back closes that view, and reports whether there was one.
	Back() bool
}

// Back takes one step back: from a jump within the source, from the source to its tab, from a view over that tab, or
// from the tab to the gates.
func (h *Host) Back(tab Pane) tea.Cmd {
	if source := SourceOf(tab); h.SourceFocused && source != nil {
		if cmd, went := source.Back(); went {
			return cmd
		}
	}
	if covered, canBeCovered := tab.(WithBack); canBeCovered && covered.Back() {
		return nil
	}
	if h.TabFocused {
		h.FocusPrevious(tab)
	}
	return nil
}
