package draw

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/themes"
)

// Margin is how much narrower than its box a line is: a border and a space on each side.
const Margin = 4

// Section is a run of lines under a rule. The first section of a box has the box's top as its rule.
type Section struct {
	Title string
	// Aside stands at the right end of the rule.
	Aside string
	Lines []string
}

// Box is a frame around sections.
type Box struct {
	Ink      themes.Ink
	Sections []Section
	// Caption stands in the bottom border.
	Caption string
	// Bare leaves out the sides, so that text can be selected with the mouse.
	Bare bool
}

// Height is what the sections need, rules included.
func (b Box) Height() int {
	height := 1
	for _, section := range b.Sections {
		height += 1 + len(section.Lines)
	}
	return height
}

// Render returns exactly height lines of exactly width cells.
func (b Box) Render(width, height int) []string {
	border := lipgloss.RoundedBorder()
	left, right, inner := b.Ink.Paint(border.Left)+" ", " "+b.Ink.Paint(border.Right), width-Margin
	if b.Bare {
		border, left, right, inner = lipgloss.Border{}, "", "", width
	}
	var lines []string
	corners := [2]string{border.TopLeft, border.TopRight}
	for _, section := range b.Sections {
		lines = append(lines, b.rule(corners, section.Title, section.Aside, width))
		corners = [2]string{border.MiddleLeft, border.MiddleRight}
		for _, line := range section.Lines[:min(len(section.Lines), height)] {
			if strings.Contains(line, "\x1b") {
				line += ansi.ResetStyle
			}
			lines = append(lines, left+Fit(line, inner)+right)
		}
	}
	for len(lines) < height-1 {
		lines = append(lines, left+Fit("", inner)+right)
	}
	return append(lines[:max(height-1, 0)], b.rule([2]string{border.BottomLeft, border.BottomRight}, b.Caption, "", width))
}

func (b Box) rule(corners [2]string, title, aside string, width int) string {
	stroke := "─"
	if b.Bare {
		stroke = " "
	}
	room := width - Width(corners[0]+corners[1]) - 2
	if title != "" {
		title = " " + Cut(title, room-2) + " "
	}
	if aside != "" {
		aside = " " + aside + " "
	}
	if Width(title)+Width(aside) >= room {
		aside = ""
	}
	gap := strings.Repeat(stroke, max(room-Width(title)-Width(aside), 0))
	return Fit(b.Ink.Paint(corners[0]+stroke)+title+b.Ink.Paint(gap)+aside+b.Ink.Paint(stroke+corners[1]), width)
}
