package pane

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
)

// openDrill is a drill as it was opened with one configuration. It holds the code graph's database until it is closed.
type openDrill struct {
	drill *model.Drill
	// users counts the background work that was given this drill and has not ended.
	users int
}

// ReplaceDrill switches to a drill with a new configuration. The old one is closed once no work uses it.
func (h *Host) ReplaceDrill(drill *model.Drill) tea.Cmd {
	h.Drill = drill
	h.drills = append(h.drills, &openDrill{drill: drill})
	return h.closeUnused()
}

// borrowDrill keeps the current drill open until giveBack is called.
func (h *Host) borrowDrill() (drill *model.Drill, giveBack func() tea.Cmd) {
	if len(h.drills) == 0 {
		return h.Drill, func() tea.Cmd { return nil }
	}
	current := h.drills[len(h.drills)-1]
	current.users++
	return h.Drill, func() tea.Cmd {
		current.users--
		return h.closeUnused()
	}
}

func (h *Host) closeUnused() tea.Cmd {
	current := h.drills[len(h.drills)-1]
	var cmds []tea.Cmd
	h.drills = slices.DeleteFunc(h.drills, func(w *openDrill) bool {
		if w == current || w.users > 0 {
			return false
		}
		cmds = append(cmds, CloseDrill(w.drill))
		return true
	})
	return tea.Batch(cmds...)
}

// CloseDrill closes a drill off the event loop. The database is only a cache, so an error loses nothing.
func CloseDrill(drill *model.Drill) tea.Cmd {
	return func() tea.Msg {
		_ = drill.Close()
		return nil
	}
}

// Close closes every drill that is still open, when the cockpit ends.
func (h *Host) Close() {
	h.streams.Wait() // their context has ended, and they are stopping their processes
	for _, w := range h.drills {
		_ = w.drill.Close()
	}
}
