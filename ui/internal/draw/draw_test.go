package draw

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/drill-tui/drill-tui/themes"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func TestABoxAndAnOverlayHaveTheirExactSize(t *testing.T) {
	theme := themes.Default()
	text := rapid.Map(rapid.StringOfN(rapid.RuneFrom([]rune("ab 漢字é")), 0, 60, -1), theme.Accent.Paint)
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(12, 50).Draw(t, "width"), rapid.IntRange(2, 12).Draw(t, "height")
		section := Section{Title: text.Draw(t, "title"), Aside: text.Draw(t, "aside"), Lines: rapid.SliceOfN(text, 0, 9).Draw(t, "lines")}
		lines := Box{Ink: theme.Border, Sections: []Section{section, section}, Caption: section.Aside}.Render(width, height)
		Overlay(lines, Box{Sections: []Section{section}}.Render(7, 3), rapid.IntRange(0, width-7).Draw(t, "column"), 1)
		if len(lines) != height {
			t.Fatalf("%d lines", len(lines))
		}
		for _, line := range lines {
			if Width(line) != width {
				t.Fatalf("%q is %d wide", line, Width(line))
			}
		}
	})
}
