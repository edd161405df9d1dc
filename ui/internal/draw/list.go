package draw

import (
	"fmt"

	"github.com/drill-tui/drill-tui/themes"
)

// PointerWidth is how much narrower than its list a row is.
const PointerWidth = 2

// List is rows with a cursor. It owns both, so the cursor can never point past the rows. Resizing keeps the cursor and
// the scroll position. The zero List is empty.
type List[T any] struct {
	rows   []T
	cursor int
	scroll Scroll
	// drawn is how many rows were on the screen last time.
	drawn int
}

// SetRows replaces the rows. The cursor keeps its index, or else goes to the last row.
func (l *List[T]) SetRows(rows []T) {
	l.rows = rows
	l.Select(l.cursor)
}

// Rows returns all the rows.
func (l *List[T]) Rows() []T { return l.rows }

// Len is the number of rows.
func (l *List[T]) Len() int { return len(l.rows) }

// Cursor is the index of the selected row, and 0 in an empty list.
func (l *List[T]) Cursor() int { return l.cursor }

// Selected returns the row at the cursor, and false if there are no rows.
func (l *List[T]) Selected() (row T, ok bool) {
	if len(l.rows) == 0 {
		return row, false
	}
	return l.rows[l.cursor], true
}

// Select moves the cursor to the row that is nearest to the index.
func (l *List[T]) Select(index int) { l.cursor = max(min(index, len(l.rows)-1), 0) }

// SelectAtTop also scrolls the row to the top, so that what follows it is in view.
func (l *List[T]) SelectAtTop(index int) {
	l.Select(index)
	l.scroll.Top = l.cursor
}

// Keep moves the cursor to where its row now is, and scrolls so that the row stays on the same line of the screen.
func (l *List[T]) Keep(index int) {
	l.scroll.Move(index - l.cursor)
	l.Select(index)
}

// Move moves the cursor by a number of rows, and reports whether it moved.
func (l *List[T]) Move(by int) bool {
	before := l.cursor
	l.Select(l.cursor + by)
	return l.cursor != before
}

// Click selects the row that was drawn on a line of the list, and reports whether there was one.
func (l *List[T]) Click(line int) bool {
	if line < 0 || line >= l.drawn {
		return false
	}
	l.Select(l.scroll.Top + line)
	return true
}

// Position is such as "3 of 12".
func (l *List[T]) Position() string {
	return fmt.Sprintf("%d of %d", min(l.cursor+1, len(l.rows)), len(l.rows))
}

// Look is how a list is drawn.
type Look struct {
	Theme         *themes.Theme
	Width, Height int
	Focused       bool
	// NoCursor is for a list whose pane has its cursor elsewhere.
	NoCursor bool
}

// InView returns the rows that View draws at that height.
func (l *List[T]) InView(height int) []T {
	from, to := l.scroll.Reveal(l.cursor, len(l.rows), height)
	return l.rows[from:to]
}

// View draws the rows in view and no others. The text of a row has PointerWidth less room than the list.
func (l *List[T]) View(look Look, text func(row T) string) []string {
	rows := l.InView(look.Height)
	l.drawn = len(rows)
	pointer := look.Theme.Accent.Paint(themes.Pointer) + " "
	lines := make([]string, len(rows))
	for i, row := range rows {
		switch {
		case l.scroll.Top+i != l.cursor, look.NoCursor:
			lines[i] = "  " + text(row)
		case look.Focused:
			lines[i] = look.Theme.Selected(Fit(pointer+text(row), look.Width))
		default:
			lines[i] = pointer + text(row)
		}
	}
	return lines
}
