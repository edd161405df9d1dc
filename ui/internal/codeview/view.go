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

	source  source
	problem string
	marks   map[string]map[int]bool // by file, then by line
	finder  pane.Finder
	// height is the lines that were drawn last.
	height int

	loading, highlighting pane.Latest
}

// page is a place, and where the user is in its file.
type page struct {
	place Place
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

// Show moves to a place, and forgets the user's jumps. If the view was last asked for the same place, the user stays
// wherever they have walked to.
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
	v.problem = ""
	return v.Reload()
}

// Back implements pane.Source.
func (v *View) Back() (tea.Cmd, bool) {
	if len(v.trail) == 0 {
		return nil, false
	}
	last := v.trail[len(v.trail)-1]
	v.trail = v.trail[:len(v.trail)-1]
	return v.turnTo(last), true
}

// Cursor is the line that the cursor is on. Until the user moves it, that is the place that was shown.
func (v *View) Cursor() Place {
	here := v.place
	if line := v.cursorIndex() + 1; v.isLoaded() && line != here.Line {
		here.Line = line
		here.Symbol = ""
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
	place := v.place
	known := v.source
	read := func(ctx context.Context, d *model.Drill) (source, error) { return load(ctx, d, place, known) }
	return pane.Replace(v.host, &v.loading, read, func(loaded source, err error) tea.Cmd {
		v.problem = ""
		if err != nil {
			v.problem = pane.Sentence(err.Error())
		}
		if loaded.id == v.source.id && loaded.modified.Equal(v.source.modified) {
			return nil
		}
		v.source = loaded
		return v.highlightTheRest()
	})
}

func (v *View) highlightTheRest() tea.Cmd {
	v.highlighting.Cancel()
	partial := v.source
	if partial.plain == nil {
		return nil
	}
	highlight := func(ctx context.Context, _ *model.Drill) ([]Line, error) {
		return Highlight(ctx, partial.id.version.File, partial.plain), nil
	}
	return pane.Replace(v.host, &v.highlighting, highlight, func(lines []Line, _ error) tea.Cmd {
		v.source.lines = lines
		v.source.plain = nil
		return nil
	})
}

// isLoaded reports whether the source is that of the page.
func (v *View) isLoaded() bool { return v.source.id == v.place.fileID() && len(v.source.lines) > 0 }

func (v *View) cursorIndex() int { return max(min(v.cursor, len(v.source.lines)-1), 0) }
