package testcase

import "testing"

func TestFindContrast(t *testing.T) {
	for message, want := range map[string][4]string{
		"want \"2 a b\"\ngot  \"2 a c\"":       {`"2 a b"`, `"2 a c"`, "b", "c"},
		"got 10, want 12":                      {"12", "10", "2", "0"},
		"Total() = 0, want 3":                  {"3", "0", "3", "0"},
		"E       assert [1, 2] == [1, 3]":      {"[1, 3]", "[1, 2]", "3", "2"},
		"AssertionError: 'é' != 'è'":           {"'è'", "'é'", "è", "é"},
		"expected 'ab' to equal 'abab'":        {"'abab'", "'ab'", "ab", ""},
		"Expected: 4\nReceived: 5":             {"4", "5", "4", "5"},
		"expected: <four> but was: <fourteen>": {"<four>", "<fourteen>", "", "teen"},
	} {
		c, found := FindContrast(message)
		got := [4]string{c.Expected.in(message), c.Actual.in(message), c.ExpectedDiffers.in(message), c.ActualDiffers.in(message)}
		if !found || got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
	if _, found := FindContrast("the connection was refused"); found {
		t.Error("found values in a plain message")
	}
}

func TestSignOfExpected(t *testing.T) {
	for message, want := range map[string]string{
		"diff (-want +got):": "-", "diff (-got +want):": "+", "--- Expected\n+++ Actual": "-", "+ actual - expected": "-", "want 2, got -1": "",
	} {
		if got := SignOfExpected(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
