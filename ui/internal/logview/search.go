package logview

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Highlight sets the text to search for, and forgets the last match. An empty text clears the search.
func (v *View) Highlight(query string) {
	v.query = query
	v.marked = noMark
}

// Next goes to the next or the previous match. The first search starts at the top of the window.
func (v *View) Next(backwards bool) tea.Cmd {
	if v.query == "" {
		return nil
	}
	return v.jump("Searching the log", "No line has “"+v.query+"”.", backwards, textFinder(v.query))
}

// NextFailure goes to the next line that announces a failure.
func (v *View) NextFailure() tea.Cmd {
	return v.jump("Looking for a failure", "No line announces a failure.", false, findFailure)
}

// RevealFailure brings the first failure into view, if there is one and the user has not moved meanwhile.
func (v *View) RevealFailure() tea.Cmd {
	path := v.path
	search := onFile(path, func(ctx context.Context, f file) (int64, error) {
		return f.scan(ctx, 0, false, findFailure)
	})
	return pane.Background(v.host, search, func(found int64, err error) tea.Cmd {
		if err == nil && found >= 0 && v.path == path && v.following {
			v.GoTo(found)
		}
		return nil
	})
}

// jump starts from the marked line if it is in view, and goes round the end of the log.
func (v *View) jump(label, notFound string, backwards bool, find finder) tea.Cmd {
	if len(v.rows) == 0 {
		v.host.Say(notFound)
		return nil
	}
	path := v.path
	from := v.rows[0].offset
	onMark := slices.ContainsFunc(v.rows, func(r row) bool { return r.offset == v.marked })
	if onMark {
		from = v.marked
	}
	search := onFile(path, func(ctx context.Context, f file) (int64, error) {
		if onMark && !backwards {
			from += int64(len(f.lineAt(from)))
		}
		return f.scanRound(ctx, from, backwards, find)
	})
	return pane.Work(v.host, label, search, func(found int64) tea.Cmd {
		if found < 0 {
			v.host.Say(notFound)
		} else if v.path == path {
			v.GoTo(found)
		}
		return nil
	})
}

// scanRound is scan that starts again at the other end of the log if it finds nothing.
func (f file) scanRound(ctx context.Context, from int64, backwards bool, find finder) (int64, error) {
	found, err := f.scan(ctx, from, backwards, find)
	switch {
	case found >= 0 || err != nil:
		return found, err
	case backwards:
		return f.scan(ctx, f.size, true, find)
	}
	f.size = min(from+pieceBytes, f.size)
	return f.scan(ctx, 0, false, find)
}

// GoTo marks the line at an offset, and brings it into view.
func (v *View) GoTo(offset int64) {
	v.reread(func(l layout) {
		v.marked = l.startOf(offset)
		v.following = false
		v.top = l.back(position{offset: v.marked}, v.size.Height/4)
	})
	v.column = v.columnOfMatch()
}

// columnOfMatch is how far to scroll sideways for the marked line's match to be in view.
func (v *View) columnOfMatch() int {
	marked := slices.IndexFunc(v.rows, func(r row) bool { return r.offset == v.marked })
	query := v.pattern()
	if marked < 0 || query == nil {
		return 0
	}
	text := termtext.Strip(v.rows[marked].text)
	match := query.FindStringIndex(text)
	if match == nil || draw.Width(text[:match[1]]) < v.size.Width-gutter {
		return 0
	}
	return max(draw.Width(text[:match[0]])-v.size.Width/4, 0)
}

const (
	// failureBytes is the most that is read of a failure. It is enough for a stack trace.
	failureBytes = 1 << 20
	// linesBeforeFailure are read too, since a verbose runner prints a test's messages before its result.
	linesBeforeFailure = 10
)

// Failure returns work that reads the text from the marked line on. With no mark, it reads a short log whole, and a
// long one from its first failure, or else its end.
func (v *View) Failure() pane.Func[[]byte] {
	marked := v.marked
	return onFile(v.path, func(ctx context.Context, f file) ([]byte, error) {
		start := marked
		if marked == noMark {
			if f.size <= failureBytes {
				return f.read(0, f.size), nil
			}
			var err error
			start, err = f.scan(ctx, 0, false, findFailure)
			if err != nil {
				return nil, err
			}
		}
		if start < 0 {
			start = f.size - failureBytes
		}
		start = layout{file: f}.back(position{offset: f.startOf(start)}, linesBeforeFailure).offset
		return f.read(start, start+failureBytes), nil
	})
}
