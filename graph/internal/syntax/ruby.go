package syntax

import "strings"

// rubyWalker reads Ruby.
type rubyWalker struct{ *walker }

func (w *rubyWalker) node(n node) ExprID {
	switch n.Kind() {
	case "class":
		w.namespace(Class, n)
	case "module":
		w.namespace(Module, n)
	case "method", "singleton_method":
		w.method(n)
	case "assignment":
		return w.assignment(n)
	case "block", "do_block", "lambda":
		defer w.leave(w.mark())
		w.parameters(n.Field("parameters"))
		w.node(n.Field("body"))
	case "exception_variable":
		w.bindAll(n, "identifier")
	case "for":
		w.bindAll(n.Field("pattern"), "identifier")
		w.each(n)
	case "call":
		return w.send(n)
	case "identifier":
		if value, local := w.locals[n.Text()]; local {
			return value
		}
		return w.callMember(node{}, n)
	case "constant":
		return w.name(n)
	case "scope_resolution":
		if !n.Field("scope").Exists() {
			return w.name(n.Field("name"))
		}
		return w.member(n.Field("scope"), n.Field("name"))
	case "self":
		return w.locals["self"]
	case "block_argument":
		if symbol := n.Child(0); symbol.Kind() == "simple_symbol" {
			since := len(w.file.Refs)
			w.call(w.useMember(Unknown, symbol.Text()[1:], n.Line()), since)
		}
		w.each(n)
	case "nil":
		return Nothing
	case "string", "array", "hash", "integer", "float":
		w.each(n)
		return Foreign
	default:
		w.each(n)
	}
	return Unknown
}

func (w *rubyWalker) namespace(kind Kind, n node) {
	name := n.Field("name")
	if name.Kind() == "scope_resolution" {
		name = name.Field("name")
	}
	id, outer := w.open(kind, name, n, node{})
	defer w.leave(outer)
	if parent := n.Field("superclass"); parent.Exists() {
		w.addBase(id, w.each(parent))
	}
	w.bind("self", w.defExpr(id))
	w.node(n.Field("body"))
}

func (w *rubyWalker) method(n node) {
	kind := Method
	if w.scope == TopLevel {
		kind = Function
	}
	id, outer := w.open(kind, n.Field("name"), n, node{})
	defer w.leave(outer)
	w.def(id).Test = strings.HasPrefix(w.def(id).Name, "test_")
	w.parameters(n.Field("parameters"))
	w.node(n.Field("body"))
}

func (w *rubyWalker) parameters(list node) {
	for parameter := range list.Children() {
		if name := parameter.Field("name"); name.Exists() {
			w.node(parameter.Field("value"))
			w.bind(name.Text(), Unknown)
		} else {
			w.bindAll(parameter, "identifier")
		}
	}
}

func (w *rubyWalker) assignment(n node) ExprID {
	left := n.Field("left")
	if left.Kind() == "constant" {
		w.define(Constant, left, n, func() ExprID { return w.node(n.Field("right")) })
		return Unknown
	}
	value := w.node(n.Field("right"))
	switch left.Kind() {
	case "identifier":
		if !w.reassign(left.Text(), value) {
			w.bind(left.Text(), value)
		}
	case "left_assignment_list":
		w.bindAll(left, "identifier")
	case "call":
		since := len(w.file.Refs)
		w.call(w.useMember(w.node(left.Field("receiver")), left.Field("method").Text()+"=", left.Line()), since)
	default:
		w.node(left)
	}
	return value
}

func (w *rubyWalker) send(n node) ExprID {
	receiver := n.Field("receiver")
	method := n.Field("method")
	arguments := n.Field("arguments")
	if (!receiver.Exists() || receiver.Text() == "RSpec") && w.directive(n, method.Text(), arguments) {
		return Unknown
	}
	var result ExprID
	if method.Text() == "new" && receiver.Exists() {
		result = w.callOf(receiver)
	} else {
		result = w.callMember(receiver, method)
	}
	w.each(arguments)
	w.node(n.Field("block"))
	return result
}

// directive reads the calls that declare something, and reports whether n is one.
func (w *rubyWalker) directive(n node, method string, arguments node) bool {
	switch method {
	case "it", "test", "specify", "scenario", "describe", "context":
		if !n.Field("block").Exists() || arguments.Count() == 0 {
			return false
		}
		kind := Test
		if method == "describe" || method == "context" {
			kind = Suite
		}
		defer w.leave(w.openTestCall(kind, arguments.Child(0), n))
		w.each(arguments)
		w.node(n.Field("block"))
	case "include", "extend", "prepend":
		if w.scope == TopLevel || w.scopeKind().IsFunction() || w.scopeKind().IsTestCall() {
			return false
		}
		for _, mixin := range w.values(arguments) {
			w.addBase(w.scope, mixin)
		}
	case "attr_reader", "attr_accessor":
		for symbol := range arguments.Children() {
			id := w.define(Field, symbol, n, func() ExprID { return Unknown })
			w.def(id).Name = strings.TrimPrefix(unquote(symbol.Text()), ":")
		}
	case "require", "require_relative":
		spec := unquote(arguments.Child(0).Text())
		if method == "require_relative" {
			spec = "./" + spec
		}
		w.addImport("", w.module(spec), n.Line())
	default:
		return false
	}
	return true
}
