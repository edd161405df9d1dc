package ui

import (
	"image"

	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/ladder"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	minWidth  = 44
	minHeight = 14
	// Below either of these the ladder is a strip on top.
	sideBySideWidth  = 100
	sideBySideHeight = 18

	minLadderWidth = 34
	maxLadderWidth = 48
)

type arrangement int

const (
	sideBySide arrangement = iota
	stacked
	tabAlone
)

// layout is where the two boxes are, borders included. When they are stacked, they share one border.
type layout struct {
	arrangement arrangement
	ladder, tab image.Rectangle
}

func (r *root) tooSmall() bool { return r.width < minWidth || r.height < minHeight }

func (r *root) layout() layout {
	body := image.Rect(0, 1, r.width, r.height-1) // between the header and the footer
	if r.zoomed && r.host.TabFocused {
		return layout{arrangement: tabAlone, tab: body}
	}
	l := layout{arrangement: sideBySide, ladder: body, tab: body}
	if r.width < sideBySideWidth || r.height < sideBySideHeight {
		l.arrangement = stacked
		l.ladder.Max.Y = body.Min.Y + 1 + ladder.StripHeight(r.width-draw.Margin)
		l.tab.Min.Y = l.ladder.Max.Y
		return l
	}
	l.ladder.Max.X = min(max(r.width*3/10, minLadderWidth), maxLadderWidth)
	l.tab.Min.X = l.ladder.Max.X
	return l
}

// tabSize is the room inside the tab's box.
func (l layout) tabSize() pane.Size {
	size := sizeInside(l.tab)
	if l.arrangement == tabAlone {
		size.Width = l.tab.Dx() // the box has no sides
	}
	return size
}

func sizeInside(box image.Rectangle) pane.Size {
	return pane.Size{Width: box.Dx() - draw.Margin, Height: box.Dy() - 2}
}
