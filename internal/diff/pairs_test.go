package diff

import (
	"slices"
	"strings"
	"testing"
)

func TestPairsPutAnEditedLineBesideItsNewVersion(t *testing.T) {
	for name, tc := range map[string]struct {
		lines []string
		want  []Pair
	}{
		"context":               {[]string{" a"}, []Pair{{0, 0}}},
		"a comment came before": {[]string{"-return a / b", "+// never zero", "+return a / max(b, 1)"}, []Pair{{NoLine, 1}, {0, 2}}},
		"the better line wins":  {[]string{"-total := 10", "-total := sum(a)", "+total := sum(a, b)"}, []Pair{{0, NoLine}, {1, 2}}},
		"nothing alike":         {[]string{"-one", "-two", "+3"}, []Pair{{0, 2}, {1, NoLine}}},
		"added, then removed":   {[]string{"+a", "-b"}, []Pair{{NoLine, 0}, {1, NoLine}}},
	} {
		var hunk Hunk
		for _, line := range tc.lines {
			hunk.Lines = append(hunk.Lines, Line{Op: Op(line[:1]), Text: line[1:]})
		}
		if got := hunk.Pairs(); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

func TestChangedWords(t *testing.T) {
	bracketed := func(line string, spans []Span) string {
		for _, span := range slices.Backward(spans) {
			line = line[:span.From] + "[" + line[span.From:span.To] + "]" + line[span.To:]
		}
		return line
	}
	bare := strings.NewReplacer("[", "", "]", "")
	for _, want := range [][2]string{
		{"return total / count", "return total / [max(]count[, 1)]"},
		{"if [old name] == other {", "if [new title] == other {"},
		{"name := \"[平均]\"", "name := \"[合計]\""},
		{"[  ]return", "[    ]return"},
		{"        nothing here", "        is the same"},
	} {
		before, after := bare.Replace(want[0]), bare.Replace(want[1])
		removed, added := ChangedWords(before, after)
		if got := [2]string{bracketed(before, removed), bracketed(after, added)}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFollow(t *testing.T) {
	file := Parse("--- a/f\n+++ b/f\n@@ -3,3 +3,4 @@\n three\n-return four\n+// why\n+return four + 1\n five\n@@ -9,0 +11,2 @@\n+a\n+b\n")[0]
	for old, want := range map[int]int{1: 1, 3: 3, 4: 5, 5: 6, 9: 10, 10: 13} {
		if got := file.Follow(old); got != want {
			t.Errorf("line %d went to %d, want %d", old, got, want)
		}
	}
}
