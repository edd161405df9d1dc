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
	switch n.Kind() {
	case "decorated_definition":
		w.definition(n.Field("definition"), n)
	case "function_definition", "class_definition":
		w.definition(n, node{})
	case "import_statement", "import_from_statement":
		w.imports(n)
	case "assignment":
		return w.assignment(n)
	case "named_expression":
		value := w.node(n.Field("value"))
		w.bind(n.Field("name").Text(), value)
		return value
	case "for_statement", "for_in_clause":
		w.bindTarget(n.Field("left"), w.derive(OpElem, w.node(n.Field("right"))))
		w.node(n.Field("body"))
		w.node(n.Field("alternative"))
	case "as_pattern":
		// with x as y: y is whatever __enter__ returns, which is nearly always x.
		w.bindTarget(n.Field("alias").Child(0), w.node(n.Child(0)))
	case "return_statement":
		value := w.each(n)
		if w.infer && n.Count() > 0 {
			w.setType(w.scope, w.either(w.def(w.scope).Type, value))
		}
	case "lambda":
		defer w.leave(w.mark())
		w.parameters(n.Field("parameters"))
		w.node(n.Field("body"))
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		defer w.leave(w.mark())
		for clause := range n.Children() {
			if clause.Role() != "body" {
				w.node(clause)
			}
		}
		return w.list(w.node(n.Field("body")))
	case "", "global_statement", "nonlocal_statement", "future_import_statement":
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *pythonWalker) expression(n node) ExprID {
	switch n.Kind() {
	case "identifier":
		return w.name(n)
	case "attribute":
		return w.member(n.Field("object"), n.Field("attribute"))
	case "call":
		if n.Field("function").Text() == "super" && w.self != "" {
			return w.derive(OpSuper, w.defExpr(w.class))
		}
		result := w.callOf(n.Field("function"))
		w.node(n.Field("arguments"))
		return result
	case "keyword_argument":
		return w.node(n.Field("value"))
	case "subscript":
		w.node(n.Field("subscript"))
		return w.derive(OpElem, w.node(n.Field("value")))
	case "await", "parenthesized_expression":
		return w.each(n)
	case "boolean_operator":
		return w.anyOf(n)
	case "type":
		return w.annotation(n.Child(0))
	case "none":
		return Nothing
	case "string", "concatenated_string", "integer", "float", "true", "false", "list", "dictionary", "set":
		w.each(n)
		return Foreign
	}
	return w.opaque(n)
}

