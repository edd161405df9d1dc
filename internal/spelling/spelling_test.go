package spelling

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"red", "green", "review"}
	for typed, want := range map[string]string{"gren": "green", "REVIW": "review", "reen": "green", "": "red"} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
