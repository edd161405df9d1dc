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
	v.marked = -1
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
	return pane.Background(v.host, onFile(path, func(ctx context.Context, f file) (int64, error) {
		return f.scan(ctx, 0, false, findFailure)
	}), func(found int64, err error) tea.Cmd {
		if err == nil && found >= 0 && v.path == path && v.following {
			v.goTo(found)
		}
		return nil
	})
}

// jump starts from the marked line if it is in view, and goes round the end of the log.
func (v *View) jump(label, miss string, backwards bool, find finder) tea.Cmd {
	if len(v.rows) == 0 {
		v.host.Say(miss)
		return nil
	}
	path, from := v.path, v.rows[0].offset
	onMark := slices.ContainsFunc(v.rows, func(r row) bool { return r.offset == v.marked })
	if onMark {
		from = v.marked
	}
	return pane.Work(v.host, label, onFile(path, func(ctx context.Context, f file) (int64, error) {
		if onMark && !backwards {
			from += int64(len(f.lineAt(from)))
		}
		return f.scanRound(ctx, from, backwards, find)
	}), func(found int64) tea.Cmd {
		if found < 0 {
			v.host.Say(miss)
		} else if v.path == path {
			v.goTo(found)
		}
		return nil
	})
}

func (f file) scanRound(ctx context.Context, from int64, backwards bool, find finder) (int64, error) {
	found, err := f.scan(ctx, from, backwards, find)
	switch {
	case found >= 0 || err != nil:
		return found, err
	case backwards:
		return f.scan(ctx, f.size, true, find)
	}
	f.size = min(from+piece, f.size)
	return f.scan(ctx, 0, false, find)
}

func (v *View) goTo(offset int64) {
	v.reread(func(l layout) {
		v.marked, v.following = l.startOf(offset), false
		v.top = l.back(position{offset: v.marked}, v.size.Height/4)
	})
	v.column = v.columnOfMatch()
}

// columnOfMatch is how far to scroll sideways for the marked line's match to be in view.
func (v *View) columnOfMatch() int {
	marked, query := slices.IndexFunc(v.rows, func(r row) bool { return r.offset == v.marked }), v.pattern()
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

// The most that is read of a failure: a stack trace, not a log.
const failureBytes = 1 << 20

// Failure returns a job that reads the text from the marked line on, or else the log's first failure.
func (v *View) Failure() pane.Func[[]byte] {
	path, start := v.path, v.marked
	return onFile(path, func(ctx context.Context, f file) (_ []byte, err error) {
		if f.size <= failureBytes && start < 0 {
			return f.read(0, f.size), nil
		}
		if start < 0 {
			if start, err = f.scan(ctx, 0, false, findFailure); start < 0 {
				start = f.size - failureBytes
			}
		}
		// A verbose runner prints a test's messages before its verdict.
		start = layout{file: f}.back(position{offset: f.startOf(start)}, 10).offset
		return f.read(start, start+failureBytes), err
	})
}
