package logview

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// position is a row of the screen: a line, and with wrapping one of its rows.
type position struct {
	offset int64
	row    int
}

func (p position) before(other position) bool {
	return p.offset < other.offset || p.offset == other.offset && p.row < other.row
}

// row is one row of the screen, with the log's own colours.
type row struct {
	position
	text string
}

// layout cuts a file into rows.
type layout struct {
	file
	// wrap is the width to wrap at, or 0.
	wrap int
}

// rowsAt returns the rows of the line at offset, and the offset of the next.
func (l layout) rowsAt(offset int64) (rows []string, next int64) {
	raw := l.lineAt(offset)
	if len(raw) == 0 { // the file was cut short meanwhile
		return []string{""}, l.size
	}
	text := termtext.ExpandTabs(termtext.Coloured(strings.TrimSuffix(string(raw), "\n")))
	if l.wrap <= 0 || len(text) <= l.wrap {
		return []string{text}, offset + int64(len(raw))
	}
	if !strings.Contains(text, "\x1b") {
		return strings.Split(ansi.Hardwrap(text, l.wrap, true), "\n"), offset + int64(len(raw))
	}
	// Cutting, unlike wrapping, gives each row the colours that are in force there.
	width := draw.Width(text)
	for from := 0; from == 0 || from < width; from += l.wrap {
		rows = append(rows, ansi.Cut(text, from, from+l.wrap))
	}
	return rows, offset + int64(len(raw))
}

// from returns up to count rows, starting at a position.
func (l layout) from(start position, count int) []row {
	var rows []row
	offset := start.offset
	skip := start.row // only the first line has rows above the window
	for offset < l.size && len(rows) < count {
		texts, next := l.rowsAt(offset)
		for i := min(skip, len(texts)-1); i < len(texts) && len(rows) < count; i++ {
			rows = append(rows, row{position{offset, i}, texts[i]})
		}
		offset = next
		skip = 0
	}
	return rows
}

// back returns the position count rows before another.
func (l layout) back(from position, count int) position {
	for count > from.row && from.offset > 0 {
		count -= from.row
		from.offset = l.startOf(from.offset - 1)
		from.row = 1
		if l.wrap > 0 {
			texts, _ := l.rowsAt(from.offset)
			from.row = len(texts)
		}
	}
	from.row = max(from.row-count, 0)
	return from
}

// last returns the top of the last full window.
func (l layout) last(height int) position { return l.back(position{offset: l.size}, height) }
