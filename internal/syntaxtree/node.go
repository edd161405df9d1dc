package syntaxtree

// #include "tree.h"
import "C"

import "iter"

// Node is a place in a tree. The zero node is an absent one: it has no kind,
// text or children, so a broken tree needs no checks at each step.
type Node struct {
	tree  *Tree
	index uint32
}

// Exists reports whether there is such a node.
func (n Node) Exists() bool { return n.tree != nil }

func (n Node) flat() C.flat_node {
	if n.tree == nil {
		return C.flat_node{}
	}
	return n.tree.nodes[n.index]
}

// Kind is the name of the grammar's rule, such as "function_item". For a keyword or punctuation it is the text.
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	if symbol := int(n.tree.nodes[n.index].symbol); symbol < len(n.tree.kinds) {
		return n.tree.kinds[symbol]
	}
	return "ERROR"
}

// Role is the name of the field that n fills in its parent.
func (n Node) Role() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.fields[n.tree.nodes[n.index].field]
}

// Start is the offset of the node's first byte.
func (n Node) Start() int { return int(n.flat().start) }

// End is the offset after the node's last byte.
func (n Node) End() int { return int(n.flat().end) }

// Line is the first line, counted from 1.
func (n Node) Line() int { return int(n.flat().row) + 1 }

// EndLine is the last line, counted from 1.
func (n Node) EndLine() int { return int(n.flat().end_row) + 1 }

// Text is the node's source text.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.src[n.Start():n.End()]
}

// TextBefore is n's text up to its descendant. It shows the keywords and punctuation that NamedNodes leaves out.
func (n Node) TextBefore(descendant Node) string {
	if !descendant.Exists() {
		return n.Text()
	}
	return n.tree.src[n.Start():descendant.Start()]
}

// Children yields the nodes directly under n.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		after := uint32(n.flat().after)
		for i := n.index + 1; i < after; i = uint32(n.tree.nodes[i].after) {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Field returns the first child with the given role.
func (n Node) Field(role string) Node {
	for child := range n.Children() {
		if child.Role() == role {
			return child
		}
	}
	return Node{}
}

// ChildOfKind returns the first child of the given kind.
func (n Node) ChildOfKind(kind string) Node {
	for child := range n.Children() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{}
}

// Child returns a child by its position, counted from 0.
func (n Node) Child(index int) Node {
	for child := range n.Children() {
		if index == 0 {
			return child
		}
		index--
	}
	return Node{}
}

// Last returns the last child.
func (n Node) Last() (last Node) {
	for child := range n.Children() {
		last = child
	}
	return last
}

// Count is the number of children.
func (n Node) Count() (count int) {
	for range n.Children() {
		count++
	}
	return count
}

// Descendants yields n and every node under it, in the order of the source.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		after := uint32(n.flat().after)
		for i := n.index; i < after; i++ {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// IsNamed is false for a keyword or punctuation.
func (n Node) IsNamed() bool { return bool(n.flat().named) }

// IsComment reports whether n is a whole comment.
func (n Node) IsComment() bool { return bool(n.flat().comment) }

// HasError reports whether the grammar could not read some part of n. The grammars do not know the newest syntax,
// so the source may still be valid.
func (n Node) HasError() bool { return bool(n.flat().has_error) }

// IsError reports whether n is text that the grammar could not place, or an empty token that it had to make up.
func (n Node) IsError() bool { return n.Kind() == "ERROR" || n.HasError() && n.Start() == n.End() }
