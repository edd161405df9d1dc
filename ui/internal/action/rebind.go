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
			return nil, fmt.Errorf("%s: %q is not a key; write its name, such as \"enter\" or \"ctrl+q\"", binding.Place, keys[i])
		}
		for i, other := range table {
			if i == row || !overlap(other.Scope, table[row].Scope) {
				continue
			}
			if taken := sharedKey(bindings[string(other.ID)].Keys, keys); taken != "" {
				return nil, fmt.Errorf("%s: %q is bound to both %s and %s; give one of them another key", binding.Place, taken, name, other.ID)
			}
			table[i].Keys = slices.DeleteFunc(other.Keys, func(key string) bool { return slices.Contains(keys, key) })
		}
		table[row].Keys = keys
	}
	return table, nil
}

// overlap reports whether the keys of two scopes can be active at the same time.
func overlap(a, b Scope) bool { return a == b || a.Global() || b.Global() }

// sharedKey is a key that both lists have, or "".
func sharedKey(a, b []string) string {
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
