package lazyre

import "testing"

func TestAPatternIsCompiledOnceAndOnlyWhenUsed(t *testing.T) {
	New(`(`) // would panic if it were compiled
	digits := New(`\d+`)
	first := digits()
	if first != digits() || first.FindString("a12") != "12" {
		t.Errorf("got %p and then %p", first, digits())
	}
}
