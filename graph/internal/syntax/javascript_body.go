package syntax

import "strings"

func (w *jsWalker) statement(n node) ExprID {
	switch n.kind() {
	case "statement_block", "for_statement", "switch_body":
		w.nesting++
		w.scoped(n)
		w.nesting--
	case "for_in_statement":
		defer w.leave(w.mark())
		w.pattern(n.field("left"), w.derive(OpElem, w.node(n.field("right"))))
		w.node(n.field("body"))
	case "catch_clause":
		defer w.leave(w.mark())
		w.pattern(n.field("parameter"), Unknown)
		w.node(n.field("body"))
	case "return_statement":
		if value := w.each(n); w.inferring && n.count() > 0 {
			w.setType(w.infer, w.either(w.def(w.infer).Type, value))
		}
	case "assignment_expression":
		return w.assignment(n)
	case "pair":
		if value := n.field("value"); isJSFunction(value) && n.field("key").kind() != "computed_property_name" {
			w.namedFunction(Method, n.field("key"), n, value)
		} else {
			w.each(n)
		}
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *jsWalker) expression(n node) ExprID {
	switch n.kind() {
	case "identifier", "type_identifier", "shorthand_property_identifier":
		return w.name(n)
	case "this", "this_type":
		return w.locals["this"]
	case "super":
		return w.derive(OpSuper, w.locals["this"])
	case "member_expression":
		return w.member(n.field("object"), n.field("property"))
	case "nested_type_identifier", "nested_identifier":
		return w.member(n.child(0), n.last())
	case "call_expression":
		return w.callExpression(n)
	case "new_expression":
		result := w.callOf(n.field("constructor"))
		w.each(n.field("type_arguments"))
		w.each(n.field("arguments"))
		return result
	case "jsx_opening_element", "jsx_self_closing_element":
		w.element(n)
		return Unknown
	case "jsx_closing_element":
		return Unknown
	case "subscript_expression":
		w.node(n.field("index"))
		return w.derive(OpElem, w.node(n.field("object")))
	case "await_expression", "parenthesized_expression", "non_null_expression", "as_expression", "type_annotation", "parenthesized_type", "readonly_type", "literal_type":
		return w.each(n)
	case "union_type", "intersection_type":
		return w.anyOf(n)
	case "generic_type":
		return w.generic(w.node(n.field("name")), w.values(n.field("type_arguments")))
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
		if text := n.text(); text == "string" || text == "number" || text == "boolean" {
			return Foreign
		}
	}
	return w.opaque(n)
}

// element reads <Name …>, which calls the component.
func (w *jsWalker) element(n node) {
	for part := range n.children() {
		if part.role() != "name" {
			w.node(part)
		} else if part.kind() != "identifier" || isCapitalized(part.text()) {
			w.callOf(part)
		}
	}
}

func (w *jsWalker) callExpression(n node) ExprID {
	if module, ok := w.required(n); ok {
		w.addImport("", module, n.line())
		return module
	}
	callee, arguments := n.field("function"), n.field("arguments")
	if kind := jsTestKind(callee); kind != "" && arguments.count() > 1 && !isJSFunction(arguments.child(0)) {
		w.node(callee.field("arguments")) // the table of test.each
		defer w.leave(w.openTestCall(kind, arguments.child(0), n))
		return w.opaque(arguments)
	}
	if callee.kind() == "super" && w.class != nil {
		since := len(w.file.Refs)
		w.call(w.useMember(w.node(callee), "constructor", n.line()), since)
	}
	result := w.callOf(callee)
	w.each(n.field("type_arguments"))
	w.each(arguments)
	return result
}

// jsTestKind recognises test(…), it.only(…), describe.each(…)(…), t.test(…) and the like.
func jsTestKind(callee node) Kind {
	switch callee.kind() {
	case "call_expression":
		return jsTestKind(callee.field("function"))
	case "member_expression":
		object := callee.field("object")
		switch property := callee.field("property").text(); property {
		case "only", "skip", "todo", "each", "for", "concurrent", "serial", "sequential", "failing", "fails", "skipIf", "runIf":
			return jsTestKind(object)
		case "test", "describe":
			if owner := object.text(); owner == "t" || owner == "test" || owner == "Deno" || owner == "QUnit" || owner == "tap" {
				return jsTestWord(property)
			}
		}
	case "identifier":
		return jsTestWord(callee.text())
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
	left, right := n.field("left"), n.field("right")
	object, property := left.field("object"), left.field("property")
	if left.kind() == "member_expression" {
		if w.commonJSExport(n, left, right) {
			return Unknown
		}
		if isJSFunction(right) && object.kind() != "this" {
			return w.defExpr(w.assignedMethod(n, object, property, right))
		}
	}
	value := w.node(right)
	if left.kind() == "identifier" && w.reassign(left.text(), value) {
		return value
	}
	if object.kind() == "this" && property.exists() && w.class != nil && w.locals["this"] == w.defExpr(w.class.id) {
		w.assignField(w.class.fields, w.class.id, property, n, value)
	}
	w.node(left)
	return value
}

// assignedMethod reads Cart.prototype.total = function () {…} and app.use = function () {…}.
func (w *jsWalker) assignedMethod(n, object, name, fn node) DefID {
	defer w.leave(w.mark())
	if object.field("property").text() == "prototype" {
		object = object.field("object")
	}
	w.bind("this", w.node(object))
	id := w.namedFunction(Method, name, n, fn)
	if object.kind() == "identifier" {
		w.def(id).Owner = object.text()
	}
	return id
}

// commonJSExport reads an assignment to module.exports or to one of its members.
func (w *jsWalker) commonJSExport(n, left, right node) bool {
	switch object := left.field("object").text(); {
	case left.text() == "module.exports" && right.kind() == "object":
		for entry := range right.children() {
			if value := entry.field("value"); entry.kind() == "pair" && !isJSFunction(value) {
				w.exportAs(unquote(entry.field("key").text()), value)
			} else if entry.kind() != "shorthand_property_identifier" {
				w.node(entry)
			}
		}
	case left.text() == "module.exports":
		w.exportAs(DefaultExport, right)
		if module, ok := w.required(right); ok {
			w.addImport(Wildcard, module, n.line())
		}
	case object != "exports" && object != "module.exports":
		return false
	case isJSFunction(right) || right.kind() == "class":
		w.namedValue(Variable, left.field("property"), n, right)
	default:
		w.exportAs(left.field("property").text(), right)
	}
	return true
}

func (w *jsWalker) exportAs(name string, value node) {
	switch {
	case value.kind() != "identifier":
		w.addImport(name, w.node(value), value.line())
	case value.text() != name:
		w.addImport(name, w.global(value.text()), value.line())
	}
}

// required recognises require("x"), require("x").y and await import("x").
func (w *jsWalker) required(n node) (ExprID, bool) {
	switch n.kind() {
	case "await_expression":
		return w.required(n.child(0))
	case "member_expression":
		if module, ok := w.required(n.field("object")); ok {
			return w.selection(module, n.field("property").text()), true
		}
	case "call_expression":
		callee, spec := n.field("function").text(), n.field("arguments").child(0)
		if (callee == "require" || callee == "import") && spec.kind() == "string" {
			return w.module(unquote(spec.text())), true
		}
	}
	return Unknown, false
}

func (w *jsWalker) importPattern(n node, from ExprID) {
	switch n.kind() {
	case "identifier":
		w.addImport(n.text(), from, n.line())
	case "shorthand_property_identifier_pattern":
		w.addImport(n.text(), w.selection(from, n.text()), n.line())
	case "pair_pattern":
		w.importPattern(n.field("value"), w.selection(from, n.field("key").text()))
	case "object_pattern":
		for part := range n.children() {
			w.importPattern(part, from)
		}
	}
}

func (w *jsWalker) importStatement(n node) {
	if clause := n.childOfKind("import_require_clause"); clause.exists() {
		w.addImport(clause.child(0).text(), w.module(unquote(clause.last().text())), n.line())
		return
	}
	module, clause := w.module(unquote(n.field("source").text())), n.childOfKind("import_clause")
	if !clause.exists() {
		w.addImport("", module, n.line())
	}
	for part := range clause.children() {
		switch part.kind() {
		case "identifier":
			w.addImport(part.text(), w.selection(module, DefaultExport), part.line())
		case "namespace_import":
			w.addImport(part.child(0).text(), module, part.line())
		case "named_imports":
			for item := range part.children() {
				w.addImport(item.last().text(), w.selection(module, item.field("name").text()), item.line())
			}
		}
	}
}

func (w *jsWalker) exportStatement(n node) {
	source, clause := n.field("source"), n.childOfKind("export_clause")
	if source.exists() {
		w.reexport(n, w.module(unquote(source.text())))
		return
	}
	for item := range clause.children() {
		w.exportAs(item.last().text(), item.field("name"))
	}
	if clause.exists() {
		return
	}
	for decorator := range n.children() {
		if decorator.kind() == "decorator" {
			w.node(decorator)
		}
	}
	declaration := n.field("declaration")
	if !declaration.exists() {
		w.exportAs(DefaultExport, n.last())
		return
	}
	w.prelude = n
	w.node(declaration)
	w.prelude = node{}
	if strings.HasSuffix(strings.TrimSpace(n.textBefore(declaration)), "default") {
		w.addImport(DefaultExport, w.global(declaration.field("name").text()), n.line())
	}
}

func (w *jsWalker) reexport(n node, module ExprID) {
	clause, namespace := n.childOfKind("export_clause"), n.childOfKind("namespace_export")
	for item := range clause.children() {
		w.addImport(item.last().text(), w.selection(module, item.field("name").text()), item.line())
	}
	if namespace.exists() {
		w.addImport(namespace.child(0).text(), module, n.line())
	} else if !clause.exists() {
		w.addImport(Wildcard, module, n.line())
	}
}
