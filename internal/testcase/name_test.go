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

func TestWithoutParameters(t *testing.T) {
	for name, want := range map[string]string{
		"test_total[empty list]":      "test_total",
		"tests/a.py::test_total[1-2]": "tests/a.py::test_total",
		"reads [1, 2]":                "reads [1, 2]",
		"list[0] is the first":        "list[0] is the first",
		"[]":                          "[]",
	} {
		if got := WithoutParameters(name); got != want {
			t.Errorf("%q gave %q", name, got)
		}
	}
}
