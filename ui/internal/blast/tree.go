package blast

import (
	"cmp"
	"fmt"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
)

// node is a row of the tree: a group, a place in the code, or an item of the checklist.
type node struct {
	label  string
	place  codeview.Place
	remark string
	group  bool
	// target names the node for a look-up of its own callers; "" when it has none.
	target   string
	children []*node
	open     bool
	// known is set once the children are all there.
	known bool
	depth int
}

func group(title string, children []*node) *node {
	return &node{label: title, remark: fmt.Sprint(len(children)), group: true, children: children, open: true, known: true}
}

// groups drops the empty ones.
func groups(all ...*node) []*node {
	var kept []*node
	for _, candidate := range all {
		if len(candidate.children) > 0 {
			kept = append(kept, candidate)
		}
	}
	return kept
}

func each[T any](items []T, convert func(T) *node) []*node {
	nodes := make([]*node, len(items))
	for i, item := range items {
		nodes[i] = convert(item)
	}
	return nodes
}

func doubt(confidence graph.Confidence) string {
	if confidence == graph.Candidate {
		return string(confidence)
	}
	return ""
}

func definitionNode(definition graph.Definition) *node {
	name := cmp.Or(definition.Qualified, definition.Symbol, "(top level)")
	return &node{label: name, place: codeview.Place{File: definition.File, Line: definition.Line, Symbol: name}, target: definition.Place()}
}

func reachedNode(reached graph.Reached) *node {
	n := definitionNode(reached.Definition)
	n.remark = doubt(reached.Confidence)
	return n
}

func callerNode(caller graph.Caller) *node {
	n := definitionNode(graph.Definition{File: caller.File, Line: caller.Line, Symbol: caller.Symbol, Qualified: caller.Qualified})
	if n.target, n.remark = caller.Definition, doubt(caller.Confidence); !caller.Call {
		n.remark = cmp.Or(n.remark, "use")
	}
	return n
}

func hitNode(hit graph.Hit) *node {
	return &node{label: phrase.Cut(hit.Text, 200), place: codeview.Place{File: hit.File, Line: hit.Line}, known: true}
}

// callerTree hangs each further caller under the one that it reaches the target through.
func callerTree(blast graph.Blast) []*node {
	callers := each(blast.Callers, callerNode)
	type level struct {
		depth int
		name  string
	}
	parents := map[level]*node{}
	remember := func(n *node, depth int, names ...string) {
		for _, name := range names {
			parents[level{depth, name}] = cmp.Or(parents[level{depth, name}], n)
		}
	}
	for i, caller := range blast.Callers {
		remember(callers[i], 1, caller.Qualified, caller.Symbol)
	}
	for _, reached := range blast.Impact {
		if parent := parents[level{reached.Depth - 1, reached.Via}]; parent != nil {
			child := reachedNode(reached)
			parent.children, parent.open, parent.known = append(parent.children, child), true, true
			remember(child, reached.Depth, reached.Qualified, reached.Symbol)
		}
	}
	return callers
}

func blastTree(blast graph.Blast) []*node {
	definitions := each(blast.Definitions, definitionNode)
	if blast.Ambiguous {
		return groups(group("Which one? Make it the root", definitions))
	}
	for _, definition := range definitions {
		definition.known = true
	}
	return append(definitions, groups(
		group("Callers", callerTree(blast)), group("Tests that reach it", each(blast.Tests, reachedNode)),
		group("Callees", each(blast.Callees, reachedNode)), group("Occurrences, which may not be callers", each(blast.Occurrences, hitNode)),
	)...)
}

func diffTree(diff model.DiffResult) []*node {
	file := func(path string) *node { return &node{label: path, place: codeview.Place{File: path}, known: true} }
	text := func(item string) *node { return &node{label: item, known: true} }
	dependent := func(dependent graph.Dependent) *node {
		n := file(dependent.File)
		n.remark = phrase.Join(", ", "through "+dependent.Via, doubt(dependent.Confidence))
		return n
	}
	return groups(
		group("Changed", each(diff.Changed, file)), group("Deleted", each(diff.Deleted, text)),
		group("Dependents", each(diff.Ripple, dependent)), group(checklistTitle, each(diff.Checklist, text)),
	)
}

const checklistTitle = "Worth trying as edge cases"

// visible appends the rows that are not folded away.
func visible(rows, nodes []*node, depth int) []*node {
	for _, n := range nodes {
		n.depth, rows = depth, append(rows, n)
		if n.open {
			rows = visible(rows, n.children, depth+1)
		}
	}
	return rows
}
