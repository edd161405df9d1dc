package diffview

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	// twoColumnsWidth is the width from which the old and the new version are side by side.
	twoColumnsWidth = 136
	// signWidth is what lies between a line's number and its code: the margin's dot, the sign and a space.
	signWidth = 3
	// dividerWidth is what lies between two columns.
	dividerWidth = 1
	// narrowestCode keeps a view that has no size yet from breaking each line into single letters.
	narrowestCode = 8
)

type rowKind int

const (
	fileRow rowKind = iota
	gapRow
	hunkRow
	// codeRow has one cell, in right. A pairRow has two.
	codeRow
	pairRow
	noteRow
)

// row is one line on the screen.
type row struct {
	kind rowKind
	file *file
	// number is the line of the new file that the row is at.
	number      int
	left, right cell
	note        *Note
	// text is a hunk's function, or one line of a note.
	text string
	// continues says that the row holds more of what the row above holds.
	continues bool
}

// cell is as much of a line as fits in a column. It is empty if line is nil.
type cell struct {
	line *line
	part diff.Span
}

func (r row) place() Place { return Place{r.file.Path, r.number} }

// searchText gives a wrapped line whole to its first row, so that a match across a break is found.
func (r row) searchText() string {
	switch {
	case r.kind == fileRow:
		return r.file.Path
	case r.kind == noteRow:
		return r.text
	case r.continues:
		return ""
	}
	var texts []string
	for _, each := range []cell{r.left, r.right} {
		if each.line != nil {
			texts = append(texts, each.line.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// layOut makes the rows for the view's width. The cursor stays on its line, or else goes to the nearest.
func (v *View) layOut() {
	was, hadRows := v.rows.Selected()
	var rows []row
	for i, f := range v.files {
		if i > 0 {
			rows = append(rows, row{kind: gapRow, file: f})
		}
		rows = append(rows, v.withNotes(v.rowsOf(f))...)
	}
	v.rows.SetRows(rows)
	if !hadRows {
		return
	}
	index := slices.IndexFunc(rows, was.isLike)
	if index < 0 {
		index = v.nearest(was.place())
	}
	if index >= 0 {
		v.rows.Keep(index)
	}
}

// isLike reports whether a row of another layout shows the same line or heading.
func (r row) isLike(other row) bool {
	shown := r.right.line
	if shown == nil {
		shown = r.left.line
	}
	if shown != nil {
		return other.left.line == shown || other.right.line == shown
	}
	return r.kind == other.kind && r.place() == other.place() && r.text == other.text
}

// nearest is the index of the first row at or after a place, or else of its file's last row. It is -1 for another file.
func (v *View) nearest(place Place) int {
	last := -1
	for i, r := range v.rows.Rows() {
		if r.kind == gapRow || r.kind == hunkRow || r.file.Path != place.File {
			continue
		}
		if r.number >= place.Line {
			return i
		}
		last = i
	}
	return last
}

// rowWidth is the room for a row, beside the list's pointer.
func (v *View) rowWidth() int { return v.size.Width - draw.PointerWidth }

// columnWidth is the room for one of two cells in a row.
func (v *View) columnWidth() int { return (v.rowWidth() - dividerWidth) / 2 }

// hasTwoColumns is false for a new or a deleted file, one of whose columns would be empty.
func (v *View) hasTwoColumns(f *file) bool {
	isWide := v.size.Width >= twoColumnsWidth
	return isWide != v.columnsSwitched && f.Status != diff.Added && f.Status != diff.Deleted
}

func (v *View) rowsOf(f *file) []row {
	rows := []row{{kind: fileRow, file: f}}
	for _, h := range f.hunks {
		if h.NewStart > 1 {
			rows = append(rows, row{kind: hunkRow, file: f, number: h.NewStart, text: h.Section})
		}
		if v.hasTwoColumns(f) {
			rows = v.appendPairs(rows, f, h)
		} else {
			rows = v.appendLines(rows, f, h)
		}
	}
	return rows
}

func (v *View) appendLines(rows []row, f *file, h hunk) []row {
	for _, l := range h.lines {
		for i, part := range wrap(l, v.rowWidth()-f.numberWidth-signWidth) {
			rows = append(rows, row{kind: codeRow, file: f, number: l.number, right: part, continues: i > 0})
		}
	}
	return rows
}

func (v *View) appendPairs(rows []row, f *file, h hunk) []row {
	width := v.columnWidth() - f.numberWidth - signWidth
	for _, pair := range h.pairs {
		before, after := h.sides(pair)
		number := h.lines[max(pair.Old, pair.New)].number
		left := wrap(before, width)
		right := wrap(after, width)
		for i := range max(len(left), len(right)) {
			r := row{kind: pairRow, file: f, number: number, continues: i > 0}
			if i < len(left) {
				r.left = left[i]
			}
			if i < len(right) {
				r.right = right[i]
			}
			rows = append(rows, r)
		}
	}
	return rows
}

// wrap breaks a line into cells, so that no part of a change lies beyond the edge. No line has no cells.
func wrap(l *line, width int) []cell {
	width = max(width, narrowestCode)
	switch {
	case l == nil:
		return nil
	case len(l.text) <= width:
		return []cell{{l, diff.Span{To: len(l.text)}}}
	}
	var cells []cell
	for from := 0; from < len(l.text); {
		to := from + firstPart(l.text[from:], width)
		cells = append(cells, cell{l, diff.Span{From: from, To: to}})
		from = to
	}
	return cells
}

// firstPart is how many bytes of a text go on one row. It ends at a space, unless that leaves most of the row empty.
func firstPart(text string, width int) int {
	end, used := 0, 0
	for end < len(text) {
		cluster, cells := ansi.FirstGraphemeCluster(text[end:], ansi.GraphemeWidth)
		if used+cells > width && end > 0 {
			if space := strings.LastIndexByte(text[:end], ' '); space > end/2 {
				return space + 1
			}
			break
		}
		end += len(cluster)
		used += cells
	}
	return end
}

// withNotes puts the notes on a file among its rows.
func (v *View) withNotes(rows []row) []row {
	f := rows[0].file
	for i := len(v.notes) - 1; i >= 0; i-- { // each goes above the ones that are there already
		note := &v.notes[i]
		if note.File != f.Path {
			continue
		}
		above := lastRowAt(rows, note.Line)
		text := note.Text
		if above == 0 && note.Line > 0 {
			text = "Line " + strconv.Itoa(note.Line) + ": " + text
		}
		var inserted []row
		for j, part := range draw.Prose(text, max(v.rowWidth()-f.numberWidth-signWidth, narrowestCode)) {
			inserted = append(inserted, row{kind: noteRow, file: f, number: rows[above].number, note: note, text: part, continues: j > 0})
		}
		rows = slices.Insert(rows, above+1, inserted...)
	}
	return rows
}

// lastRowAt is the index of the last row of code at a line. With none it is 0, the row of the file's name.
func lastRowAt(rows []row, number int) int {
	for i, r := range slices.Backward(rows) {
		if r.number == number && (r.kind == codeRow || r.kind == pairRow) {
			return i
		}
	}
	return 0
}
