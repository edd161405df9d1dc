package document

import (
	"strings"
	"testing"
)

func TestKeepEdits(t *testing.T) {
	// A space stands for a blank line, a comma for a line break.
	expand := strings.NewReplacer(" ", "\n\n", ",", "\n", ">", "> ").Replace
	for name, tc := range map[string]struct {
		earlier, edited, fresh, want string
		clashed                      bool
	}{
		"no edits":                     {"a b", "a b", "a c d", "a c d", false},
		"edits and no news":            {"a b c", "x a B", "a b c", "x a B", false},
		"apart":                        {"why h old", "WHY h old end", "why h new", "WHY h new end", false},
		"side by side":                 {"why old", "WHY old", "why new", "WHY new", false},
		"a line added to a list":       {"h 1,2 z", "h 1,2,mine z", "h one,2 z", "h one,2,mine z", false},
		"a deleted part stays deleted": {"a b c d", "a c d", "a b c e", "a c e", false},
		"the same line":                {"h PASS z", "h PASS! z", "h FAIL z", "h PASS!,FAIL z", true},
		"a deleted caveat returns":     {"a >open b", "a b", "a >open b", "a >open b", false},
		"a settled caveat goes":        {"a >open b", "a >open note b", "a b", "a note b", false},
		"a code block is one piece":    {"```,x,,y,``` z", "```,x,,y,``` note z", "```,q,``` z", "```,q,``` note z", false},
	} {
		got, clashed := keepEdits(expand(tc.earlier), expand(tc.edited), expand(tc.fresh))
		if got != expand(tc.want)+"\n" || clashed != tc.clashed {
			t.Errorf("%s: got %q, clashed %t", name, got, clashed)
		}
	}
}

func TestANoteAboveTheFoldStaysAboveIt(t *testing.T) {
	const earlier = "FAIL\n\n<details>3 of 4\n\nopen\n\n</details>\n"
	const fresh = "PASS\n\nResolved.\n\n<details>4 of 4\n\nheld\n\n</details>\n"
	addNote := func(body string) string {
		return strings.Replace(body, "<details>", "Deploy the API first.\n\n<details>", 1)
	}
	if merged, _ := keepEdits(earlier, addNote(earlier), fresh); merged != addNote(fresh) {
		t.Error(merged)
	}
}
