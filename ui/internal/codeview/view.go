// Package codeview shows highlighted source code around a marked line, and lets the user walk through it.
//
// A tab embeds a View, calls Show for its selected row and draws Section last. If it also implements pane.WithSource,
// the root gives the view the focus and its keys.
package codeview

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// View shows one place at a time.
type View struct {
	host *pane.Host
	page
	// trail has the pages that the user jumped away from, oldest first.
	trail []page
	// turns counts the changes of page.
	turns int

	source  source
	problem string
	blame   blame
	marks   map[string]map[int]bool // by file, then by line
	finder  pane.Finder
	// height is the room for lines when they were last drawn, and warningHeight is what a warning took above them.
	height, warningHeight int

	loading, studying pane.Latest
}

// page is the file of a place or the history of its line, and where the user is in that.
type page struct {
	place Place
	// history is nil for a file.
	history *history
	// cursor and top are indexes of lines. Drawing brings them back into the file.
	cursor, top int
	// centre asks for the cursor to be put in the middle when the page is next drawn.
	centre bool
	// column is how far the code is scrolled to the right.
	column int
}

func pageAt(place Place) page { return page{place: place, cursor: max(place.Line-1, 0), centre: true} }

// New returns an empty view.
func New(host *pane.Host) *View { return &View{host: host} }

// Show moves to a place, and forgets the user's jumps. If the place is the same as last time and the source has the
// focus, the user stays wherever they have walked to.
func (v *View) Show(place Place) tea.Cmd {
	if place == v.home() && v.host.SourceFocused {
		return v.Reload()
	}
	v.trail = nil
	return v.turnTo(pageAt(place))
}

// home is the place that the tab asked for.
func (v *View) home() Place {
	if len(v.trail) > 0 {
		return v.trail[0].place
	}
	return v.place
}

func (v *View) turnTo(next page) tea.Cmd {
	v.page = next
	v.turns++
	v.problem = ""
	return v.Reload()
}

// Cursor is the line that the cursor is on. Until the user moves it, that is the place that was shown.
func (v *View) Cursor() Place {
	if v.history != nil {
		return v.history.rows[v.cursorIndex()].place
	}
	here := v.place
	if line := v.cursorIndex() + 1; v.showsFile() && line != here.Line {
		here.Line = line
		here.Symbol = v.source.symbolAt(line)
	}
	return here
}

// Mark flags lines in the gutter: for each file of the repository, its line numbers. It replaces the marks from before.
func (v *View) Mark(lines map[string][]int) {
	v.marks = map[string]map[int]bool{}
	for file, numbers := range lines {
		v.marks[file] = map[int]bool{}
		for _, number := range numbers {
			v.marks[file][number] = true
		}
	}
}

// EditedSince reports whether the file in view was written after that time.
func (v *View) EditedSince(when time.Time) bool { return v.source.modified.After(when) }

// Reload reads the file again if it has changed.
func (v *View) Reload() tea.Cmd {
	if v.history != nil {
		v.loading.Cancel()
		return nil
	}
	place := v.place
	known := v.source
	read := func(ctx context.Context, d *model.Drill) (source, error) { return load(ctx, d, place, known) }
	return pane.Replace(v.host, &v.loading, read, func(loaded source, err error) tea.Cmd {
		v.problem = ""
		if err != nil {
			v.problem = pane.Sentence(err.Error())
		}
		if loaded.id == v.source.id && loaded.modified.Equal(v.source.modified) {
			return v.blameCursor()
		}
		v.source = loaded
		return tea.Batch(v.study(), v.blameCursor())
	})
}

// study does the slow part of reading a file, while its first lines are in view already.
func (v *View) study() tea.Cmd {
	loaded := v.source
	study := func(ctx context.Context, _ *model.Drill) (source, error) { return loaded.studied(ctx), nil }
	return pane.Replace(v.host, &v.studying, study, func(studied source, _ error) tea.Cmd {
		v.source = studied
		return nil
	})
}

// showsFile reports whether the page is a file, and that file has been read.
func (v *View) showsFile() bool {
	return v.history == nil && v.source.id == v.place.fileID() && len(v.source.lines) > 0
}

// length is the number of lines that the cursor can be on.
func (v *View) length() int {
	switch {
	case v.history != nil:
		return len(v.history.rows)
	case v.showsFile():
		return len(v.source.lines)
	}
	return 0
}

// lineAt is empty if there is no such line.
func (v *View) lineAt(index int) Line {
	switch {
	case index >= v.length():
		return nil
	case v.history != nil:
		return v.history.rows[index].text
	}
	return v.source.lines[index]
}

func (v *View) cursorIndex() int { return max(min(v.cursor, v.length()-1), 0) }
