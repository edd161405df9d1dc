package syntax

import "strings"

func (w *jsWalker) statement(n node) ExprID {
	switch n.Kind() {
	case "statement_block", "for_statement", "switch_body":
		w.nesting++
		w.scoped(n)
		w.nesting--
	case "for_in_statement":
		defer w.leave(w.mark())
		w.pattern(n.Field("left"), w.derive(OpElem, w.node(n.Field("right"))))
		w.node(n.Field("body"))
	case "catch_clause":
		defer w.leave(w.mark())
		w.pattern(n.Field("parameter"), Unknown)
		w.node(n.Field("body"))
	case "return_statement":
		value := w.each(n)
		if w.inferring && n.Count() > 0 {
			w.setType(w.infer, w.either(w.def(w.infer).Type, value))
		}
	case "assignment_expression":
		return w.assignment(n)
	case "pair":
		if value := n.Field("value"); isJSFunction(value) && n.Field("key").Kind() != "computed_property_name" {
			w.namedFunction(Method, n.Field("key"), n, value)
		} else {
			w.each(n)
		}
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *jsWalker) expression(n node) ExprID {
	switch n.Kind() {
	case "identifier", "type_identifier", "shorthand_property_identifier":
		return w.name(n)
	case "this", "this_type":
		return w.locals["this"]
	case "super":
		return w.derive(OpSuper, w.locals["this"])
	case "member_expression":
		return w.member(n.Field("object"), n.Field("property"))
	case "nested_type_identifier", "nested_identifier":
		return w.member(n.Child(0), n.Last())
	case "call_expression":
		return w.callExpression(n)
	case "new_expression":
		result := w.callOf(n.Field("constructor"))
		w.each(n.Field("type_arguments"))
		w.each(n.Field("arguments"))
		return result
	case "jsx_opening_element", "jsx_self_closing_element":
		w.element(n)
		return Unknown
	case "jsx_closing_element":
		return Unknown
	case "subscript_expression":
		w.node(n.Field("index"))
		return w.derive(OpElem, w.node(n.Field("object")))
	case "await_expression", "parenthesized_expression", "non_null_expression", "as_expression", "type_annotation", "parenthesized_type", "readonly_type", "literal_type":
		return w.each(n)
	case "union_type", "intersection_type":
		return w.anyOf(n)
	case "generic_type":
		return w.generic(w.node(n.Field("name")), w.values(n.Field("type_arguments")))
	case "array_type":
		return w.list(w.each(n))
	case "object_type":
		return w.defExpr(w.define(Type, node{}, n, func() ExprID { return w.opaque(n) }))
	case "function_type":
		defer w.leave(w.mark())
		return w.funcOf(w.function(TopLevel, n))
	case "null", "undefined":
		return Nothing
	case "string", "template_string", "number", "regex", "true", "false", "array":
		w.each(n)
		return Foreign
	case "predefined_type":
		if text := n.Text(); text == "string" || text == "number" || text == "boolean" {
			return Foreign
		}
	}
	return w.opaque(n)
}

// element reads <Name …>, which calls the component.
func (w *jsWalker) element(n node) {
	for part := range n.Children() {
		if part.Role() != "name" {
			w.node(part)
		} else if part.Kind() != "identifier" || isCapitalized(part.Text()) {
			w.callOf(part)
		}
	}
}

func (w *jsWalker) callExpression(n node) ExprID {
	if module, ok := w.required(n); ok {
		w.addImport("", module, n.Line())
		return module
	}
	callee := n.Field("function")
	arguments := n.Field("arguments")
	if kind := jsTestKind(callee); kind != "" && arguments.Count() > 1 && !isJSFunction(arguments.Child(0)) {
		w.node(callee.Field("arguments")) // the table of test.each
		defer w.leave(w.openTestCall(kind, arguments.Child(0), n))
		return w.opaque(arguments)
	}
	if callee.Kind() == "super" && w.class != nil {
		since := len(w.file.Refs)
		w.call(w.useMember(w.node(callee), "constructor", n.Line()), since)
	}
	result := w.callOf(callee)
	w.each(n.Field("type_arguments"))
	w.each(arguments)
	return result
}

// jsTestKind recognises test(…), it.only(…), describe.each(…)(…), t.test(…) and the like.
func jsTestKind(callee node) Kind {
	switch callee.Kind() {
	case "call_expression":
		return jsTestKind(callee.Field("function"))
	case "member_expression":
		object := callee.Field("object")
		switch property := callee.Field("property").Text(); property {
		case "only", "skip", "todo", "each", "for", "concurrent", "serial", "sequential", "failing", "fails", "skipIf", "runIf":
			return jsTestKind(object)
		case "test", "describe":
			if owner := object.Text(); owner == "t" || owner == "test" || owner == "Deno" || owner == "QUnit" || owner == "tap" {
				return jsTestWord(property)
			}
		}
	case "identifier":
		return jsTestWord(callee.Text())
	}
	return ""
}

func jsTestWord(word string) Kind {
	switch word {
	case "test", "it", "specify", "xit", "xtest":
		return Test
	case "describe", "suite", "context", "xdescribe":
		return Suite
	}
	return ""
}

func (w *jsWalker) assignment(n node) ExprID {
	left := n.Field("left")
	right := n.Field("right")
	object := left.Field("object")
	property := left.Field("property")
	if left.Kind() == "member_expression" {
		if w.commonJSExport(n, left, right) {
			return Unknown
		}
		if isJSFunction(right) && object.Kind() != "this" {
			return w.defExpr(w.assignedMethod(n, object, property, right))
		}
	}
	value := w.node(right)
	if left.Kind() == "identifier" && w.reassign(left.Text(), value) {
		return value
	}
	if object.Kind() == "this" && property.Exists() && w.class != nil && w.locals["this"] == w.defExpr(w.class.id) {
		w.assignField(w.class.fields, w.class.id, property, n, value)
	}
	w.node(left)
	return value
}

// assignedMethod reads Cart.prototype.total = function () {…} and app.use = function () {…}.
func (w *jsWalker) assignedMethod(n, object, name, fn node) DefID {
	defer w.leave(w.mark())
	if object.Field("property").Text() == "prototype" {
		object = object.Field("object")
	}
	w.bind("this", w.node(object))
	id := w.namedFunction(Method, name, n, fn)
	if object.Kind() == "identifier" {
		w.def(id).Owner = object.Text()
	}
	return id
}

// commonJSExport reads an assignment to module.exports or to one of its members.
func (w *jsWalker) commonJSExport(n, left, right node) bool {
	object := left.Field("object").Text()
	switch {
	case left.Text() == "module.exports" && right.Kind() == "object":
		for entry := range right.Children() {
			value := entry.Field("value")
			if entry.Kind() == "pair" && !isJSFunction(value) {
				w.exportAs(unquote(entry.Field("key").Text()), value)
			} else if entry.Kind() != "shorthand_property_identifier" {
				w.node(entry)
			}
		}
	case left.Text() == "module.exports":
		w.exportAs(DefaultExport, right)
		if module, ok := w.required(right); ok {
			w.addImport(Wildcard, module, n.Line())
		}
	case object != "exports" && object != "module.exports":
		return false
	case isJSFunction(right) || right.Kind() == "class":
		w.namedValue(Variable, left.Field("property"), n, right)
	default:
		w.exportAs(left.Field("property").Text(), right)
	}
	return true
}

func (w *jsWalker) exportAs(name string, value node) {
	switch {
	case value.Kind() != "identifier":
		w.addImport(name, w.node(value), value.Line())
	case value.Text() != name:
		w.addImport(name, w.global(value.Text()), value.Line())
	}
}

// required recognises require("x"), require("x").y and await import("x").
func (w *jsWalker) required(n node) (ExprID, bool) {
	switch n.Kind() {
	case "await_expression":
		return w.required(n.Child(0))
	case "member_expression":
		if module, ok := w.required(n.Field("object")); ok {
			return w.selection(module, n.Field("property").Text()), true
		}
	case "call_expression":
		callee := n.Field("function").Text()
		spec := n.Field("arguments").Child(0)
		if (callee == "require" || callee == "import") && spec.Kind() == "string" {
			return w.module(unquote(spec.Text())), true
		}
	}
	return Unknown, false
}

func (w *jsWalker) importPattern(n node, from ExprID) {
	switch n.Kind() {
	case "identifier":
		w.addImport(n.Text(), from, n.Line())
	case "shorthand_property_identifier_pattern":
		w.addImport(n.Text(), w.selection(from, n.Text()), n.Line())
	case "pair_pattern":
		w.importPattern(n.Field("value"), w.selection(from, n.Field("key").Text()))
	case "object_pattern":
		for part := range n.Children() {
			w.importPattern(part, from)
		}
	}
}

func (w *jsWalker) importStatement(n node) {
	if clause := n.ChildOfKind("import_require_clause"); clause.Exists() {
		w.addImport(clause.Child(0).Text(), w.module(unquote(clause.Last().Text())), n.Line())
		return
	}
	module := w.module(unquote(n.Field("source").Text()))
	clause := n.ChildOfKind("import_clause")
	if !clause.Exists() {
		w.addImport("", module, n.Line())
	}
	for part := range clause.Children() {
		switch part.Kind() {
		case "identifier":
			w.addImport(part.Text(), w.selection(module, DefaultExport), part.Line())
		case "namespace_import":
			w.addImport(part.Child(0).Text(), module, part.Line())
		case "named_imports":
			for item := range part.Children() {
				w.addImport(item.Last().Text(), w.selection(module, item.Field("name").Text()), item.Line())
			}
		}
	}
}

func (w *jsWalker) exportStatement(n node) {
	source := n.Field("source")
	clause := n.ChildOfKind("export_clause")
	if source.Exists() {
		w.reexport(n, w.module(unquote(source.Text())))
		return
	}
	for item := range clause.Children() {
		w.exportAs(item.Last().Text(), item.Field("name"))
	}
	if clause.Exists() {
		return
	}
	for decorator := range n.Children() {
		if decorator.Kind() == "decorator" {
			w.node(decorator)
		}
	}
	declaration := n.Field("declaration")
	if !declaration.Exists() {
		w.exportAs(DefaultExport, n.Last())
		return
	}
	w.prelude = n
	w.node(declaration)
	w.prelude = node{}
	if strings.HasSuffix(strings.TrimSpace(n.TextBefore(declaration)), "default") {
		w.addImport(DefaultExport, w.global(declaration.Field("name").Text()), n.Line())
	}
}

func (w *jsWalker) reexport(n node, module ExprID) {
	clause := n.ChildOfKind("export_clause")
	namespace := n.ChildOfKind("namespace_export")
	for item := range clause.Children() {
		w.addImport(item.Last().Text(), w.selection(module, item.Field("name").Text()), item.Line())
	}
	if namespace.Exists() {
		w.addImport(namespace.Child(0).Text(), module, n.Line())
	} else if !clause.Exists() {
		w.addImport(Wildcard, module, n.Line())
	}
}
