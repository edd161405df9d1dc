package testcase

import (
	"slices"
	"testing"
)

func TestShortNames(t *testing.T) {
	got := ShortNames([]string{"example.com/sh/v3/interp.TestRun/a/b.TestData", "cart.TestTotal", "tests/test_cart.py::test_total"})
	if want := []string{"interp.TestRun/a/b.TestData", "cart.TestTotal", "tests/test_cart.py::test_total"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