func (w *pythonWalker) annotation(n node) ExprID {
	switch n.Kind() {
	case "type":
		return w.annotation(n.Child(0))
	case "string":
		if name := unquote(n.Text()); isIdentifier(name) {
			return w.use(name, n.Line())
		}
		return Unknown
	case "binary_operator", "union_type":
		return w.either(w.annotation(n.Child(0)), w.annotation(n.Child(1)))
	case "member_type":
		return w.member(n.Child(0), n.Child(1))
	case "generic_type", "subscript":
		holder := n
		if n.Kind() == "generic_type" {
			holder = n.Child(1)
		}
		var args []ExprID
		for arg := range holder.Children() {
			if arg.Role() != "value" {
				args = append(args, w.annotation(arg))
			}
		}
		if n.Child(0).Text() == "Union" {
			return Unknown
		}
		return w.generic(w.node(n.Child(0)), args)
	}
	if text := n.Text(); text == "Any" || text == "object" || text == "Self" || strings.HasSuffix(text, ".Any") {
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
	kind := w.functionKind()
	static := false
	if n.Kind() == "class_definition" {
		kind = Class
	}
	id, outer := w.open(kind, n.Field("name"), n, decorated)
	defer w.leave(outer)
	for decorator := range decorated.Children() {
		if decorator.Kind() != "decorator" {
			continue
		}
		text := decorator.Child(0).Text()
		if kind == Method && (strings.HasSuffix(text, "property") || strings.HasSuffix(text, ".setter")) {
			w.def(id).Kind = Property
		}
		static = static || text == "staticmethod"
		if inner := decorator.Child(0); inner.Kind() == "call" {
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
	for base := range n.Field("superclasses").Children() {
		typ := w.annotation(base)
		if base.Kind() != "keyword_argument" && base.Text() != "object" {
			w.addBase(id, typ)
		}
	}
	fields := w.fields
	self := w.self
	infer := w.infer
	w.fields = newAssignedFields()
	w.self = ""
	w.infer = false
	w.node(n.Field("body"))
	w.file.Defs = append(w.file.Defs, w.fields.defs...)
	w.fields = fields
	w.self = self
	w.infer = infer
}

func (w *pythonWalker) function(id DefID, n node, bound bool) {
	self := w.self
	class := w.class
	infer := w.infer
	defer func() { w.self, w.class, w.infer = self, class, infer }()
	w.def(id).Test = strings.HasPrefix(w.def(id).Name, "test")
	w.setType(id, Nothing)
	w.infer = !n.Field("return_type").Exists()
	if !w.infer {
		w.setType(id, w.node(n.Field("return_type")))
	}
	w.parameters(n.Field("parameters"))
	first := n.Field("parameters").Child(0)
	if bound && first.Kind() == "identifier" {
		w.self = first.Text()
		w.class = w.def(id).Parent
		w.bind(w.self, w.defExpr(w.class))
	}
	w.node(n.Field("body"))
}

func (w *pythonWalker) parameters(list node) {
	for parameter := range list.Children() {
		w.node(parameter.Field("value"))
		typ := w.node(parameter.Field("type"))
		name := parameter
		if strings.HasSuffix(parameter.Kind(), "_parameter") {
			name = parameter.Child(0)
		}
		if name.Kind() == "identifier" {
			w.bind(name.Text(), typ)
		} else {
			w.bindAll(name, "identifier")
		}
	}
}

func (w *pythonWalker) assignment(n node) ExprID {
	left := n.Field("left")
	read := func() ExprID { return w.declared(n.Field("type"), n.Field("right")) }
	scope := w.scopeKind()
	if left.Kind() == "identifier" && !scope.IsFunction() {
		kind := valueKind(left.Text())
		if scope == Class {
			kind = Field
		}
		return w.def(w.define(kind, left, n, read)).Type
	}
	value := read()
	switch {
	case left.Kind() == "identifier" && w.reassign(left.Text(), value):
	case left.Kind() == "attribute" && w.self != "" && left.Field("object").Text() == w.self:
		w.assignField(w.fields, w.class, left.Field("attribute"), n, value)
		w.node(left)
	default:
		w.bindTarget(left, value)
	}
	return value
}

func (w *pythonWalker) bindTarget(target node, value ExprID) {
	switch target.Kind() {
	case "identifier":
		w.bind(target.Text(), value)
	case "attribute", "subscript":
		w.node(target)
	default:
		for part := range target.Children() {
			w.bindTarget(part, Unknown)
		}
	}
}

func (w *pythonWalker) imports(n node) {
	from := n.Field("module_name")
	for item := range n.Children() {
		name := item
		alias := item.Field("alias").Text()
		if item.Kind() == "aliased_import" {
			name = item.Field("name")
		}
		switch {
		case item.Kind() == "wildcard_import":
			w.addImport(Wildcard, w.module(from.Text()), n.Line())
		case item.Role() != "name":
		case from.Exists() && alias == "":
			w.addImport(name.Text(), w.selection(w.module(from.Text()), name.Text()), item.Line())
		case from.Exists():
			w.addImport(alias, w.selection(w.module(from.Text()), name.Text()), item.Line())
		case alias != "":
			w.addImport(alias, w.module(name.Text()), item.Line())
		default:
			top := name.Child(0).Text()
			w.addImport(top, w.module(top), item.Line())
			if top != name.Text() {
				w.addImport("", w.module(name.Text()), item.Line())
			}
		}
	}
}
