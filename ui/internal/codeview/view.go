package codeview

import (
	"context"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Place is a line of a file.
type Place struct {
	// File is the name that is shown.
	File string
	// Path is where the file is read. It is "" if the file is not on this machine.
	Path   string
	Line   int
	Symbol string
}

// String is file:line.
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// View shows one place at a time.
type View struct {
	host    *pane.Host
	place   Place
	source  source
	problem string
	history string
	// offset is how far the user has scrolled from the marked line.
	offset int

	loading, loadingHistory pane.Latest
}

// New returns an empty view.
func New(host *pane.Host) *View { return &View{host: host} }

// Show moves to a place.
func (v *View) Show(place Place) tea.Cmd {
	sameFile := place.Path == v.place.Path
	v.place = place
	v.offset = 0
	if sameFile && place.Path != "" {
		return v.Reload()
	}
	return tea.Batch(v.Reload(), v.loadHistory())
}

func (v *View) loadHistory() tea.Cmd {
	v.history = ""
	file := v.place.File
	lastChange := func(ctx context.Context, d *model.Drill) (model.FileHistory, error) { return d.History(ctx, file) }
	return pane.Replace(v.host, &v.loadingHistory, lastChange, func(history model.FileHistory, _ error) tea.Cmd {
		if history.Commit != "" {
			v.history = "changed " + phrase.Ago(time.Since(history.When)) + ", " + history.Commit
		}
		return nil
	})
}

// Reload reads the file again if it has changed.
func (v *View) Reload() tea.Cmd {
	place := v.place
	known := v.source
	read := func(ctx context.Context, _ *model.Drill) (source, error) { return load(ctx, place, known) }
	return pane.Replace(v.host, &v.loading, read, func(loaded source, err error) tea.Cmd {
		v.source = loaded
		v.problem = ""
		if err != nil {
			v.problem = pane.Sentence(err.Error())
		}
		return v.highlightTheRest()
	})
}

func (v *View) highlightTheRest() tea.Cmd {
	partial := v.source
	if partial.plain == nil {
		return nil
	}
	highlight := func(ctx context.Context, _ *model.Drill) ([]Line, error) {
		return Highlight(ctx, partial.path, partial.plain), nil
	}
	return pane.Replace(v.host, &v.loading, highlight, func(lines []Line, _ error) tea.Cmd {
		v.source.lines = lines
		v.source.plain = nil
		return nil
	})
}

// EditedSince reports whether the file in view was written after that time.
func (v *View) EditedSince(when time.Time) bool { return v.source.modified.After(when) }

// Scroll moves the window away from the marked line.
func (v *View) Scroll(by int) { v.offset += by }

// Section draws the source under a rule that names it.
func (v *View) Section(width, height int) draw.Section {
	theme := v.host.Theme
	symbol := termtext.Line(v.place.Symbol)
	section := draw.Section{
		Title: draw.Dotted(theme.Strong.Paint(draw.CutLeft(termtext.Line(v.place.File), max(width-draw.Width(symbol)-5, width/2))), symbol),
		Aside: theme.Muted.Paint(v.history),
	}
	if v.problem != "" {
		section.Lines = draw.Wrap(theme.Muted, v.problem, width)
	} else if v.source.path == v.place.Path {
		section.Lines = v.lines(width, height)
	}
	return section
}

func (v *View) lines(width, height int) []string {
	count := len(v.source.lines)
	var lines []string
	if v.place.Line > count {
		warning := fmt.Sprintf("The file has only %s; it may have changed since.", phrase.Count(count, "line"))
		lines = draw.Wrap(v.host.Theme.Warn, warning, width)
	}
	height -= len(lines)
	from := v.firstLine(height)
	to := min(from+height, count)
	digits := len(fmt.Sprint(to))
	for i := from; i < to; i++ {
		lines = append(lines, v.line(i, digits, width))
	}
	return lines
}

// firstLine is the index of the first line in view. It also takes back any scrolling past the ends of the file.
func (v *View) firstLine(height int) int {
	count := len(v.source.lines)
	// The marked line is in the middle even near the end of the file, so that a form below does not cover it.
	centred := min(v.place.Line, count) - 1 - height/2
	last := max(count-height, centred, 0)
	home := max(centred, 0)
	if v.place.Line > count {
		home = last
	}
	first := max(min(home+v.offset, last), 0)
	v.offset = first - home
	return first
}

func (v *View) line(index, digits, width int) string {
	theme := v.host.Theme
	number := fmt.Sprintf("%*d", digits, index+1)
	code := v.source.lines[index].Paint(theme)
	if index+1 != v.place.Line {
		return "  " + theme.Muted.Paint(number) + "  " + code
	}
	mark := theme.Bad.With(theme.Strong).Paint(themes.Pointer + " " + number)
	return theme.Marked.Paint(draw.Fit(mark+"  "+theme.Strong.Paint(code), width))
}
