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

const (
	// sidewaysStep is how many columns Left and Right scroll.
	sidewaysStep = 20
	// noMark is the offset of the marked line when there is none.
	noMark = -1
)

// View shows one log. After each change it reads the rows in view again. That is its only I/O on the event loop.
type View struct {
	host *pane.Host
	path string
	size pane.Size

	// What the user chose.
	top       position
	column    int
	following bool
	wrapping  bool
	query     string
	// marked is the offset of the line that the last search found.
	marked int64

	// What was read last.
	rows []row
	// length is the size of the file.
	length int64
	// topLine is the number of the first line in view, or 0 if that is not known yet.
	topLine int
	problem error

	tally     tally
	tallying  bool
	tallySlot pane.Latest
}

// New returns a view with no log.
func New(host *pane.Host) *View { return &View{host: host} }

// Following reports whether the view stays at the end as the log grows.
func (v *View) Following() bool { return v.following }

// Counts are the tests seen so far in a log that was opened with countTests.
func (v *View) Counts() runner.Counts { return v.tally.counts }

// Failing names the first of them that have failed.
func (v *View) Failing() []string { return v.tally.failing }

// Open shows a log at its end. With countTests it also counts the tests that the log reports.
func (v *View) Open(path string, countTests bool) tea.Cmd {
	v.tallySlot.Cancel()
	*v = View{host: v.host, size: v.size, wrapping: v.wrapping, query: v.query, path: path, following: true, marked: noMark}
	if countTests {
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

// Refresh takes in what was written since the last time.
func (v *View) Refresh() tea.Cmd {
	v.reread(nil)
	switch {
	case v.problem != nil:
		return nil
	case v.length < v.tally.bytesRead:
		// The log was cut short or replaced, so no position in it and no count is true.
		return v.Open(v.path, v.tally.tests != nil)
	case v.tallying || v.length == v.tally.bytesRead:
		return nil
	}
	return v.advanceTally()
}

func (v *View) advanceTally() tea.Cmd {
	v.tallying = true
	before := v.tally
	advance := onFile(v.path, func(ctx context.Context, f file) (tally, error) { return before.advance(ctx, f), nil })
	return pane.Replace(v.host, &v.tallySlot, advance, func(after tally, err error) tea.Cmd {
		v.tallying = false
		if err != nil {
			return nil
		}
		v.tally = after
		tookAFullStep := after.bytesRead-before.bytesRead >= tallyStep
		if tookAFullStep || after.bytesRead < v.length {
			return v.Refresh()
		}
		// If the log grows further, the root says so.
		v.reread(nil)
		return nil
	})
}

// onFile returns background work on the log, as it is when the work starts.
func onFile[T any](path string, read func(context.Context, file) (T, error)) pane.Func[T] {
	return func(ctx context.Context, _ *model.Drill) (result T, err error) {
		f, closer, err := open(path)
		if err != nil {
			return result, err
		}
		defer closer.Close()
		return read(ctx, f)
	}
}

// reread moves the window, if move is set, and reads its rows.
func (v *View) reread(move func(l layout)) {
	v.rows = nil
	f, closer, err := open(v.path)
	v.problem = err
	if err != nil {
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
	if !v.following {
		v.rows = l.from(v.top, v.size.Height)
	}
	if len(v.rows) < v.size.Height {
		v.rows = l.from(l.last(v.size.Height), v.size.Height)
	}
	v.length = f.size
	v.topLine = 0
	if len(v.rows) > 0 {
		v.topLine = v.tally.lineNumber(f, v.rows[0].offset)
		// A taller window may have to start further up. That is not remembered, so shrinking it returns to the same line.
		if v.following || move != nil {
			v.top = v.rows[0].position
		}
	}
}

// Do carries out a motion or a change of mode.
func (v *View) Do(id action.ID) {
	switch id {
	case action.Top:
		v.top = position{}
		v.following = false
	case action.Bottom:
		v.following = true
	case action.Follow:
		v.following = !v.following
	case action.Wrap:
		v.wrapping = !v.wrapping
		v.column = 0
		v.top.row = 0
	case action.Left:
		v.column = max(v.column-sidewaysStep, 0)
	case action.Right:
		if slices.ContainsFunc(v.rows, func(r row) bool { return draw.Width(r.text) > v.column+v.size.Width-gutter }) {
			v.column += sidewaysStep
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
			v.top = l.back(top, -by)
			v.following = false
		} else if rows := l.from(top, by+1); len(rows) > 0 {
			v.top = rows[len(rows)-1].position
			v.following = !v.top.before(l.last(v.size.Height))
		}
	})
}
