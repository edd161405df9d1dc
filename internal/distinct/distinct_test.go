package distinct

import (
	"slices"
	"testing"
)

func TestEachItemComesOnceAndTheListStays(t *testing.T) {
	items := []string{"b", "a", "b", "c", "a"}
	if got := Sorted(items); !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("Sorted gave %q", got)
	}
	if got := InOrder(items); !slices.Equal(got, []string{"b", "a", "c"}) {
		t.Errorf("InOrder gave %q", got)
	}
	if !slices.Equal(items, []string{"b", "a", "b", "c", "a"}) {
		t.Errorf("the list became %q", items)
	}
}
