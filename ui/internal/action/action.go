// Package action is the one table of what a user can do in the cockpit. Keys, the footer, the help, the palette,
// rebinding and the key reference all read it. Panes receive actions, never keys.
package action

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/spelling"
)

// ID names an action, also in the configuration's [keys] table.
type ID string

// Scope is where an action's keys work.
type Scope string

// The scopes. A pane's own keys come before those of the first three, which work everywhere.
const (
	General Scope = "General"
	Motion  Scope = "Moving"
	Drill   Scope = "The drill"
	Ladder  Scope = "Gates"
	Frames  Scope = "Frames"
	Blast   Scope = "Blast"
	Run     Scope = "Run"
	Review  Scope = "Review"
	PR      Scope = "PR"
	Ledger  Scope = "Ledger"
)

// Scopes lists every scope, in the order of the help.
func Scopes() []Scope {
	return []Scope{General, Motion, Drill, Ladder, Frames, Blast, Run, Review, PR, Ledger}
}

// Global reports whether the scope's keys work in every pane.
func (s Scope) Global() bool { return s == General || s == Motion || s == Drill }

// Action is one row of the table.
type Action struct {
	ID    ID
	Scope Scope
	Keys  []string
	Title string
	// Hint is the action's word in the footer; without one it stays out of there.
	Hint string
	// Writes marks what --read-only refuses.
	Writes bool
}

// Key is the action's main key, or "" when it is only in the palette.
func (a Action) Key() string {
	if len(a.Keys) == 0 {
		return ""
	}
	return a.Keys[0]
}

// Table is the actions with the user's keys.
type Table []Action

// Rebound returns the default table with the user's bindings applied. A key that they take is freed from its old action.
func Rebound(bindings map[string]config.Binding) (Table, error) {
	table := Defaults()
	for _, name := range slices.Sorted(maps.Keys(bindings)) {
		binding := bindings[name]
		row := slices.IndexFunc(table, func(a Action) bool { return string(a.ID) == name })
		if row < 0 {
			return nil, fmt.Errorf("%s: there is no action %q; did you mean %q?", binding.Place, name, spelling.Nearest(name, table.names()))
		}
		keys := slices.DeleteFunc(slices.Clone(binding.Keys), func(key string) bool { return key == "" })
		if i := slices.IndexFunc(keys, func(key string) bool { return strings.ContainsFunc(key, unicode.IsControl) }); i >= 0 {
			return nil, fmt.Errorf("%s: %q is no key; write its name, such as \"enter\" or \"ctrl+q\"", binding.Place, keys[i])
		}
		for i, other := range table {
			if i == row || !overlap(other.Scope, table[row].Scope) {
				continue
			}
			if taken := shared(bindings[string(other.ID)].Keys, keys); taken != "" {
				return nil, fmt.Errorf("%s: %q is bound to both %s and %s; give one of them another key", binding.Place, taken, name, other.ID)
			}
			table[i].Keys = slices.DeleteFunc(other.Keys, func(key string) bool { return slices.Contains(keys, key) })
		}
		table[row].Keys = keys
	}
	return table, nil
}

func overlap(a, b Scope) bool { return a == b || a.Global() || b.Global() }

func shared(a, b []string) string {
	if i := slices.IndexFunc(a, func(key string) bool { return slices.Contains(b, key) }); i >= 0 {
		return a[i]
	}
	return ""
}

func (t Table) names() []string {
	names := make([]string, len(t))
	for i, a := range t {
		names[i] = string(a.ID)
	}
	return names
}

// Find returns the action that a key stands for: in the first of the scopes that has it, or else everywhere.
func (t Table) Find(key string, scopes ...Scope) (Action, bool) {
	for _, scope := range append(slices.Clip(scopes), General, Motion, Drill) {
		if i := slices.IndexFunc(t, func(a Action) bool { return a.Scope == scope && slices.Contains(a.Keys, key) }); i >= 0 {
			return t[i], true
		}
	}
	return Action{}, false
}

// Get returns the action with that id.
func (t Table) Get(id ID) Action {
	return t[slices.IndexFunc(t, func(a Action) bool { return a.ID == id })]
}

// In returns a scope's actions.
func (t Table) In(scope Scope) Table {
	return slices.DeleteFunc(slices.Clone(t), func(a Action) bool { return a.Scope != scope })
}

// Markdown is the key reference.
func (t Table) Markdown() string {
	var out strings.Builder
	for _, scope := range Scopes() {
		fmt.Fprintf(&out, "### %s\n\n| Keys | Does | Name in `[keys]` |\n|---|---|---|\n", scope)
		for _, a := range t.In(scope) {
			keys := "palette"
			if len(a.Keys) > 0 {
				keys = "`" + strings.Join(a.Keys, "` `") + "`"
			}
			fmt.Fprintf(&out, "| %s | %s | `%s` |\n", keys, a.Title, a.ID)
		}
		out.WriteString("\n")
	}
	return out.String()
}

// Far is more rows than any view has.
const Far = 1 << 30

// Step is how many rows a motion moves in a view of that height; it is 0 for any other action.
func (id ID) Step(height int) int {
	page := max(height-2, 1)
	return map[ID]int{Up: -1, Down: 1, PageUp: -page, PageDown: page, Top: -Far, Bottom: Far}[id]
}

// DetailStep is how many rows DetailUp or DetailDown scrolls.
func (id ID) DetailStep() int { return map[ID]int{DetailUp: -3, DetailDown: 3}[id] }
