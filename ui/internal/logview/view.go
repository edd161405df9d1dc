package logview

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const sideways = 20

// View shows one log. Every change to it reads the rows in view again, which is all the I/O that it does on the event loop.
type View struct {
	host *pane.Host
	path string
	size pane.Size

	top       position
	column    int
	following bool
	wrapping  bool
	query     string
	// marked is the offset of the line that the last search found, or -1.
	marked int64

	rows     []row
	length   int64
	topLine  int
	problem  error
	tally    tally
	tallying bool
	counting pane.Latest
}

// New returns a view with no log.
func New(host *pane.Host) *View { return &View{host: host} }

// Path is the log in view.
func (v *View) Path() string { return v.path }

// Following reports whether the view stays at the end as the log grows.
func (v *View) Following() bool { return v.following }

// Counts are the tests seen so far in a log that was opened as live.
func (v *View) Counts() runner.Counts { return v.tally.counts }

// Open shows a log at its end. Of a live one it also counts the tests.
func (v *View) Open(path string, live bool) tea.Cmd {
	v.counting.Cancel()
	*v = View{host: v.host, size: v.size, wrapping: v.wrapping, query: v.query, path: path, following: true, marked: -1}
	if live {
		v.tally.tests = runner.NewLogReader()
	}
	return v.Refresh()
}

// Resize keeps the top line where it is.
func (v *View) Resize(size pane.Size) {
	if size != v.size {
		v.size = size
		v.reread(nil)
	}
}

// Refresh takes in what was written since.
func (v *View) Refresh() tea.Cmd {
	v.reread(nil)
	if v.problem == nil && v.length < v.tally.read {
		// The log was cut short or replaced, so no position in it and no count is true.
		return v.Open(v.path, v.tally.tests != nil)
	}
	if v.tallying || v.problem != nil || v.tally.read >= v.length {
		return nil
	}
	v.tallying = true
	path, sofar := v.path, v.tally
	advance := onFile(path, func(ctx context.Context, f file) (tally, error) { return sofar.advance(ctx, f), nil })
	return pane.Replace(v.host, &v.counting, advance, func(further tally, err error) tea.Cmd {
		if v.tallying = false; err != nil {
			return nil
		}
		known := v.length
		v.tally = further
		v.reread(nil)
		// A log that keeps growing announces that itself; only a backlog needs another step now.
		if further.read-sofar.read < tallyStep && further.read >= known {
			return nil
		}
		return v.Refresh()
	})
}

// onFile returns a job that works on the log as it is when the job starts.
func onFile[T any](path string, work func(context.Context, file) (T, error)) pane.Func[T] {
	return func(ctx context.Context, _ *model.Drill) (result T, err error) {
		f, closer, err := open(path)
		if err != nil {
			return result, err
		}
		defer closer.Close()
		return work(ctx, f)
	}
}

// reread moves the window, if move is set, and reads its rows.
func (v *View) reread(move func(l layout)) {
	f, closer, err := open(v.path)
	if v.rows, v.problem = nil, err; err != nil {
		return
	}
	defer closer.Close()
	l := layout{file: f}
	if v.wrapping {
		l.wrap = v.size.Width - gutter
	}
	if move != nil {
		move(l)
	}
	if v.rows = nil; !v.following {
		v.rows = l.from(v.top, v.size.Height)
	}
	if len(v.rows) < v.size.Height {
		v.rows = l.from(l.last(v.size.Height), v.size.Height)
	}
	v.length, v.topLine = f.size, 0
	if len(v.rows) > 0 {
		v.topLine = v.tally.lineNumber(f, v.rows[0].offset)
		// A window that is too tall for now does not cost a held position.
		if v.following || move != nil {
			v.top = v.rows[0].position
		}
	}
}

// Do carries out a motion or a change of mode.
func (v *View) Do(id action.ID) {
	switch id {
	case action.Top:
		v.top, v.following = position{}, false
	case action.Bottom:
		v.following = true
	case action.Follow:
		v.following = !v.following
	case action.Wrap:
		v.wrapping, v.column, v.top.row = !v.wrapping, 0, 0
	case action.Left:
		v.column = max(v.column-sideways, 0)
	case action.Right:
		if slices.ContainsFunc(v.rows, func(r row) bool { return draw.Width(r.text) > v.column+v.size.Width-gutter }) {
			v.column += sideways
		}
	default:
		v.scroll(id.Step(v.size.Height))
		return
	}
	v.reread(nil)
}

func (v *View) scroll(by int) {
	if len(v.rows) == 0 || by == 0 {
		return
	}
	top := v.rows[0].position
	v.reread(func(l layout) {
		if by < 0 {
			v.top, v.following = l.back(top, -by), false
		} else if rows := l.from(top, by+1); len(rows) > 0 {
			v.top = rows[len(rows)-1].position
			v.following = !v.top.before(l.last(v.size.Height))
		}
	})
}
