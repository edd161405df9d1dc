package review

import (
	"slices"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/diffview"
)

// draft is what the user has marked for their next verdict. None of it is recorded yet.
type draft struct {
	blockers []model.Mark
	// resolved has the numbers of earlier blockers.
	resolved []int
}

func placeOf(mark model.Mark) diffview.Place { return diffview.Place{File: mark.File, Line: mark.Line} }

// blockerAt is the text of the new blocker at a place, or "".
func (d *draft) blockerAt(place diffview.Place) string {
	for _, mark := range d.blockers {
		if placeOf(mark) == place {
			return mark.Text
		}
	}
	return ""
}

// setBlocker replaces the new blocker at a place. An empty text removes it.
func (d *draft) setBlocker(place diffview.Place, text string) {
	d.blockers = slices.DeleteFunc(d.blockers, func(mark model.Mark) bool { return placeOf(mark) == place })
	if text != "" {
		d.blockers = append(d.blockers, model.Mark{File: place.File, Line: place.Line, Text: text})
	}
}

func (d *draft) resolves(number int) bool { return slices.Contains(d.resolved, number) }

func (d *draft) switchResolved(number int) {
	if d.resolves(number) {
		d.resolved = slices.DeleteFunc(d.resolved, func(other int) bool { return other == number })
	} else {
		d.resolved = append(d.resolved, number)
	}
}

// forgetClosed drops the blockers that somebody else has resolved meanwhile.
func (d *draft) forgetClosed(blockers []model.Blocker) {
	d.resolved = slices.DeleteFunc(d.resolved, func(number int) bool {
		return !slices.ContainsFunc(blockers, func(b model.Blocker) bool { return b.Number == number && b.IsOpen() })
	})
}
