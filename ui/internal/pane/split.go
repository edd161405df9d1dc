package pane

import (
	"slices"

	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	// besideWidth is the width from which a list and its detail are side by side.
	besideWidth = 124
	// The list's share of that width, and its limit.
	listPercent = 40
	widestList  = 76
	// shortestList is the rows that a list keeps however low the tab is.
	shortestList = 2
)

// Split lays a tab out as a heading, a list and the detail of the selected row. On a wide screen the list and the
// detail are side by side, and otherwise the detail is below.
type Split struct {
	// List is the room for the list's rows.
	List Size
	// Detail is the room for the lines of one section of detail. Each further section takes one of them, for its rule.
	Detail Size

	heading []string
	beside  bool
}

// Split divides a tab. Above its detail, the list takes at most half of the height, and a quarter while the source has the focus.
func (h *Host) Split(size Size, heading []string, rows int) Split {
	belowRule := max(size.Height-len(heading)-1, 0)
	if size.Width >= besideWidth {
		listWidth := min(size.Width*listPercent/100, widestList)
		return Split{
			List:    Size{listWidth, belowRule},
			Detail:  Size{size.Width - listWidth - draw.Gutter, belowRule},
			heading: heading,
			beside:  true,
		}
	}
	share := belowRule / 2
	if h.SourceFocused {
		share = belowRule / 4
	}
	listHeight := min(rows, max(share, shortestList))
	return Split{List: Size{size.Width, listHeight}, Detail: Size{size.Width, belowRule - listHeight}, heading: heading}
}

// Sections puts the parts together. The list's title is shown only where the list has a rule of its own.
func (s Split) Sections(list draw.Section, detail ...draw.Section) []draw.Section {
	if !s.beside {
		top := draw.Section{Aside: list.Aside, Lines: slices.Concat(s.heading, list.Lines)}
		return append([]draw.Section{top}, detail...)
	}
	list.Width = s.List.Width
	list.Beside = detail
	return []draw.Section{{Lines: s.heading}, list}
}

// ListRow is the line of the list that was clicked. It is negative for a click above the list or beside it.
func (s Split) ListRow(click Clicked) int {
	switch {
	case !s.beside:
		return click.Row - len(s.heading)
	case click.Column >= s.List.Width:
		return -1
	}
	return click.Row - len(s.heading) - 1
}
