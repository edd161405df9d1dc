package syntax

import "strings"

// pythonWalker reads Python.
type pythonWalker struct {
	*walker
	self   string          // the first parameter of the method being read
	class  DefID           // that method's class
	fields *assignedFields // its attributes
	infer  bool            // the function declares no result, so its returns tell
}

func (w *pythonWalker) node(n node) ExprID {
	switch n.kind() {
	case "decorated_definition":
		w.definition(n.field("definition"), n)
	case "function_definition", "class_definition":
		w.definition(n, node{})
	case "import_statement", "import_from_statement":
		w.imports(n)
	case "assignment":
		return w.assignment(n)
	case "named_expression":
		value := w.node(n.field("value"))
		w.bind(n.field("name").text(), value)
		return value
	case "for_statement", "for_in_clause":
		w.bindTarget(n.field("left"), w.derive(OpElem, w.node(n.field("right"))))
		w.node(n.field("body"))
		w.node(n.field("alternative"))
	case "as_pattern":
		// with x as y: y is whatever __enter__ returns, which is nearly always x.
		w.bindTarget(n.field("alias").child(0), w.node(n.child(0)))
	case "return_statement":
		if value := w.each(n); w.infer && n.count() > 0 {
			w.setType(w.scope, w.either(w.def(w.scope).Type, value))
		}
	case "lambda":
		defer w.leave(w.mark())
		w.parameters(n.field("parameters"))
		w.node(n.field("body"))
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		defer w.leave(w.mark())
		for clause := range n.children() {
			if clause.role() != "body" {
				w.node(clause)
			}
		}
		return w.list(w.node(n.field("body")))
	case "", "global_statement", "nonlocal_statement", "future_import_statement":
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *pythonWalker) expression(n node) ExprID {
	switch n.kind() {
	case "identifier":
		return w.name(n)
	case "attribute":
		return w.member(n.field("object"), n.field("attribute"))
	case "call":
		if n.field("function").text() == "super" && w.self != "" {
			return w.derive(OpSuper, w.defExpr(w.class))
		}
		result := w.callOf(n.field("function"))
		w.node(n.field("arguments"))
		return result
	case "keyword_argument":
		return w.node(n.field("value"))
	case "subscript":
		w.node(n.field("subscript"))
		return w.derive(OpElem, w.node(n.field("value")))
	case "await", "parenthesized_expression":
		return w.each(n)
	case "boolean_operator":
		return w.anyOf(n)
	case "type":
		return w.annotation(n.child(0))
	case "none":
		return Nothing
	case "string", "concatenated_string", "integer", "float", "true", "false", "list", "dictionary", "set":
		w.each(n)
		return Foreign
	}
	return w.opaque(n)
}

func (w *pythonWalker) annotation(n node) ExprID {
	switch n.kind() {
	case "type":
		return w.annotation(n.child(0))
	case "string":
		if name := unquote(n.text()); isIdentifier(name) {
			return w.use(name, n.line())
		}
		return Unknown
	case "binary_operator", "union_type":
		return w.either(w.annotation(n.child(0)), w.annotation(n.child(1)))
	case "member_type":
		return w.member(n.child(0), n.child(1))
	case "generic_type", "subscript":
		holder := n
		if n.kind() == "generic_type" {
			holder = n.child(1)
		}
		var args []ExprID
		for arg := range holder.children() {
			if arg.role() != "value" {
				args = append(args, w.annotation(arg))
			}
		}
		if n.child(0).text() == "Union" {
			return Unknown
		}
		return w.generic(w.node(n.child(0)), args)
	}
	if text := n.text(); text == "Any" || text == "object" || text == "Self" || strings.HasSuffix(text, ".Any") {
		return Unknown
	}
	return w.node(n)
}

func isIdentifier(text string) bool {
	for i := range len(text) {
		if !IsWordByte(text[i]) {
			return false
		}
	}
	return text != ""
}

// IsWordByte reports whether c can be part of an identifier.
func IsWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || c-'0' < 10 || (c|0x20)-'a' < 26
}

