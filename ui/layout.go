package ui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/ladder"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	leastWidth, leastHeight = 44, 14
	// Below either of these the ladder is a strip on top.
	wideWidth, wideHeight = 100, 18
	widestDialog          = 96
	wheelStep             = 3
)

type arrangement int

const (
	sideBySide arrangement = iota
	stacked
	alone
)

// layout is where the two boxes are, borders included. Stacked, they share one.
type layout struct {
	arrangement
	ladder, tab image.Rectangle
}

func (r *root) tooSmall() bool { return r.width < leastWidth || r.height < leastHeight }

func (r *root) layout() layout {
	body := image.Rect(0, 1, r.width, r.height-1)
	l := layout{ladder: body, tab: body}
	switch {
	case r.zoomed && r.host.TabFocused:
		l.arrangement, l.ladder = alone, image.Rectangle{}
	case r.width < wideWidth || r.height < wideHeight:
		l.arrangement = stacked
		l.ladder.Max.Y = body.Min.Y + 1 + ladder.StripHeight(r.width-draw.Margin)
		l.tab.Min.Y = l.ladder.Max.Y
	default:
		l.ladder.Max.X = min(max(r.width*3/10, 34), 48)
		l.tab.Min.X = l.ladder.Max.X
	}
	return l
}

// inside is the room that the tab has.
func (l layout) inside() pane.Size {
	if l.arrangement == alone {
		return pane.Size{Width: l.tab.Dx(), Height: l.tab.Dy() - 2}
	}
	return pane.Size{Width: l.tab.Dx() - draw.Margin, Height: l.tab.Dy() - 2}
}

// point handles the mouse: a click focuses and selects, and the wheel scrolls what it is over.
func (r *root) point(msg tea.MouseMsg) tea.Cmd {
	if !r.feed.loaded || r.feed.problem != nil || r.tooSmall() {
		return nil
	}
	l, mouse := r.layout(), msg.Mouse()
	if r.host.Dialog() != nil {
		if arrow, wheel := map[tea.MouseButton]rune{tea.MouseWheelUp: tea.KeyUp, tea.MouseWheelDown: tea.KeyDown}[mouse.Button]; wheel {
			return r.host.Answer(tea.KeyPressMsg{Code: arrow})
		}
		return nil
	}
	at := image.Pt(mouse.X, mouse.Y)
	target, box := r.tabOf(r.host.Tab), l.tab
	if at.In(l.ladder) {
		target, box = r.ladder, l.ladder
	}
	if motion, wheel := map[tea.MouseButton]action.ID{tea.MouseWheelUp: action.Up, tea.MouseWheelDown: action.Down}[mouse.Button]; wheel {
		var cmds []tea.Cmd
		for range wheelStep {
			cmds = append(cmds, target.Do(motion))
		}
		return tea.Batch(cmds...)
	}
	if _, click := msg.(tea.MouseClickMsg); !click || !at.In(box) {
		return nil
	}
	r.host.TabFocused = at.In(l.tab)
	switch at = at.Sub(box.Min); {
	case r.host.TabFocused && at.Y == 0:
		r.clickTabBar(at.X-3, l.tab.Dx())
	case r.host.TabFocused || l.arrangement == sideBySide:
		return target.Update(pane.Clicked{Row: at.Y - 1})
	default:
		return target.Update(pane.Clicked{Row: r.ladder.InStrip(at.X-draw.Margin/2, at.Y-1, r.width-draw.Margin)})
	}
	return nil
}

func (r *root) clickTabBar(column, width int) {
	for i, label := range r.tabLabels(width) {
		if column -= draw.Width(label + tabGap); column < 0 {
			r.host.Show(r.tabs[i].scope)
			return
		}
	}
}
