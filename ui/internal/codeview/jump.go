package codeview

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// jump leaves the page so that Back can return to it.
func (v *View) jump(to page) tea.Cmd {
	v.trail = append(v.trail, v.page)
	return v.turnTo(to)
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

// await runs a look-up for the page in view. Its answer is dropped if another page has come into view meanwhile.
func await[T any](v *View, label string, work pane.Func[T], then func(T) tea.Cmd) tea.Cmd {
	asked := v.turns
	return pane.Await(v.host, label, work, func(answer T, err error) tea.Cmd {
		switch {
		case v.turns != asked:
			return nil
		case err != nil:
			v.host.Say(pane.Sentence(err.Error()))
			return nil
		}
		return then(answer)
	})
}

// AtCursor calls then with the cursor's line as it is in the working tree. That differs from Cursor while older code is in view.
func (v *View) AtCursor(then func(graph.Place) tea.Cmd) tea.Cmd {
	here := v.Cursor()
	place := graph.Place{File: here.File, Line: here.Line}
	if here.Revision == "" {
		return then(place)
	}
	follow := func(ctx context.Context, d *model.Drill) (graph.Place, error) {
		return d.LineNow(ctx, place, here.Revision)
	}
	return await(v, "Finding the line in the working tree", follow, then)
}

func (v *View) goToDefinition(from graph.Place) tea.Cmd {
	find := func(ctx context.Context, d *model.Drill) ([]graph.Reached, error) { return d.UsedAt(ctx, from) }
	return await(v, "Finding the definition", find, func(used []graph.Reached) tea.Cmd {
		switch len(used) {
		case 0:
			v.host.Say("This line uses no function, type or global of this repository.")
		case 1:
			return v.jumpToDefinition(used[0].Definition)
		default:
			v.askWhichName(used)
		}
		return nil
	})
}

func (v *View) jumpToDefinition(definition graph.Definition) tea.Cmd {
	return v.jump(pageAt(Place{File: definition.File, Path: v.host.Path(definition.File), Line: definition.Line, Symbol: definition.Qualified}))
}

// askWhichName offers the functions first, since a call is what one most often follows.
func (v *View) askWhichName(used []graph.Reached) {
	var functions, others []dialog.Item
	for _, name := range used {
		kind := string(name.Kind)
		if name.Confidence == graph.Candidate {
			kind = "a guess by its name"
		}
		item := dialog.Item{
			Label:  cmp.Or(name.Qualified, name.Symbol),
			Detail: draw.Dotted(kind, name.Place()),
			Pick:   func() tea.Cmd { return v.jumpToDefinition(name.Definition) },
		}
		if name.Kind.IsFunction() {
			functions = append(functions, item)
		} else {
			others = append(others, item)
		}
	}
	v.host.Ask(dialog.NewPicker("Go to the definition of", slices.Concat(functions, others)))
}
