package blast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

// item is the value of a node: a group, a place in the code, or a line of the checklist.
type item struct {
	label   string
	remark  string
	place   codeview.Place
	isGroup bool
	// target is the name by which the item's own callers are looked up; "" if it is not a symbol.
	target string
}

func (it item) isText() bool { return !it.isGroup && it.place.File == "" }

type (
	node = tree.Node[item]
	row  = tree.Row[item]
)

// numbered gives each node an id from its position. One function can be in the tree many times, so its name would not do.
func numbered(parentID string, nodes []*node) []*node {
	for i, n := range nodes {
		n.ID = fmt.Sprint(parentID, "/", i)
		numbered(n.ID, n.Children)
	}
	return nodes
}

func group(title string, children []*node) *node {
	return &node{Value: item{label: title, remark: fmt.Sprint(len(children)), isGroup: true}, Children: children, StartsOpen: true}
}

func withoutEmpty(groups ...*node) []*node {
	return slices.DeleteFunc(groups, func(group *node) bool { return len(group.Children) == 0 })
}

func nodesOf[T any](values []T, convert func(T) *node) []*node {
	nodes := make([]*node, len(values))
	for i, value := range values {
		nodes[i] = convert(value)
	}
	return nodes
}

// uncertainty is the remark on an answer that may be wrong, and "" for any other.
func uncertainty(confidence graph.Confidence) string {
	if confidence == graph.Candidate {
		return string(confidence)
	}
	return ""
}

func symbolNode(definition graph.Definition, target, remark string) *node {
	name := cmp.Or(definition.Qualified, definition.Symbol, "(top level)")
	place := codeview.Place{File: definition.File, Line: definition.Line, Symbol: name}
	return &node{Value: item{label: name, remark: remark, place: place, target: target}, Unloaded: target != ""}
}

func definitionNode(definition graph.Definition) *node {
	return symbolNode(definition, definition.Place(), "")
}

func reachedNode(reached graph.Reached) *node {
	return symbolNode(reached.Definition, reached.Place(), uncertainty(reached.Confidence))
}

func callerNode(caller graph.Caller) *node {
	remark := uncertainty(caller.Confidence)
	if remark == "" && !caller.Call {
		remark = "use"
	}
	callSite := graph.Definition{File: caller.File, Line: caller.Line, Symbol: caller.Symbol, Qualified: caller.Qualified}
	return symbolNode(callSite, caller.Definition, remark)
}

func hitNode(hit graph.Hit) *node {
	const longestHit = 200
	return &node{Value: item{label: phrase.Cut(hit.Text, longestHit), place: codeview.Place{File: hit.File, Line: hit.Line}}}
}

func fileNode(path string) *node {
	return &node{Value: item{label: path, place: codeview.Place{File: path}}}
}

func textNode(text string) *node { return &node{Value: item{label: text}} }

func dependentNode(dependent graph.Dependent) *node {
	n := fileNode(dependent.File)
	n.Value.remark = phrase.Join(", ", "through "+dependent.Via, uncertainty(dependent.Confidence))
	return n
}

// callerNodes puts each indirect caller under the caller through which it reaches the target.
func callerNodes(blast graph.Blast) []*node {
	type key struct {
		depth int
		name  string
	}
	parents := map[key]*node{}
	remember := func(n *node, depth int, names ...string) {
		for _, name := range names {
			if parents[key{depth, name}] == nil {
				parents[key{depth, name}] = n
			}
		}
	}
	callers := nodesOf(blast.Callers, callerNode)
	for i, caller := range blast.Callers {
		remember(callers[i], 1, caller.Qualified, caller.Symbol)
	}
	for _, reached := range blast.Impact {
		parent := parents[key{reached.Depth - 1, reached.Via}]
		if parent == nil {
			continue
		}
		child := reachedNode(reached)
		parent.Children = append(parent.Children, child)
		parent.StartsOpen = true
		parent.Unloaded = false
		remember(child, reached.Depth, reached.Qualified, reached.Symbol)
	}
	return callers
}

func blastNodes(blast graph.Blast) []*node {
	definitions := nodesOf(blast.Definitions, definitionNode)
	if blast.Ambiguous {
		return withoutEmpty(group("Which one? Make it the root", definitions))
	}
	for _, definition := range definitions {
		definition.Unloaded = false // its callers are the next group
	}
	return append(definitions, withoutEmpty(
		group("Callers", callerNodes(blast)),
		group("Tests that reach it", nodesOf(blast.Tests, reachedNode)),
		group("Callees", nodesOf(blast.Callees, reachedNode)),
		group("Occurrences, which may not be callers", nodesOf(blast.Occurrences, hitNode)),
	)...)
}

func diffNodes(diff model.DiffResult) []*node {
	return withoutEmpty(
		group("Changed", nodesOf(diff.Changed, fileNode)),
		group("Deleted", nodesOf(diff.Deleted, textNode)),
		group("Dependents", nodesOf(diff.Ripple, dependentNode)),
		group("Worth trying as edge cases", nodesOf(diff.Checklist, textNode)),
	)
}
