package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
)

type rowKind int

const (
	fileRow rowKind = iota
	hunkRow
	lineRow
	gapRow
)

// row is one line of the diff as it is shown.
type row struct {
	// index is the row's position among all the rows.
	index int
	kind  rowKind
	file  *diff.File
	// number is the line of the new file that the row is at or next to. A blocker goes there.
	number int
	line   diff.Line
	code   codeview.Line
	// function is the one that a hunk lies in.
	function string
}

func (r row) place() string { return fmt.Sprintf("%s:%d", r.file.Path, r.number) }

// markAt is the index of the mark on the row's line, or -1.
func markAt(marks []model.Mark, r row) int {
	return slices.IndexFunc(marks, func(mark model.Mark) bool { return mark.File == r.file.Path && mark.Line == r.number })
}

// codeFunc turns the lines of a hunk into code to draw.
type codeFunc func(path string, lines []diff.Line) []codeview.Line

func rowsOf(files []diff.File, codeOf codeFunc) []row {
	var rows []row
	add := func(r row) {
		r.index = len(rows)
		rows = append(rows, r)
	}
	for i := range files {
		file := &files[i]
		if i > 0 {
			add(row{kind: gapRow, file: file, number: 1})
		}
		add(row{kind: fileRow, file: file, number: 1})
		for _, hunk := range file.Hunks {
			number := max(hunk.NewStart, 1)
			if number > 1 {
				add(row{kind: hunkRow, file: file, number: number, function: hunk.Section})
			}
			code := codeOf(file.Path, hunk.Lines)
			for j, line := range hunk.Lines {
				number = max(number, line.New)
				add(row{kind: lineRow, file: file, number: number, line: line, code: code[j]})
			}
		}
	}
	return rows
}

func plainCode(_ string, lines []diff.Line) []codeview.Line {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return codeview.Plain(texts)
}

// highlightedCode takes about a second for ten thousand lines. It highlights the old side and the new side of a hunk
// separately, since a mix of the two is not valid code.
func highlightedCode(ctx context.Context) codeFunc {
	return func(path string, lines []diff.Line) []codeview.Line {
		plain := plainCode(path, lines)
		code := slices.Clone(plain)
		for _, leftOut := range []diff.Op{diff.Add, diff.Remove} {
			var indexes []int
			var side []codeview.Line
			for i, line := range lines {
				if line.Op != leftOut {
					indexes = append(indexes, i)
					side = append(side, plain[i])
				}
			}
			for i, line := range codeview.Highlight(ctx, path, side) {
				code[indexes[i]] = line
			}
		}
		return code
	}
}
