package syntax

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

type node = syntaxtree.Node

// walker holds what the tree-sitter languages share. Each language supplies
// visit, which records the facts under a node and returns the node's value.
type walker struct {
	*builder
	visit func(node) ExprID
}

// each visits the children and returns the value of the last.
func (w *walker) each(n node) ExprID {
	last := Unknown
	for child := range n.Children() {
		last = w.visit(child)
	}
	return last
}

// opaque visits the children of a node whose own value is unknown.
func (w *walker) opaque(n node) ExprID {
	w.each(n)
	return Unknown
}

// scoped visits the children with local variables of their own.
func (w *walker) scoped(n node) {
	defer w.leave(w.mark())
	w.each(n)
}

func (w *walker) values(n node) []ExprID {
	var values []ExprID
	for child := range n.Children() {
		values = append(values, w.visit(child))
	}
	return values
}

// anyOf visits the children, one of which is the node's value.
func (w *walker) anyOf(n node) ExprID {
	value := Nothing
	for child := range n.Children() {
		value = w.either(value, w.visit(child))
	}
	return value
}

// declared is the value of something with an optional type and an optional initialiser.
func (w *walker) declared(typ, value node) ExprID {
	t := w.visit(typ)
	v := w.visit(value)
	if t != Unknown {
		return t
	}
	return v
}

func (w *walker) name(n node) ExprID { return w.use(n.Text(), n.Line()) }

func (w *walker) member(of, name node) ExprID {
	return w.useMember(w.visit(of), name.Text(), name.Line())
}

func (w *walker) callOf(callee node) ExprID {
	since := len(w.file.Refs)
	return w.call(w.visit(callee), since)
}

// callMember records the call of.name(), or name() when of is absent, in a
// language where a local variable cannot hide a method.
func (w *walker) callMember(of, name node) ExprID {
	callee := w.global(name.Text())
	if of.Exists() {
		callee = w.selection(w.visit(of), name.Text())
	}
	since := len(w.file.Refs)
	return w.call(w.refer(callee, name.Line()), since)
}

// open enters the definition that spans n. Its prelude, if any, is the first
// decorator or attribute before n.
func (w *walker) open(kind Kind, name, n, prelude node) (DefID, block) {
	if !prelude.Exists() {
		prelude = n
	}
	line := n.Line()
	if name.Exists() {
		line = name.Line()
	}
	return w.enter(Def{
		Name: name.Text(), Kind: kind,
		Line: line, FirstLine: min(prelude.Line(), line), EndLine: n.EndLine(),
		Span: Span{prelude.Start(), n.End()},
	})
}

// define adds a definition of a value, whose type is read inside its scope.
func (w *walker) define(kind Kind, name, n node, typ func() ExprID) DefID {
	id, outer := w.open(kind, name, n, node{})
	w.setType(id, typ())
	w.leave(outer)
	return id
}

// openTestCall enters a test that is written as a call with a title.
func (w *walker) openTestCall(kind Kind, title, n node) block {
	id, outer := w.open(kind, node{}, n, node{})
	w.def(id).Name, w.def(id).Test = unquote(title.Text()), kind == Test
	return outer
}

// bindAll declares every node of the given kind under a pattern, with no type.
func (w *walker) bindAll(pattern node, kind string) {
	if pattern.Kind() == kind {
		w.bind(pattern.Text(), Unknown)
	}
	for child := range pattern.Children() {
		w.bindAll(child, kind)
	}
}

func unquote(literal string) string {
	if len(literal) >= 2 && strings.ContainsRune("\"'`", rune(literal[0])) && literal[len(literal)-1] == literal[0] {
		return literal[1 : len(literal)-1]
	}
	return literal
}
