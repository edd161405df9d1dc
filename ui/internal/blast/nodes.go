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
	// target is the name by which the item itself is looked up; "" if it is not a symbol.
	target string
	// isCallee says that the item unfolds into what it calls, and not into its callers.
	isCallee bool
	// calls are the lines on which a caller calls the symbol above it, if there are several.
	calls []int
}

func (it item) isText() bool { return !it.isGroup && it.place.File == "" }

type (
	node = tree.Node[item]
	row  = tree.Row[item]
)

// numbered gives each node an id from its position. One function can be in the tree many times, so its name would not do.
// A group goes by its title, since groups come and go.
func numbered(parentID string, nodes []*node) []*node {
	for i, n := range nodes {
		n.ID = fmt.Sprint(parentID, "/", i)
		if n.Value.isGroup {
			n.ID = n.Value.label
		}
		numbered(n.ID, n.Children)
	}
	return nodes
}

// group is nil if it has no children. While its own row is selected, the source shows the first of them.
func group(title string, children []*node) *node {
	if len(children) == 0 {
		return nil
	}
	value := item{label: title, remark: fmt.Sprint(len(children)), isGroup: true, place: children[0].Value.place}
	return &node{Value: value, Children: children, StartsOpen: true}
}

func withoutNil(nodes ...*node) []*node {
	return slices.DeleteFunc(nodes, func(n *node) bool { return n == nil })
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
		return "maybe"
	}
	return ""
}

func definitionNode(definition graph.Definition) *node {
	name := cmp.Or(definition.Qualified, definition.Symbol)
	place := codeview.Place{File: definition.File, Line: definition.Line, Symbol: name}
	return &node{Value: item{label: name, place: place, target: definition.Place()}, Unloaded: true}
}

func calleeNode(callee graph.Reached) *node {
	n := definitionNode(callee.Definition)
	n.Value.remark = uncertainty(callee.Confidence)
	n.Value.isCallee = true
	return n
}

func testNode(test graph.Reached) *node {
	n := definitionNode(test.Definition)
	n.Unloaded = false // nothing calls a test
	if test.Depth > 1 {
		n.Value.remark = "through " + test.Via
	}
	n.Value.remark = phrase.Join(", ", uncertainty(test.Confidence), n.Value.remark)
	return n
}

// callerNodes has one node for each function that calls or uses a symbol, however often it does.
func callerNodes(callers []graph.Caller) []*node {
	type function struct{ file, definition string }
	var order []function
	sites := map[function][]graph.Caller{}
	for _, caller := range callers {
		key := function{caller.File, caller.Definition}
		if sites[key] == nil {
			order = append(order, key)
		}
		sites[key] = append(sites[key], caller)
	}
	return nodesOf(order, func(key function) *node { return callerNode(sites[key]) })
}

// callerNode takes the lines of one function, the surest first.
func callerNode(sites []graph.Caller) *node {
	first := sites[0]
	it := item{label: cmp.Or(first.Qualified, first.Symbol, "(top level)"), target: first.Definition}
	it.place = codeview.Place{File: first.File, Line: first.Line, Symbol: first.Qualified}
	noun := "use"
	for _, site := range sites {
		if len(sites) > 1 {
			it.calls = append(it.calls, site.Line)
		}
		if site.Call {
			noun = "call"
		}
	}
	if len(sites) > 1 || noun != "call" {
		it.remark = phrase.Count(len(sites), noun)
	}
	it.remark = phrase.Join(", ", uncertainty(first.Confidence), it.remark)
	return &node{Value: it, Unloaded: it.target != ""}
}

// outsideTests drops the callers that are in tests, which have a group of their own.
func outsideTests(blast graph.Blast) []graph.Caller {
	testsIn := map[string][]graph.Reached{}
	for _, test := range blast.Tests {
		testsIn[test.File] = append(testsIn[test.File], test)
	}
	return slices.DeleteFunc(slices.Clone(blast.Callers), func(caller graph.Caller) bool {
		return slices.ContainsFunc(testsIn[caller.File], func(test graph.Reached) bool {
			return test.Line <= caller.Line && caller.Line <= test.EndLine
		})
	})
}

func hitNode(hit graph.Hit) *node {
	const longestHit = 200
	return &node{Value: item{label: phrase.Cut(hit.Text, longestHit), place: codeview.Place{File: hit.File, Line: hit.Line}}}
}

func placeNode(place graph.Place) *node {
	return &node{Value: item{label: place.File, place: codeview.Place{File: place.File, Line: place.Line}}}
}

func textNode(text string) *node { return &node{Value: item{label: text}} }

func dependentNode(dependent graph.Dependent) *node {
	n := placeNode(graph.Place{File: dependent.File})
	n.Value.remark = phrase.Join(", ", uncertainty(dependent.Confidence), "through "+dependent.Via)
	return n
}

// rootNodes is what a blast is about. A line that was asked for is shown as that line, not as the start of its function.
func rootNodes(blast graph.Blast) []*node {
	roots := nodesOf(blast.Definitions, definitionNode)
	for _, root := range roots {
		root.Unloaded = false // its callers are the next group
		if blast.At != nil {
			root.Value.place.Line = blast.At.Line
		}
	}
	if len(roots) == 0 && blast.At != nil {
		return []*node{placeNode(*blast.At)}
	}
	return roots
}

// changedNodes puts the changed functions under their files.
func changedNodes(diff model.DiffResult) []*node {
	functionsIn := map[string][]graph.Definition{}
	for _, function := range diff.Functions {
		functionsIn[function.File] = append(functionsIn[function.File], function)
	}
	return nodesOf(diff.Changed, func(file string) *node {
		n := placeNode(graph.Place{File: file})
		n.Children = nodesOf(functionsIn[file], definitionNode)
		n.StartsOpen = true
		return n
	})
}
