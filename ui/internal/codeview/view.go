package codeview

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	largestHighlighted = 4 << 20
	largestShown       = 64 << 20
	// nearLines on each side of the mark are highlighted first; the rest of a long file follows.
	nearLines = 80
)

// Place is a line of a file.
type Place struct {
	// File is as shown; Path is where it is read, and "" when it is not on this machine.
	File, Path string
	Line       int
	Symbol     string
}

// String is file:line.
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// source is a file as it was read.
type source struct {
	path    string
	written time.Time
	lines   []Line
	// plain is set while only a part is highlighted.
	plain []Line
}

// View shows one place at a time.
type View struct {
	host    *pane.Host
	place   Place
	source  source
	problem string
	history string
	// offset is how far the user has scrolled from the mark.
	offset          int
	loading, asking pane.Latest
}

// New returns an empty view.
func New(host *pane.Host) *View { return &View{host: host} }

// Place is what the view shows.
func (v *View) Place() Place { return v.place }

// Show moves to a place.
func (v *View) Show(place Place) tea.Cmd {
	sameFile := place.Path == v.place.Path
	v.place, v.offset = place, 0
	if sameFile && place.Path != "" {
		return v.Reload()
	}
	v.history = ""
	lastChange := func(ctx context.Context, d *model.Drill) (model.FileHistory, error) {
		return d.History(ctx, place.File)
	}
	return tea.Batch(v.Reload(), pane.Replace(v.host, &v.asking, lastChange, func(history model.FileHistory, _ error) tea.Cmd {
		if history.Commit != "" {
			v.history = "changed " + phrase.Ago(time.Since(history.When)) + ", " + history.Commit
		}
		return nil
	}))
}

// Reload reads the file again if it has changed.
func (v *View) Reload() tea.Cmd {
	place, known := v.place, v.source
	read := func(ctx context.Context, _ *model.Drill) (source, error) { return load(ctx, place, known) }
	return pane.Replace(v.host, &v.loading, read, func(loaded source, err error) tea.Cmd {
		if v.source, v.problem = loaded, ""; err != nil {
			v.problem = pane.Sentence(err.Error())
		}
		if loaded.plain == nil {
			return nil
		}
		whole := func(ctx context.Context, _ *model.Drill) ([]Line, error) {
			return Highlight(ctx, loaded.path, loaded.plain), nil
		}
		return pane.Replace(v.host, &v.loading, whole, func(lines []Line, _ error) tea.Cmd {
			v.source.lines, v.source.plain = lines, nil
			return nil
		})
	})
}

func load(ctx context.Context, place Place, known source) (source, error) {
	info, err := os.Stat(place.Path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return source{}, errors.New("this file is not on this machine")
	case info.Size() > largestShown:
		return source{}, errors.New("this file is over 64 MiB; open it in the editor")
	case known.path == place.Path && known.written.Equal(info.ModTime()) && known.plain == nil:
		return known, nil
	}
	text, err := textfile.Read(place.Path)
	if err != nil {
		return source{}, err
	}
	loaded := source{path: place.Path, written: info.ModTime(), lines: Plain(strings.Split(strings.TrimSuffix(text, "\n"), "\n"))}
	if info.Size() > largestHighlighted {
		return loaded, nil
	}
	mark := min(max(place.Line, 0), len(loaded.lines)) // a trace can name any number
	to := min(mark+nearLines, len(loaded.lines))
	from := max(to-2*nearLines, 0)
	if from > 0 || to < len(loaded.lines) {
		loaded.plain = slices.Clone(loaded.lines)
	}
	copy(loaded.lines[from:], Highlight(ctx, place.Path, loaded.lines[from:to]))
	return loaded, nil
}

// EditedSince reports whether the file in view was written after that time.
func (v *View) EditedSince(when time.Time) bool { return v.source.written.After(when) }

// Scroll moves the window away from the mark.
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
	theme, source := v.host.Theme, v.source.lines
	var lines []string
	if v.place.Line > len(source) {
		lines = draw.Wrap(theme.Warn, fmt.Sprintf("The file has only %s; it may have changed since.", phrase.Count(len(source), "line")), width)
	}
	height -= len(lines)
	// The mark stays in the middle near the end of a file too, clear of a form that opens below it.
	last := max(len(source)-height, min(v.place.Line, len(source))-1-height/2)
	within := func(top int) int { return max(min(top, last), 0) }
	home := within(v.place.Line - 1 - height/2)
	top := within(home + v.offset)
	v.offset = top - home
	digits := len(fmt.Sprint(min(top+height, len(source))))
	for i := top; i < min(top+height, len(source)); i++ {
		number := fmt.Sprintf("%*d", digits, i+1)
		if i+1 == v.place.Line {
			mark := theme.Bad.With(theme.Strong).Paint(themes.Pointer + " " + number)
			lines = append(lines, theme.Marked.Paint(draw.Fit(mark+"  "+theme.Strong.Paint(source[i].Paint(theme)), width)))
		} else {
			lines = append(lines, "  "+theme.Muted.Paint(number)+"  "+source[i].Paint(theme))
		}
	}
	return lines
}
