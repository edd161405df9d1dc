package brief

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestRender(t *testing.T) {
	got := Render("task t1",
		Section{Heading: "Goal", Lines: []string{"no \x1b]0;title\amore\ncrashes"}},
		Section{Heading: "Empty"},
		Section{Heading: "Todo", Lines: []string{"stale"}, Err: errors.New("bad file")})
	if want := "[drill-tui] task t1\n\nGoal\n  no more crashes\n\nTodo\n  unavailable: bad file\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEverySectionShowsWithinTheBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		return strings.Repeat([]string{"a", "é", "界", "𝔘"}[random.IntN(4)], 1+random.IntN(1+random.IntN(2)*400))
	}
	for range 200 {
		sections := make([]Section, 1+random.IntN(7))
		for i := range sections {
			sections[i] = Section{Heading: fmt.Sprint("Part ", i), Rank: random.IntN(3)}
			for range 1 + random.IntN(150) {
				sections[i].Lines = append(sections[i].Lines, text())
			}
		}
		got := Render(text(), sections...)
		lines := strings.Split(strings.TrimSuffix(got, "\n"), "\n")
		tooLong := slices.ContainsFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > MaxLineRunes })
		if len(got) > MaxBytes || len(lines) > MaxLines || tooLong || strings.Count(got, "Part ") != len(sections) {
			t.Fatalf("%d bytes, %d lines:\n%s", len(got), len(lines), got)
		}
	}
}
