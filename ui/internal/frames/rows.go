package frames

import (
	"cmp"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// row is a frame, or a line that stands for several and shows the first one's source.
type row struct {
	frame *graph.Frame
	// title is set for a stack's heading and for a fold.
	title   string
	heading bool
	// fold is the first frame of the run of external frames that the row belongs to.
	fold *graph.Frame
}

func placeOf(frame *graph.Frame) codeview.Place {
	return codeview.Place{File: frame.File, Path: frame.Path, Line: frame.Line, Symbol: cmp.Or(frame.Qualified, frame.Symbol)}
}

// arrange lays the trace out, and puts the cursor on a frame if that has a row.
func (p *Pane) arrange(selected *graph.Frame) {
	p.rows = nil
	for _, stack := range p.trace.Stacks {
		if len(stack.Frames) == 0 {
			continue
		}
		if title := stack.Title; title != "" && (len(p.trace.Stacks) > 1 || stack.Count > 1) {
			if stack.Count > 1 {
				title = fmt.Sprintf("%s ×%d", title, stack.Count)
			}
			p.rows = append(p.rows, row{frame: &stack.Frames[0], title: title, heading: true})
		}
		for frames := stack.Frames; len(frames) > 0; {
			frames = frames[p.addFrames(frames):]
		}
	}
	p.list.Cursor = max(slices.IndexFunc(p.rows, func(r row) bool { return r.frame == selected && !r.heading }), 0)
}

// addFrames adds the first frame, or the run of external ones that it starts, and returns how many that was.
func (p *Pane) addFrames(frames []graph.Frame) int {
	run := slices.IndexFunc(frames, func(frame graph.Frame) bool { return frame.Origin != graph.OriginExternal })
	if run < 0 {
		run = len(frames)
	}
	first := &frames[0]
	switch {
	case run < 2 || p.trace.Top == nil: // with nothing of the repository's, the external frames are all there is to read
		p.rows = append(p.rows, row{frame: first})
		return 1
	case p.unfolded[first]:
		for i := range run {
			p.rows = append(p.rows, row{frame: &frames[i], fold: first})
		}
		return run
	}
	var libraries []string
	for _, frame := range frames[:run] {
		if frame.Dependency != "" && !slices.Contains(libraries, frame.Dependency) {
			libraries = append(libraries, frame.Dependency)
		}
	}
	title := fmt.Sprintf("%s %d frames in %s", themes.Folded, run, cmp.Or(phrase.List(libraries, 2), "dependencies"))
	p.rows = append(p.rows, row{frame: first, title: title, fold: first})
	return run
}

// unfold opens or closes the run of frames at the cursor, or asks which file an ambiguous frame means.
func (p *Pane) unfold(id action.ID) tea.Cmd {
	at := p.rows[p.list.Cursor]
	if len(at.frame.Choices) > 0 && id != action.Left {
		p.chooseFile(at.frame)
	}
	if at.fold == nil {
		return nil
	}
	p.unfolded[at.fold] = id == action.Right || id == action.Unfold && !p.unfolded[at.fold]
	p.arrange(at.fold)
	return p.showSource()
}

func (p *Pane) chooseFile(frame *graph.Frame) {
	var items []dialog.Item
	for _, file := range frame.Choices {
		items = append(items, dialog.Item{Label: file, Pick: func() tea.Cmd {
			return pane.Send(pane.Failure(fmt.Sprintf("%s:%d: %s", p.host.Path(file), frame.Line, p.trace.Message)))
		}})
	}
	p.host.Ask(dialog.NewPicker("Which file is "+frame.File+"?", items))
}
