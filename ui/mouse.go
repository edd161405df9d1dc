package ui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	wheelRows = 3
	// titleColumn is where the title begins in a box's top border.
	titleColumn = 3
)

// mouse lets a click focus and select, and the wheel scroll what it is over.
func (r *root) mouse(msg tea.MouseMsg) tea.Cmd {
	if !r.loaded || r.problem != nil || r.tooSmall() {
		return nil
	}
	mouse := msg.Mouse()
	at := image.Pt(mouse.X, mouse.Y)
	switch mouse.Button {
	case tea.MouseWheelUp:
		return r.wheel(at, action.Up, tea.KeyUp)
	case tea.MouseWheelDown:
		return r.wheel(at, action.Down, tea.KeyDown)
	}
	if _, clicked := msg.(tea.MouseClickMsg); clicked && !r.host.Asking() {
		return r.click(at)
	}
	return nil
}

// wheel is a motion for a pane, and an arrow key for a dialog.
func (r *root) wheel(at image.Point, motion action.ID, arrow rune) tea.Cmd {
	if r.host.Asking() {
		return r.host.Answer(tea.KeyPressMsg{Code: arrow})
	}
	if source, area := r.sourceArea(); at.In(area) {
		return source.Wheel(wheelRows * motion.Step(0))
	}
	target := r.tabInView()
	if at.In(r.layout().ladder) {
		target = r.ladder
	}
	var cmds []tea.Cmd
	for range wheelRows {
		cmds = append(cmds, target.Do(motion))
	}
	return tea.Batch(cmds...)
}

func (r *root) click(at image.Point) tea.Cmd {
	l := r.layout()
	source, area := r.sourceArea()
	switch {
	case at.In(area):
		r.host.FocusSource()
		return source.Click(at.Y - area.Min.Y)
	case at.In(l.ladder):
		r.host.FocusLadder()
		inBox := at.Sub(l.ladder.Min)
		gate := inBox.Y - 1
		if l.arrangement == stacked {
			gate = r.ladder.GateInStrip(inBox.X-draw.Margin/2, inBox.Y-1, r.width-draw.Margin)
		}
		return r.ladder.Update(pane.Clicked{Row: gate})
	case at.In(l.tab):
		r.host.Show(r.host.Tab)
		inBox := at.Sub(l.tab.Min)
		if inBox.Y > 0 {
			return r.tabInView().Update(pane.Clicked{Row: inBox.Y - 1, Column: inBox.X - draw.Margin/2})
		}
		r.clickTabBar(inBox.X-titleColumn, l.tab.Dx())
	}
	return nil
}

// sourceArea is the source in view and where its lines are on the screen. Without one, the area is empty.
func (r *root) sourceArea() (pane.Source, image.Rectangle) {
	source := pane.SourceOf(r.tabInView())
	if source == nil {
		return nil, image.Rectangle{}
	}
	l := r.layout()
	return source, r.tabBox(l).LastLines(l.tab.Dx(), l.tab.Dy()).Add(l.tab.Min)
}

func (r *root) clickTabBar(column, width int) {
	end := 0
	for i, label := range r.tabLabels(width) {
		end += draw.Width(label + tabGap)
		if column < end {
			r.host.Show(r.tabs[i].scope)
			return
		}
	}
}