func (w *pythonWalker) definition(n, decorated node) {
	kind, static := w.functionKind(), false
	if n.kind() == "class_definition" {
		kind = Class
	}
	id, outer := w.open(kind, n.field("name"), n, decorated)
	defer w.leave(outer)
	for decorator := range decorated.children() {
		if decorator.kind() != "decorator" {
			continue
		}
		text := decorator.child(0).text()
		if kind == Method && (strings.HasSuffix(text, "property") || strings.HasSuffix(text, ".setter")) {
			w.def(id).Kind = Property
		}
		static = static || text == "staticmethod"
		if inner := decorator.child(0); inner.kind() == "call" {
			w.node(inner)
		} else {
			w.callOf(inner)
		}
	}
	if kind == Class {
		w.classBody(id, n)
	} else {
		w.function(id, n, kind == Method && !static)
	}
}

func (w *pythonWalker) classBody(id DefID, n node) {
	for base := range n.field("superclasses").children() {
		if typ := w.annotation(base); base.kind() != "keyword_argument" && base.text() != "object" {
			w.addBase(id, typ)
		}
	}
	fields, self, infer := w.fields, w.self, w.infer
	w.fields, w.self, w.infer = newAssignedFields(), "", false
	w.node(n.field("body"))
	w.file.Defs = append(w.file.Defs, w.fields.defs...)
	w.fields, w.self, w.infer = fields, self, infer
}

func (w *pythonWalker) function(id DefID, n node, bound bool) {
	self, class, infer := w.self, w.class, w.infer
	defer func() { w.self, w.class, w.infer = self, class, infer }()
	w.def(id).Test = strings.HasPrefix(w.def(id).Name, "test")
	w.setType(id, Nothing)
	if w.infer = !n.field("return_type").exists(); !w.infer {
		w.setType(id, w.node(n.field("return_type")))
	}
	w.parameters(n.field("parameters"))
	if first := n.field("parameters").child(0); bound && first.kind() == "identifier" {
		w.self, w.class = first.text(), w.def(id).Parent
		w.bind(w.self, w.defExpr(w.class))
	}
	w.node(n.field("body"))
}

func (w *pythonWalker) parameters(list node) {
	for parameter := range list.children() {
		w.node(parameter.field("value"))
		typ, name := w.node(parameter.field("type")), parameter
		if strings.HasSuffix(parameter.kind(), "_parameter") {
			name = parameter.child(0)
		}
		if name.kind() == "identifier" {
			w.bind(name.text(), typ)
		} else {
			w.bindAll(name, "identifier")
		}
	}
}

func (w *pythonWalker) assignment(n node) ExprID {
	left := n.field("left")
	read := func() ExprID { return w.declared(n.field("type"), n.field("right")) }
	if scope := w.scopeKind(); left.kind() == "identifier" && !scope.IsFunction() {
		kind := valueKind(left.text())
		if scope == Class {
			kind = Field
		}
		return w.def(w.define(kind, left, n, read)).Type
	}
	value := read()
	switch {
	case left.kind() == "identifier" && w.reassign(left.text(), value):
	case left.kind() == "attribute" && w.self != "" && left.field("object").text() == w.self:
		w.assignField(w.fields, w.class, left.field("attribute"), n, value)
		w.node(left)
	default:
		w.bindTarget(left, value)
	}
	return value
}

func (w *pythonWalker) bindTarget(target node, value ExprID) {
	switch target.kind() {
	case "identifier":
		w.bind(target.text(), value)
	case "attribute", "subscript":
		w.node(target)
	default:
		for part := range target.children() {
			w.bindTarget(part, Unknown)
		}
	}
}

func (w *pythonWalker) imports(n node) {
	from := n.field("module_name")
	for item := range n.children() {
		name, alias := item, item.field("alias").text()
		if item.kind() == "aliased_import" {
			name = item.field("name")
		}
		switch {
		case item.kind() == "wildcard_import":
			w.addImport(Wildcard, w.module(from.text()), n.line())
		case item.role() != "name":
		case from.exists() && alias == "":
			w.addImport(name.text(), w.selection(w.module(from.text()), name.text()), item.line())
		case from.exists():
			w.addImport(alias, w.selection(w.module(from.text()), name.text()), item.line())
		case alias != "":
			w.addImport(alias, w.module(name.text()), item.line())
		default:
			top := name.child(0).text()
			w.addImport(top, w.module(top), item.line())
			if top != name.text() {
				w.addImport("", w.module(name.text()), item.line())
			}
		}
	}
}
