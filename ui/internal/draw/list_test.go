package draw

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drill-tui/drill-tui/themes"
)

func TestTheCursorIsAlwaysOnARowInView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list List[int]
		number := rapid.IntRange(-60, 60)
		t.Repeat(map[string]func(*rapid.T){
			"new rows": func(t *rapid.T) {
				rows := make([]int, rapid.IntRange(0, 50).Draw(t, "count"))
				for i := range rows {
					rows[i] = i
				}
				list.SetRows(rows)
			},
			"move":   func(t *rapid.T) { list.Move(number.Draw(t, "by")) },
			"select": func(t *rapid.T) { list.SelectAtTop(number.Draw(t, "index")) },
			"click":  func(t *rapid.T) { list.Click(number.Draw(t, "line")) },
			"draw": func(t *rapid.T) {
				look := Look{Theme: themes.Default(), Width: 10, Height: rapid.IntRange(1, 60).Draw(t, "height")}
				lines := list.View(look, strconv.Itoa)
				selected, ok := list.Selected()
				if len(lines) != min(look.Height, list.Len()) || ok && !slices.Contains(list.InView(look.Height), selected) {
					t.Fatalf("row %d of %d, and in view: %q", selected, list.Len(), lines)
				}
			},
		})
	})
}

func TestAClickSelectsTheRowThatWasDrawnThere(t *testing.T) {
	var list List[string]
	list.SetRows(strings.Split("abcdefghij", ""))
	list.SelectAtTop(9)
	list.View(Look{Theme: themes.Default(), Width: 10, Height: 3}, func(row string) string { return row })
	if list.Click(-1) || list.Click(3) {
		t.Error("a click outside the rows selected one")
	}
	list.Click(0)
	if row, _ := list.Selected(); row != "h" {
		t.Errorf("selected %s", row)
	}
}
