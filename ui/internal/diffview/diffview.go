// Package diffview is a read-only view of a diff, for any pane to embed. It has a cursor, syntax colours and marks on
// the changed words, and shows the two versions side by side where there is room. It paints only the rows in view.
//
// A pane calls Show with the files, hands over its motions to Do and its clicks to Click, and draws Lines.
package diffview

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Place is a line of a file as it is after the change. Line 0 is the file as a whole.
type Place struct {
	File string
	Line int
}

// String is file:line, or the file alone.
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Tone is what kind of news a Note is.
type Tone int

// The tones.
const (
	Warning Tone = iota
	Problem
	Settled
)

// Note is a remark that is shown under its line. If the diff lacks that line, it is shown under the file's name.
type Note struct {
	Place
	Tone Tone
	Text string
}

// View is a diff with a cursor.
type View struct {
	host  *pane.Host
	files []*file
	notes []Note
	// uncommitted has the files and the lines that get a dot.
	uncommitted map[Place]bool
	// columnsSwitched asks for one column in a wide view, and for two in a narrow one.
	columnsSwitched bool

	// size is the one that the rows were laid out for.
	size         pane.Size
	rows         draw.List[row]
	finder       pane.Finder
	highlighting pane.Latest
}

// New returns a view of no files.
func New(host *pane.Host) *View { return &View{host: host} }

// Show replaces the diff, and keeps the cursor as near to its place as it can. The syntax colours follow in the background.
func (v *View) Show(changes []diff.File) tea.Cmd {
	files := filesOf(changes)
	v.files = files
	v.layOut()
	highlight := func(ctx context.Context, _ *model.Drill) (map[*line]codeview.Line, error) {
		return highlighted(ctx, files), nil
	}
	return pane.Replace(v.host, &v.highlighting, highlight, func(codes map[*line]codeview.Line, _ error) tea.Cmd {
		for each, code := range codes {
			each.code = code
		}
		return nil
	})
}

// SetNotes replaces the notes.
func (v *View) SetNotes(notes []Note) {
	if !slices.Equal(notes, v.notes) {
		v.notes = notes
		v.layOut()
	}
}

// SetUncommitted says which files, and which of their lines, are not committed yet. They get a dot. In a file
// that has no committed line, the dot beside its name says it all.
func (v *View) SetUncommitted(files []string, lines map[string][]int) {
	v.uncommitted = map[Place]bool{}
	for _, path := range files {
		v.uncommitted[Place{File: path}] = true
	}
	for _, f := range v.files {
		if len(lines[f.Path]) == f.added {
			continue
		}
		for _, number := range lines[f.Path] {
			v.uncommitted[Place{f.Path, number}] = true
		}
	}
}

// Len is the number of rows, at the latest width.
func (v *View) Len() int { return v.rows.Len() }

// Counts returns how many lines the whole diff adds and removes.
func (v *View) Counts() (added, removed int) {
	for _, f := range v.files {
		added += f.added
		removed += f.removed
	}
	return added, removed
}

// SwitchColumns changes between one column and two.
func (v *View) SwitchColumns() {
	v.columnsSwitched = !v.columnsSwitched
	v.layOut()
}

// Selected returns the file and the line at the cursor. For a removed line that is the line that took its place. The
// file is nil in an empty diff.
func (v *View) Selected() (*diff.File, Place) {
	selected, ok := v.rows.Selected()
	if !ok {
		return nil, Place{}
	}
	return selected.file.File, selected.place()
}

// SelectedNote returns the note at the cursor, or nil.
func (v *View) SelectedNote() *Note {
	selected, _ := v.rows.Selected()
	return selected.note
}

// GoTo moves the cursor to the row that is nearest to a place, and reports whether the diff has that file.
func (v *View) GoTo(place Place) bool {
	index := v.nearest(place)
	switch {
	case index < 0:
		return false
	case place.Line == 0:
		v.rows.SelectAtTop(index)
	default:
		v.rows.Select(index)
	}
	return true
}

// Click moves the cursor to one of the lines that were drawn last.
func (v *View) Click(line int) { v.rows.Click(line) }

// Do carries out a motion, a search, NextFile or PreviousFile.
func (v *View) Do(id action.ID) tea.Cmd {
	switch id {
	case action.NextFile:
		v.goToFile(1)
	case action.PreviousFile:
		v.goToFile(-1)
	case action.Search, action.NextMatch, action.PreviousMatch:
		return v.finder.Do(v.host, id, v.searchable)
	default:
		v.rows.Move(id.Step(v.size.Height))
	}
	return nil
}

func (v *View) goToFile(direction int) {
	rows := v.rows.Rows()
	for i := v.rows.Cursor() + direction; i >= 0 && i < len(rows); i += direction {
		if rows[i].kind == fileRow {
			v.rows.SelectAtTop(i)
			return
		}
	}
	v.host.Say("There are no more files that way.")
}

func (v *View) searchable() pane.Searchable {
	rows := v.rows.Rows()
	return pane.Searchable{
		Count:   len(rows),
		Current: v.rows.Cursor(),
		Text:    func(i int) string { return rows[i].searchText() },
		GoTo: func(i int) tea.Cmd {
			v.rows.Select(i)
			return nil
		},
	}
}

// SetWidth lays the rows out for a width. Lines does so too.
func (v *View) SetWidth(width int) {
	if width != v.size.Width {
		v.size.Width = width
		v.layOut()
	}
}

// Lines draws the rows in view.
func (v *View) Lines(size pane.Size, focused bool) []string {
	v.SetWidth(size.Width)
	v.size.Height = size.Height
	selected, _ := v.rows.Selected()
	// The list's own highlight would hide the colours of the selected line, so the row marks its margin instead.
	look := draw.Look{Theme: v.host.Theme, Width: size.Width, Height: size.Height}
	return v.rows.View(look, func(r row) string { return v.paint(r, focused && r == selected) })
}

// Position is how far down the cursor is, such as "40%". It is "" while the whole diff is in view.
func (v *View) Position() string {
	if v.rows.Len() <= v.size.Height {
		return ""
	}
	return fmt.Sprintf("%d%%", 100*(v.rows.Cursor()+1)/v.rows.Len())
}
