package review

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
)

type rowKind int

const (
	fileRow rowKind = iota
	hunkRow
	lineRow
	gapRow
)

// row is one line of the diff as shown.
type row struct {
	kind rowKind
	file *diff.File
	// number is the line of the new file that the row is at or next to, which is where a blocker goes.
	number int
	line   diff.Line
	code   codeview.Line
	// section is the function that a hunk lies in.
	section string
}

// rowsOf lays a diff out. With highlight it takes about a second for ten thousand lines.
func rowsOf(ctx context.Context, files []diff.File, highlight bool) []row {
	var rows []row
	for i := range files {
		file := &files[i]
		if i > 0 {
			rows = append(rows, row{kind: gapRow, file: file, number: 1})
		}
		rows = append(rows, row{kind: fileRow, file: file, number: 1})
		for _, hunk := range file.Hunks {
			number := max(hunk.NewStart, 1)
			if number > 1 {
				rows = append(rows, row{kind: hunkRow, file: file, number: number, section: hunk.Section})
			}
			for n, code := range codeOf(ctx, file.Path, hunk.Lines, highlight) {
				number = max(number, hunk.Lines[n].New)
				rows = append(rows, row{kind: lineRow, file: file, number: number, line: hunk.Lines[n], code: code})
			}
		}
	}
	return rows
}

// codeOf highlights a hunk's old and new sides apart, since only those are valid code.
func codeOf(ctx context.Context, path string, lines []diff.Line, highlight bool) []codeview.Line {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	plain := codeview.Plain(texts)
	if !highlight {
		return plain
	}
	code := slices.Clone(plain)
	for _, hidden := range []diff.Op{diff.Add, diff.Remove} {
		var places []int
		var side []codeview.Line
		for i, line := range lines {
			if line.Op != hidden {
				places, side = append(places, i), append(side, plain[i])
			}
		}
		for n, line := range codeview.Highlight(ctx, path, side) {
			code[places[n]] = line
		}
	}
	return code
}
