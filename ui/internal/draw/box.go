package draw

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/themes"
)

// Margin is how much narrower than its box a line is: a border and a space on each side.
const Margin = 4

// Section is some lines under a rule. The first section of a box has the box's top as its rule.
type Section struct {
	Title string
	// Aside is drawn at the right end of the rule.
	Aside string
	Lines []string
	// Beside are drawn to the right of this section, down to the bottom of the box. Width is then the room for Lines.
	Beside []Section
	Width  int
}

// Box is a frame around sections.
type Box struct {
	Ink      themes.Ink
	Sections []Section
	// Caption is drawn in the bottom border.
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
	if index := b.splitAt(); index >= 0 {
		return b.renderSplit(index, width, height)
	}
	var border lipgloss.Border
	if !b.Bare {
		border = lipgloss.RoundedBorder()
	}
	var lines []string
	ends := corners{border.TopLeft, border.TopRight}
	for _, section := range b.Sections {
		lines = append(lines, b.rule(ends, section.Title, section.Aside, width))
		for _, line := range section.Lines[:min(len(section.Lines), height)] {
			lines = append(lines, b.enclose(line, width))
		}
		ends = corners{border.MiddleLeft, border.MiddleRight}
	}
	for len(lines) < height-1 {
		lines = append(lines, b.enclose("", width))
	}
	bottom := b.rule(corners{border.BottomLeft, border.BottomRight}, b.Caption, "", width)
	return append(lines[:max(height-1, 0)], bottom)
}

// enclose puts a line between the sides of the box.
func (b Box) enclose(line string, width int) string {
	if strings.Contains(line, "\x1b") {
		line += ansi.ResetStyle // a log can leave a colour switched on
	}
	if b.Bare {
		return Fit(line, width)
	}
	side := b.Ink.Paint("│")
	return side + " " + Fit(line, width-Margin) + " " + side
}

// corners are the two ends of a rule.
type corners struct{ left, right string }

func (b Box) rule(ends corners, title, aside string, width int) string {
	stroke := "─"
	if b.Bare {
		stroke = " "
	}
	room := width - Width(ends.left+ends.right) - 2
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
	return Fit(b.Ink.Paint(ends.left+stroke)+title+b.Ink.Paint(gap)+aside+b.Ink.Paint(stroke+ends.right), width)
}
