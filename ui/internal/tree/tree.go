// Package tree is a list whose rows fold. It keeps the selection and the user's folds by id, so both survive a reload.
// Moving and drawing cost only as much as the rows in view. Folding and reloading pass over the nodes once.
package tree

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Node is a value and the nodes below it.
type Node[T any] struct {
	// ID is unique in the whole tree. A node of a reloaded tree that has the same ID is the same node, wherever it is.
	ID       string
	Value    T
	Children []*Node[T]
	// StartsOpen holds until the user folds or unfolds the node.
	StartsOpen bool
	// Unloaded marks a node whose children have not been looked up yet; see SetChildren.
	Unloaded bool
	// Placeholder marks a node that has a row only while it is folded. When it is open, its children take its place.
	Placeholder bool
}

// Foldable reports whether there is, or may be, something below the node.
func (n *Node[T]) Foldable() bool { return len(n.Children) > 0 || n.Unloaded }

// Row is a node that is not folded away.
type Row[T any] struct {
	*Node[T]
	// Parent is nil at the top level.
	Parent *Node[T]
	Depth  int
	Open   bool
}

// Prefix is the row's indent and its fold mark.
func (r Row[T]) Prefix(theme *themes.Theme) string {
	mark := "  "
	switch {
	case r.Open && len(r.Children) > 0:
		mark = themes.Unfolded + " "
	case r.Foldable():
		mark = "+ "
	}
	return strings.Repeat("  ", r.Depth) + theme.Muted.Paint(mark)
}

// Tree is nodes with a cursor.
type Tree[T any] struct {
	roots []*Node[T]
	// opened has the user's choice for each node that they folded or unfolded.
	opened map[string]bool
	list   draw.List[Row[T]]
}

// New returns a tree with the cursor on its first row.
func New[T any](roots ...*Node[T]) *Tree[T] {
	t := &Tree[T]{opened: map[string]bool{}}
	t.Reload(roots...)
	return t
}

// Reload replaces the nodes. The cursor stays on its node. If that is folded away, the cursor goes to the row that hides
// it, and if it is gone, the cursor keeps its place in the list.
func (t *Tree[T]) Reload(roots ...*Node[T]) {
	selected, hadSelection := t.list.Selected()
	t.roots = roots
	t.list.SetRows(t.appendRows(make([]Row[T], 0, t.Len()), roots, nil, 0))
	if hadSelection {
		t.selectNearest(pathTo(selected.ID, roots))
	}
}

func (t *Tree[T]) appendRows(rows []Row[T], nodes []*Node[T], parent *Node[T], depth int) []Row[T] {
	for _, node := range nodes {
		open := t.isOpen(node)
		if open && node.Placeholder {
			rows = t.appendRows(rows, node.Children, node, depth)
			continue
		}
		rows = append(rows, Row[T]{Node: node, Parent: parent, Depth: depth, Open: open})
		if open {
			rows = t.appendRows(rows, node.Children, node, depth+1)
		}
	}
	return rows
}

func (t *Tree[T]) isOpen(node *Node[T]) bool {
	if len(node.Children) == 0 {
		return false
	}
	if open, chosen := t.opened[node.ID]; chosen {
		return open
	}
	return node.StartsOpen
}

// pathTo returns the node with the id, then its parent, and so on up to the top. It is nil if there is no such node.
func pathTo[T any](id string, nodes []*Node[T]) []*Node[T] {
	for _, node := range nodes {
		if node.ID == id {
			return []*Node[T]{node}
		}
		if path := pathTo(id, node.Children); path != nil {
			return append(path, node)
		}
	}
	return nil
}

// selectNearest selects the first node of the path that has a row.
func (t *Tree[T]) selectNearest(path []*Node[T]) {
	for _, node := range path {
		for node.Placeholder && t.isOpen(node) {
			node = node.Children[0]
		}
		if t.SelectFirst(func(row Row[T]) bool { return row.Node == node }) {
			return
		}
	}
}

// SetOpen unfolds or folds a node.
func (t *Tree[T]) SetOpen(id string, open bool) {
	t.opened[id] = open
	t.Reload(t.roots...)
}

// FoldOrAscend folds the selected node if it is open. Otherwise it moves to the node's parent, or folds a parent that
// is a Placeholder and so has no row to move to.
func (t *Tree[T]) FoldOrAscend() {
	selected, ok := t.Selected()
	switch {
	case !ok:
	case selected.Open:
		t.SetOpen(selected.ID, false)
	case selected.Parent != nil && selected.Parent.Placeholder:
		t.SetOpen(selected.Parent.ID, false)
	default:
		t.SelectFirst(func(row Row[T]) bool { return row.Node == selected.Parent })
	}
}

// SetChildren gives an Unloaded node its children and unfolds it. It does nothing if the node is gone.
func (t *Tree[T]) SetChildren(id string, children []*Node[T]) {
	path := pathTo(id, t.roots)
	if path == nil {
		return
	}
	path[0].Children = children
	path[0].Unloaded = false
	t.SetOpen(id, true)
}

// SelectFirst moves the cursor to the first row that fits, and reports whether there is one.
func (t *Tree[T]) SelectFirst(fits func(Row[T]) bool) bool {
	index := slices.IndexFunc(t.list.Rows(), fits)
	if index >= 0 {
		t.list.Select(index)
	}
	return index >= 0
}

// The rest is as in draw.List.

// Rows returns the rows that are not folded away.
func (t *Tree[T]) Rows() []Row[T] { return t.list.Rows() }

// Len is the number of rows.
func (t *Tree[T]) Len() int { return t.list.Len() }

// Cursor is the index of the selected row.
func (t *Tree[T]) Cursor() int { return t.list.Cursor() }

// Selected returns the row at the cursor, and false if the tree is empty.
func (t *Tree[T]) Selected() (Row[T], bool) { return t.list.Selected() }

// Select moves the cursor to the row that is nearest to the index.
func (t *Tree[T]) Select(index int) { t.list.Select(index) }

// Move moves the cursor by a number of rows, and reports whether it moved.
func (t *Tree[T]) Move(by int) bool { return t.list.Move(by) }

// Click selects the row that was drawn on a line of the tree, and reports whether there was one.
func (t *Tree[T]) Click(line int) bool { return t.list.Click(line) }

// Position is such as "3 of 12".
func (t *Tree[T]) Position() string { return t.list.Position() }

// InView returns the rows that View draws at that height.
func (t *Tree[T]) InView(height int) []Row[T] { return t.list.InView(height) }

// View draws the rows in view and no others.
func (t *Tree[T]) View(look draw.Look, text func(Row[T]) string) []string {
	return t.list.View(look, text)
}
