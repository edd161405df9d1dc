package diffview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const cartPatch = `--- a/cart.go
+++ b/cart.go
@@ -10,3 +10,4 @@ func average
 	log("平均平均平均平均平均平均平均平均平均平均平均平均 ends here")
-	return total / count
+	// An empty cart has no count.
+	return total / max(count, 1)
 }
`

var narrow, wide = pane.Size{Width: 48, Height: 20}, pane.Size{Width: 160, Height: 20}

// show returns a view of a patch, with its syntax colours.
func show(tb testing.TB, patch string) *View {
	v := New(&pane.Host{Context: tb.Context(), Theme: themes.Default()})
	v.Show(diff.Parse(patch))().(pane.Done)()
	return v
}

// text is the view without colours, with single spaces, and with " ¶ " between its lines.
func text(v *View, size pane.Size) string {
	return termtext.Line(strings.Join(v.Lines(size, true), " ¶ "))
}

func shows(t *testing.T, v *View, size pane.Size, want string) {
	t.Helper()
	if got := text(v, size); !strings.Contains(got, want) {
		t.Errorf("%q is not in %q", want, got)
	}
}

func TestAWideViewHasTwoColumns(t *testing.T) {
	v := show(t, cartPatch)
	shows(t, v, narrow, "11 - return total / count ¶ 11 + // An empty")
	shows(t, v, wide, "11 - return total / count │ 12 + return total / max(count, 1)")
	v.SwitchColumns()
	shows(t, v, wide, "11 - return total / count ¶")
}

func TestLongLinesWrapAndLoseNothing(t *testing.T) {
	v := show(t, cartPatch)
	for width := 30; width < 80; width++ {
		lines := v.Lines(pane.Size{Width: width, Height: 40}, true)
		if count := strings.Count(strings.Join(lines, ""), "均"); count != 12 {
			t.Errorf("%d of 12 characters are shown at width %d", count, width)
		}
		for _, line := range lines {
			if draw.Width(line) > width {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
	}
}

func TestLinesWrapBetweenWords(t *testing.T) {
	v := show(t, "--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+// An unmatched bracket is a literal character here.\n")
	shows(t, v, narrow, "is a literal ¶ + character here.")
}

func TestChangedIndentationIsNotMarked(t *testing.T) {
	v := show(t, "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-\treturn total\n+\t\treturn total\n")
	marked, _, _ := strings.Cut(v.inksFor(diff.Add).changedWord.Paint("x"), "x")
	if lines := strings.Join(v.Lines(wide, false), ""); strings.Contains(lines, marked) {
		t.Errorf("something is marked in %q", lines)
	}
}

func TestLinesGetDotsOnlyWhereOthersAreCommitted(t *testing.T) {
	v := show(t, cartPatch)
	v.SetUncommitted([]string{"cart.go"}, map[string][]int{"cart.go": {11}})
	shows(t, v, narrow, "11•+ // An empty")
	v.SetUncommitted([]string{"cart.go"}, map[string][]int{"cart.go": {11, 12}})
	shows(t, v, narrow, "11 + // An empty")
}

func TestEveryThemeTellsAddedFromRemovedAndMarksTheWords(t *testing.T) {
	v := show(t, cartPatch)
	for _, name := range themes.Names() {
		for _, trueColour := range []bool{false, true} {
			theme, err := themes.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			v.host.Theme = theme
			v.host.TrueColour = trueColour
			added, removed := v.inksFor(diff.Add), v.inksFor(diff.Remove)
			context := v.inksFor(diff.Context)
			if added.line == removed.line || added.line == context.line || removed.line == context.line {
				t.Errorf("%s, true colour %v: two kinds of line look the same", name, trueColour)
			}
			marked := added.changedWord.Paint("x")
			opening, _, _ := strings.Cut(marked, "x")
			if opening == "" || !strings.Contains(strings.Join(v.Lines(wide, false), ""), opening) {
				t.Errorf("%s, true colour %v: no word is marked", name, trueColour)
			}
		}
	}
}

func TestTheCursorKeepsItsLineThroughAResizeAndANote(t *testing.T) {
	v := show(t, cartPatch)
	v.Lines(wide, true)
	v.GoTo(Place{"cart.go", 13})
	v.SetNotes([]Note{{Place{"cart.go", 12}, Problem, "Hides the bug"}, {Place{"cart.go", 90}, Warning, "Far away"}})
	shows(t, v, narrow, "max(count, 1) ¶ ✗ Hides the bug ¶ ▸ 13 }")
	shows(t, v, narrow, "─ ¶ ! Line 90: Far away")
	v.Do(action.Up)
	if note := v.SelectedNote(); note == nil || note.Line != 12 {
		t.Errorf("the selected note is %v", note)
	}
}

func TestChangesThatHaveNoLettersAreNamed(t *testing.T) {
	v := show(t, "diff --git a/run b/run\nold mode 100644\nnew mode 100755\n--- a/run\n+++ b/run\n@@ -1,2 +1,2 @@\n-one\r\n-two\n+one\n+two\n\\ No newline at end of file\n")
	for _, want := range []string{"mode 100644 → 100755", "- one (CRLF)", "+ two (no newline)"} {
		shows(t, v, wide, want)
	}
}

func BenchmarkTwentyThousandLines(b *testing.B) {
	var patch strings.Builder
	patch.WriteString("--- a/big.go\n+++ b/big.go\n@@ -1,10000 +1,10000 @@\n")
	for _, sign := range []string{"-", "+"} {
		for i := range 10_000 {
			fmt.Fprintf(&patch, "%s\tvalue%d := compute(first %s second, %q)\n", sign, i, sign, "some text")
		}
	}
	files := diff.Parse(patch.String())
	v := show(b, patch.String())
	size := pane.Size{Width: 148, Height: 46}
	b.Run("key", func(b *testing.B) {
		for b.Loop() {
			v.Do(action.Down)
			v.Lines(size, true)
		}
	})
	b.Run("resize", func(b *testing.B) {
		for b.Loop() {
			size.Width ^= 1
			v.Lines(size, true)
		}
	})
	b.Run("show", func(b *testing.B) {
		for b.Loop() {
			v.Show(files)
		}
	})
}
