package review

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/diffview"
)

// annotate puts what is known about single lines into the diff.
func (p *Pane) annotate() {
	var notes []diffview.Note
	for _, blocker := range p.openBlockers() {
		if note, hasPlace := p.noteOn(blocker); hasPlace {
			notes = append(notes, note)
		}
	}
	for _, mark := range p.draft().blockers {
		notes = append(notes, diffview.Note{Place: placeOf(mark), Tone: diffview.Problem, Text: mark.Text})
	}
	for _, mark := range p.sheet.OldTests {
		notes = append(notes, diffview.Note{Place: placeOf(mark), Text: mark.Text})
	}
	for _, hunk := range p.sheet.Unnoticed {
		notes = append(notes, diffview.Note{Place: diffview.Place{File: hunk.File, Line: hunk.Line}, Text: "No test fails without this."})
	}
	p.diff.SetNotes(notes)
	p.diff.SetUncommitted(p.sheet.Uncommitted, p.sheet.UncommittedLines)
}

func (p *Pane) openBlockers() []model.Blocker {
	return slices.DeleteFunc(slices.Clone(p.sheet.Blockers), func(b model.Blocker) bool { return !b.IsOpen() })
}

// noteOn is how a recorded blocker is shown in the diff, if it names a place.
func (p *Pane) noteOn(blocker model.Blocker) (note diffview.Note, hasPlace bool) {
	mark, hasPlace := p.sheet.Places[blocker.Number]
	note = diffview.Note{Place: placeOf(mark), Tone: diffview.Problem, Text: p.blockerText(blocker, mark.Text)}
	if p.draft().resolves(blocker.Number) {
		note.Tone = diffview.Settled
	}
	return note, hasPlace
}

// blockerText adds a blocker's number and who raised it to what it says.
func (p *Pane) blockerText(blocker model.Blocker, says string) string {
	facts := phrase.Join(" from ", fmt.Sprintf("blocker %d", blocker.Number), blocker.Raised.By)
	if p.draft().resolves(blocker.Number) {
		facts += ", resolved with your next verdict"
	}
	return says + " (" + facts + ")"
}

// blockerInDiff is the number of the recorded blocker at the diff's cursor, or 0. The cursor may be on its note or its line.
func (p *Pane) blockerInDiff() int {
	_, place := p.diff.Selected()
	selected := p.diff.SelectedNote()
	for _, blocker := range p.openBlockers() {
		note, hasPlace := p.noteOn(blocker)
		if hasPlace && (selected == nil && note.Place == place || selected != nil && *selected == note) {
			return blocker.Number
		}
	}
	return 0
}
