package shell

import "testing"

func TestInsertArguments(t *testing.T) {
	afterUnit := func(words []string) (int, []string) {
		if words[0] != "unit" {
			return 0, nil
		}
		return 0, []string{"--to", "a b"}
	}
	for line, want := range map[string]string{
		`A=1 "unit" $x >log; echo unit | (unit)`: `A=1 "unit" --to 'a b' $x >log; echo unit | (unit --to 'a b')`,
		`A=$(unit) unit é`:                       `A=$(unit --to 'a b') unit --to 'a b' é`,
		`unit 'not closed`:                       `unit 'not closed`,
	} {
		if got := InsertArguments(line, afterUnit); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCutLastCommand(t *testing.T) {
	for line, want := range map[string]string{"a && b && c '&& d'": "c '&& d'", "a": "a", "a || b": "a || b", "a; b && c": "a; b && c"} {
		if before, last := CutLastCommand(line); last != want || before+last != line {
			t.Errorf("%s: got %q and %q", line, before, last)
		}
	}
}
