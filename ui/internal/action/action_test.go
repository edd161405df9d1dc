package action

import (
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/config"
)

func TestNoKeyHasTwoMeanings(t *testing.T) {
	table := Defaults()
	for i, a := range table {
		if slices.Contains(a.Keys, "ctrl+a") || slices.Contains(a.Keys, "ctrl+b") {
			t.Errorf("%s takes a key of tmux", a.ID)
		}
		for _, b := range table[:i] {
			if a.ID == b.ID || overlap(a.Scope, b.Scope) && sharedKey(a.Keys, b.Keys) != "" {
				t.Errorf("%s and %s clash", a.ID, b.ID)
			}
		}
	}
}

func TestRebinding(t *testing.T) {
	table, err := Rebound(map[string]config.Binding{"quit": {Keys: []string{"f"}}})
	if err != nil {
		t.Fatal(err)
	}
	if a, _ := table.Find("f", Run); a.ID != Quit {
		t.Errorf("f is %s", a.ID)
	}
	if a, found := table.Find("q"); found {
		t.Errorf("q is still %s", a.ID)
	}
	for want, bindings := range map[string]map[string]config.Binding{
		`config.toml:3: there is no action "qiut"; did you mean "quit"?`: {"qiut": {Place: "config.toml:3"}},
		"is not a key":     {"quit": {Keys: []string{"\x1b[2J"}}},
		"is bound to both": {"quit": {Keys: []string{"Q"}}, "follow": {Keys: []string{"Q"}}},
	} {
		if _, err := Rebound(bindings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
