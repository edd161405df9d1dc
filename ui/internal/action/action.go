// Package action is the one table of what a user can do in the cockpit. Keys, the footer, the help, the palette,
// rebinding and the key reference all read it. Panes receive actions, never keys.
package action

import (
	"fmt"
	"slices"
	"strings"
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
	Files   Scope = "Files"
	Source  Scope = "Source"
	Frames  Scope = "Frames"
	Blast   Scope = "Blast"
	Run     Scope = "Run"
	Review  Scope = "Review"
	PR      Scope = "PR"
	Ledger  Scope = "Ledger"
)

// Scopes lists every scope, in the order of the help.
func Scopes() []Scope {
	return []Scope{General, Motion, Drill, Ladder, Files, Source, Frames, Blast, Run, Review, PR, Ledger}
}

// Global reports whether the scope's keys work in every pane.
func (s Scope) Global() bool { return s == General || s == Motion || s == Drill }

// Action is one row of the table.
type Action struct {
	ID    ID
	Scope Scope
	Keys  []string
	Title string
	// Hint is the action's word in the footer; without one it is not in the footer.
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
