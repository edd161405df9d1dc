package diffview

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
)

// file is a changed file, made ready to draw.
type file struct {
	*diff.File
	hunks          []hunk
	added, removed int
	// numberWidth is how many digits its highest line number has.
	numberWidth int
}

type hunk struct {
	*diff.Hunk
	lines []*line
	pairs []diff.Pair
}

// line is a line of a hunk. Only its code changes after it is made, and only on the event loop.
type line struct {
	diff.Line
	// text is safe to show, and code is the same text as tokens.
	text string
	code codeview.Line
	// number is the line of the new file that this one is, or that took its place.
	number int
	// other is the line across from a changed one, or nil.
	other *line
}

func filesOf(changes []diff.File) []*file {
	const leastNumberWidth = 3
	files := make([]*file, len(changes))
	for i := range changes {
		f := &file{File: &changes[i], numberWidth: leastNumberWidth}
		f.added, f.removed = f.Counts()
		for j := range f.Hunks {
			h := hunkOf(&f.Hunks[j])
			highest := max(h.OldStart+h.OldLines, h.NewStart+h.NewLines)
			f.numberWidth = max(f.numberWidth, len(strconv.Itoa(highest)))
			f.hunks = append(f.hunks, h)
		}
		files[i] = f
	}
	return files
}

func hunkOf(change *diff.Hunk) hunk {
	h := hunk{Hunk: change, lines: make([]*line, len(change.Lines)), pairs: change.Pairs()}
	number := max(change.NewStart+change.NewLines-1, 1)
	for i, each := range slices.Backward(change.Lines) {
		if each.Op != diff.Remove {
			number = each.New
		}
		code := codeview.Plain([]string{each.Text})[0]
		h.lines[i] = &line{Line: each, text: code.Text(), code: code, number: number}
	}
	for _, pair := range h.pairs {
		if before, after := h.sides(pair); before != nil && after != nil && before != after {
			before.other = after
			before.number = after.number
			after.other = before
		}
	}
	return h
}

// sides returns the lines of a pair, with nil for an empty side.
func (h hunk) sides(pair diff.Pair) (before, after *line) {
	if pair.Old != diff.NoLine {
		before = h.lines[pair.Old]
	}
	if pair.New != diff.NoLine {
		after = h.lines[pair.New]
	}
	return before, after
}

// changedWords are the bytes of the text that differ from the line across from it. Indentation is not marked: its
// change is plain to see, and a block of marks would hide the words that changed.
func (l *line) changedWords() []diff.Span {
	var changed []diff.Span
	switch {
	case l.other == nil:
	case l.Op == diff.Remove:
		changed, _ = diff.ChangedWords(l.text, l.other.text)
	default:
		_, changed = diff.ChangedWords(l.other.text, l.text)
	}
	indent := len(l.text) - len(strings.TrimLeft(l.text, " "))
	if len(changed) > 0 && indent < len(l.text) {
		changed[0].From = max(changed[0].From, indent)
	}
	return changed
}

// highlighted runs off the event loop, and takes about a second for ten thousand lines. It reads the old side and the
// new side of a hunk separately, since a mix of the two is not valid code.
func highlighted(ctx context.Context, files []*file) map[*line]codeview.Line {
	codes := map[*line]codeview.Line{}
	for _, f := range files {
		for _, h := range f.hunks {
			for _, leftOut := range []diff.Op{diff.Add, diff.Remove} {
				side := slices.DeleteFunc(slices.Clone(h.lines), func(l *line) bool { return l.Op == leftOut })
				plain := make([]codeview.Line, len(side))
				for i, l := range side {
					plain[i] = codeview.Line{{Value: l.text}}
				}
				for i, code := range codeview.Highlight(ctx, f.Path, plain) {
					codes[side[i]] = code
				}
			}
		}
	}
	return codes
}
