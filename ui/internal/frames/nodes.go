package frames

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

type itemKind int

const (
	frameItem itemKind = iota
	// headingItem names a thread or a cause.
	headingItem
	// foldItem stands for external frames that follow each other.
	foldItem
)

// item is the value of a node.
type item struct {
	kind itemKind
	// frame is the one whose source is shown. For a heading or a fold, it is one of their first frames.
	frame *graph.Frame
	// suspect is set for a frame that stands for one, and for their heading.
	suspect *model.Suspect
	// title is "" for a frame.
	title string
}

type (
	node = tree.Node[item]
	row  = tree.Row[item]
)

func placeOf(frame *graph.Frame) codeview.Place {
	return codeview.Place{
		File: frame.File, Path: frame.Path, Line: frame.Line,
		Symbol: cmp.Or(frame.Qualified, frame.Symbol), Approximate: !frame.LineFits(),
	}
}

// sourceOf is the code to show for a frame: the code that failed, if git has it. A release's line that is still the same
// is shown in today's file, which is where the fix will be made.
func sourceOf(frame *graph.Frame) codeview.Place {
	was := frame.Was
	if was == nil || was.Tree == "" {
		return placeOf(frame)
	}
	isSameLine := frame.Drift == "" || frame.Drift == graph.DriftMoved
	if was.Release != "" && isSameLine {
		return placeOf(frame)
	}
	return codeview.Place{
		File: was.File, Line: was.Line, Symbol: was.Symbol,
		Revision: cmp.Or(was.Commit, was.Tree), RevisionName: cmp.Or(was.Release, "the run"),
	}
}

// foldOf is what folds at a row: the row itself, or the external frames that it is one of. It is nil for other rows.
func foldOf(r row) *node {
	switch {
	case r.Foldable():
		return r.Node
	case r.Parent != nil && r.Parent.Value.kind == foldItem:
		return r.Parent
	}
	return nil
}

func nodesOf(trace graph.Trace) []*node {
	var nodes []*node
	for i, stack := range trace.Stacks {
		if len(stack.Frames) == 0 {
			continue
		}
		id := fmt.Sprint(i)
		frames := make([]*node, len(stack.Frames))
		for j := range stack.Frames {
			frames[j] = &node{ID: fmt.Sprint(id, "/", j), Value: item{frame: &stack.Frames[j]}}
		}
		// If no frame is the repository's, the external ones are all that there is to read.
		if trace.Top != nil {
			frames = foldExternal(frames)
		}
		title := headingOf(stack, len(trace.Stacks))
		if title == "" {
			nodes = append(nodes, frames...)
			continue
		}
		// Threads that never enter the repository, such as a runtime's idle ones, start folded.
		own := slices.IndexFunc(stack.Frames, func(f graph.Frame) bool { return f.Origin == graph.OriginRepo })
		heading := item{kind: headingItem, frame: &stack.Frames[max(own, 0)], title: title}
		nodes = append(nodes, &node{ID: id, Value: heading, Children: frames, StartsOpen: own >= 0 || i == 0})
	}
	return nodes
}

// headingOf is "" for a stack that needs no heading.
func headingOf(stack graph.Stack, stackCount int) string {
	switch {
	case stack.Title != "" && stack.Count > 1:
		return fmt.Sprintf("%s ×%d", stack.Title, stack.Count)
	case stackCount > 1:
		return stack.Title
	}
	return ""
}

// foldExternal puts two or more external frames that follow each other into a fold.
func foldExternal(frames []*node) []*node {
	var nodes []*node
	for len(frames) > 0 {
		external := slices.IndexFunc(frames, func(n *node) bool { return n.Value.frame.Origin != graph.OriginExternal })
		if external < 0 {
			external = len(frames)
		}
		if external < 2 {
			nodes = append(nodes, frames[0])
			frames = frames[1:]
			continue
		}
		nodes = append(nodes, newFold(frames[:external]))
		frames = frames[external:]
	}
	return nodes
}

func newFold(frames []*node) *node {
	var libraries []string
	for _, n := range frames {
		if library := n.Value.frame.Dependency; library != "" && !slices.Contains(libraries, library) {
			libraries = append(libraries, library)
		}
	}
	title := fmt.Sprintf("%s %d frames in %s", themes.Folded, len(frames), cmp.Or(phrase.List(libraries, 2), "dependencies"))
	return &node{
		ID:          "fold " + frames[0].ID,
		Value:       item{kind: foldItem, frame: frames[0].Value.frame, title: title},
		Children:    frames,
		Placeholder: true,
	}
}
