package draw

import (
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Gutter is the room between the lines of two sections that are side by side: a border and a space on each side.
const Gutter = 3

// splitAt is the index of the section that has others beside it, or -1.
func (b Box) splitAt() int {
	return slices.IndexFunc(b.Sections, func(s Section) bool { return len(s.Beside) > 0 })
}

// renderSplit draws the sections beside the one at the index as a second box, which shares a side with the first.
func (b Box) renderSplit(index, width, height int) []string {
	above := b
	above.Sections = b.Sections[:index]
	top := above.Height() - 1
	lines := above.Render(width, height)
	if top >= height-1 {
		return lines
	}
	section := b.Sections[index]
	left := Box{Ink: b.Ink, Bare: b.Bare, Sections: []Section{{Title: section.Title, Aside: section.Aside, Lines: section.Lines}}}
	right := Box{Ink: b.Ink, Bare: b.Bare, Sections: section.Beside}
	divider := b.divider(section)
	leftLines := left.Render(divider+1, height-top)
	rightLines := right.Render(width-divider, height-top)
	for i := range height - top - 1 {
		lines[top+i] = ansi.Truncate(leftLines[i], divider, "") + rightLines[i]
	}
	if b.Bare {
		return lines
	}
	lines[top] = overlayLine(lines[top], b.Ink.Paint("┬"), divider)
	if top > 0 {
		lines[top] = strings.NewReplacer("╭", "├", "╮", "┤").Replace(lines[top])
	}
	if Width(b.Caption)+Margin <= divider {
		lines[height-1] = overlayLine(lines[height-1], b.Ink.Paint("┴"), divider)
	}
	return lines
}

// divider is the column at which the sections beside this one begin.
func (b Box) divider(section Section) int {
	if b.Bare {
		return section.Width + Gutter
	}
	return section.Width + Margin - 1
}

// LastLines is where the lines of the last section are drawn, in a box of that size.
func (b Box) LastLines(width, height int) image.Rectangle {
	area := image.Rect(0, 0, width, height-1)
	sections := b.Sections
	if index := b.splitAt(); index >= 0 {
		area.Min.X = b.divider(sections[index])
		sections = slices.Concat(sections[:index], sections[index].Beside)
	}
	area.Min.Y = Box{Sections: sections[:len(sections)-1]}.Height()
	return area
}
