package draw

import (
	"fmt"

	"github.com/drill-tui/drill-tui/themes"
)

// List is a cursor in a run of rows, and the window around it. Resizing keeps both.
type List struct {
	Cursor int
	top    int
}

// Move moves the cursor among count rows, and reports whether it moved.
func (l *List) Move(by, count int) bool {
	before := l.Cursor
	l.Cursor = max(min(l.Cursor+by, count-1), 0)
	return l.Cursor != before
}

// Window returns the rows to show, scrolling no more than the cursor needs.
func (l *List) Window(count, height int) (from, to int) {
	l.Move(0, count)
	height = max(height, 0)
	context := min(2, (height-1)/2)
	l.top = max(min(l.top, l.Cursor-context), l.Cursor+context-height+1)
	l.top = max(min(l.top, count-height), 0)
	return l.top, min(l.top+height, count)
}

// Pick moves the cursor to a row of the window, and reports whether there is such a row.
func (l *List) Pick(row, count int) bool {
	if row < 0 || l.top+row >= count {
		return false
	}
	l.Cursor = l.top + row
	return true
}

// Position is "3 of 12".
func (l *List) Position(count int) string {
	return fmt.Sprintf("%d of %d", min(l.Cursor+1, count), count)
}

// Look is how a list's rows are shown.
type Look struct {
	Theme   *themes.Theme
	Width   int
	Focused bool
}

// Rows marks the cursor among rows that begin at the given index. Each row may be two cells narrower than the list.
func (l *List) Rows(look Look, from int, rows []string) []string {
	for i, row := range rows {
		switch {
		case from+i != l.Cursor:
			rows[i] = "  " + row
		case look.Focused:
			rows[i] = look.Theme.Selected(Fit(look.Theme.Accent.Paint(themes.Pointer)+" "+row, look.Width))
		default:
			rows[i] = look.Theme.Accent.Paint(themes.Pointer) + " " + row
		}
	}
	return rows
}

// Render draws the window, asking only for the rows in it.
func (l *List) Render(look Look, count, height int, row func(index int) string) []string {
	from, to := l.Window(count, height)
	rows := make([]string, to-from)
	for i := range rows {
		rows[i] = row(from + i)
	}
	return l.Rows(look, from, rows)
}

// Scroll is a position in lines that have no cursor.
type Scroll struct{ Top int }

// Move scrolls; Window clamps the result.
func (s *Scroll) Move(by int) { s.Top = max(s.Top+by, 0) }

// Window returns the lines in view, and where they are, such as "40%", if some are not.
func (s *Scroll) Window(lines []string, height int) (shown []string, position string) {
	last := len(lines) - max(height, 0)
	if last <= 0 {
		s.Top = 0
		return lines, ""
	}
	s.Top = min(s.Top, last)
	end := s.Top + max(height, 0)
	return lines[s.Top:end], fmt.Sprintf("%d%%", 100*end/len(lines))
}

// Lead moves the cursor to a row and scrolls that to the top, so that what follows it is in view.
func (l *List) Lead(row int) { l.Cursor, l.top = row, row }
