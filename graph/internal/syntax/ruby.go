package syntax

import "strings"

// rubyWalker reads Ruby.
type rubyWalker struct{ *walker }

func (w *rubyWalker) node(n node) ExprID {
	switch n.kind() {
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
		w.parameters(n.field("parameters"))
		w.node(n.field("body"))
	case "exception_variable":
		w.bindAll(n, "identifier")
	case "for":
		w.bindAll(n.field("pattern"), "identifier")
		w.each(n)
	case "call":
		return w.send(n)
	case "identifier":
		if value, local := w.locals[n.text()]; local {
			return value
		}
		return w.callMember(node{}, n)
	case "constant":
		return w.name(n)
	case "scope_resolution":
		if !n.field("scope").exists() {
			return w.name(n.field("name"))
		}
		return w.member(n.field("scope"), n.field("name"))
	case "self":
		return w.locals["self"]
	case "block_argument":
		if symbol := n.child(0); symbol.kind() == "simple_symbol" {
			since := len(w.file.Refs)
			w.call(w.useMember(Unknown, symbol.text()[1:], n.line()), since)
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
	name := n.field("name")
	if name.kind() == "scope_resolution" {
		name = name.field("name")
	}
	id, outer := w.open(kind, name, n, node{})
	defer w.leave(outer)
	if parent := n.field("superclass"); parent.exists() {
		w.addBase(id, w.each(parent))
	}
	w.bind("self", w.defExpr(id))
	w.node(n.field("body"))
}

func (w *rubyWalker) method(n node) {
	kind := Method
	if w.scope == TopLevel {
		kind = Function
	}
	id, outer := w.open(kind, n.field("name"), n, node{})
	defer w.leave(outer)
	w.def(id).Test = strings.HasPrefix(w.def(id).Name, "test_")
	w.parameters(n.field("parameters"))
	w.node(n.field("body"))
}

func (w *rubyWalker) parameters(list node) {
	for parameter := range list.children() {
		if name := parameter.field("name"); name.exists() {
			w.node(parameter.field("value"))
			w.bind(name.text(), Unknown)
		} else {
			w.bindAll(parameter, "identifier")
		}
	}
}

func (w *rubyWalker) assignment(n node) ExprID {
	left := n.field("left")
	if left.kind() == "constant" {
		w.define(Constant, left, n, func() ExprID { return w.node(n.field("right")) })
		return Unknown
	}
	value := w.node(n.field("right"))
	switch left.kind() {
	case "identifier":
		if !w.reassign(left.text(), value) {
			w.bind(left.text(), value)
		}
	case "left_assignment_list":
		w.bindAll(left, "identifier")
	case "call":
		since := len(w.file.Refs)
		w.call(w.useMember(w.node(left.field("receiver")), left.field("method").text()+"=", left.line()), since)
	default:
		w.node(left)
	}
	return value
}

func (w *rubyWalker) send(n node) ExprID {
	receiver, method, arguments := n.field("receiver"), n.field("method"), n.field("arguments")
	if (!receiver.exists() || receiver.text() == "RSpec") && w.directive(n, method.text(), arguments) {
		return Unknown
	}
	var result ExprID
	if method.text() == "new" && receiver.exists() {
		result = w.callOf(receiver)
	} else {
		result = w.callMember(receiver, method)
	}
	w.each(arguments)
	w.node(n.field("block"))
	return result
}

// directive reads the calls that declare something, and reports whether n is one.
func (w *rubyWalker) directive(n node, method string, arguments node) bool {
	switch method {
	case "it", "test", "specify", "scenario", "describe", "context":
		if !n.field("block").exists() || arguments.count() == 0 {
			return false
		}
		kind := Test
		if method == "describe" || method == "context" {
			kind = Suite
		}
		defer w.leave(w.openTestCall(kind, arguments.child(0), n))
		w.each(arguments)
		w.node(n.field("block"))
	case "include", "extend", "prepend":
		if w.scope == TopLevel || w.scopeKind().IsFunction() || w.scopeKind().IsTestCall() {
			return false
		}
		for _, mixin := range w.values(arguments) {
			w.addBase(w.scope, mixin)
		}
	case "attr_reader", "attr_accessor":
		for symbol := range arguments.children() {
			id := w.define(Field, symbol, n, func() ExprID { return Unknown })
			w.def(id).Name = strings.TrimPrefix(unquote(symbol.text()), ":")
		}
	case "require", "require_relative":
		spec := unquote(arguments.child(0).text())
		if method == "require_relative" {
			spec = "./" + spec
		}
		w.addImport("", w.module(spec), n.line())
	default:
		return false
	}
	return true
}

// defuseHeredocs turns << into + where the grammar would take a very long
// string for a heredoc's name, as in text <<"…", or where one line opens very
// many: its scanner cannot save that state, and aborts the process.
func defuseHeredocs(src string) string {
	const longestName, mostOnALine = 100, 8
	text, opened := []byte(src), 0
	for i := range text {
		if text[i] == '\n' {
			opened = 0
		}
		rest, opens := strings.CutPrefix(src[i:], "<<")
		if rest = strings.TrimLeft(rest[:min(len(rest), longestName)], "-~"); !opens || rest == "" {
			continue
		}
		quoted := strings.ContainsAny(rest[:1], "\"'`")
		if !quoted && !IsWordByte(rest[0]) {
			continue
		}
		long := len(src)-i > longestName && (quoted && !strings.Contains(rest[1:], rest[:1]) || isIdentifier(rest))
		if opened++; long || opened > mostOnALine {
			copy(text[i:], "+ ")
		}
	}
	return string(text)
}
