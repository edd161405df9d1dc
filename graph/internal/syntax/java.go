package syntax

import "strings"

// javaWalker reads Java.
type javaWalker struct{ *walker }

func (w *javaWalker) node(n node) ExprID {
	switch n.kind() {
	case "package_declaration":
		w.file.Package = n.last().text()
	case "import_declaration":
		w.importDeclaration(n)
	case "class_declaration", "record_declaration":
		w.typeDeclaration(Class, n)
	case "interface_declaration", "annotation_type_declaration":
		w.typeDeclaration(Interface, n)
	case "enum_declaration":
		w.typeDeclaration(Enum, n)
	case "method_declaration", "constructor_declaration", "compact_constructor_declaration":
		w.method(n)
	case "enum_constant":
		w.define(Variant, n.field("name"), n, func() ExprID {
			w.node(n.field("arguments"))
			return w.node(n.field("body"))
		})
	case "field_declaration", "constant_declaration", "local_variable_declaration":
		w.variables(n)
	case "formal_parameter", "resource":
		if !n.field("name").exists() {
			return w.opaque(n)
		}
		w.bind(n.field("name").text(), w.declared(n.field("type"), n.field("value")))
	case "spread_parameter":
		w.bind(n.last().field("name").text(), w.list(w.node(n.child(n.count()-2))))
	case "catch_formal_parameter":
		w.bind(n.field("name").text(), w.anyOf(n.childOfKind("catch_type")))
	case "instanceof_expression":
		w.node(n.field("left"))
		w.bind(n.field("name").text(), w.node(n.field("right")))
	case "enhanced_for_statement":
		defer w.leave(w.mark())
		element := w.derive(OpElem, w.node(n.field("value")))
		if typ := w.node(n.field("type")); typ != Unknown {
			element = typ
		}
		w.bind(n.field("name").text(), element)
		w.node(n.field("body"))
	case "lambda_expression":
		defer w.leave(w.mark())
		if parameters := n.field("parameters"); parameters.kind() == "formal_parameters" {
			w.each(parameters)
		} else {
			w.bindAll(parameters, "identifier")
		}
		w.node(n.field("body"))
	case "block", "for_statement", "catch_clause", "try_with_resources_statement", "switch_block":
		w.scoped(n)
	case "", "break_statement", "continue_statement":
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *javaWalker) expression(n node) ExprID {
	switch n.kind() {
	case "identifier", "type_identifier":
		if n.text() == "var" || n.role() == "key" {
			return Unknown
		}
		return w.name(n)
	case "this":
		return w.locals["this"]
	case "super":
		return w.derive(OpSuper, w.locals["this"])
	case "field_access", "scoped_type_identifier", "scoped_identifier":
		return w.member(n.child(0), n.last())
	case "method_invocation":
		result := w.callMember(n.field("object"), n.field("name"))
		w.arguments(n)
		return result
	case "method_reference":
		if n.count() == 1 { // Type::new
			w.callOf(n.child(0))
		} else {
			w.callMember(n.child(0), n.last())
		}
		return Unknown
	case "object_creation_expression":
		return w.creation(n)
	case "generic_type":
		return w.generic(w.node(n.child(0)), w.values(n.childOfKind("type_arguments")))
	case "array_type":
		return w.list(w.node(n.field("element")))
	case "array_access":
		w.node(n.field("index"))
		return w.derive(OpElem, w.node(n.field("array")))
	case "cast_expression":
		return w.declared(n.field("type"), n.field("value"))
	case "parenthesized_expression", "wildcard":
		return w.each(n)
	case "string_literal", "integral_type", "floating_point_type", "boolean_type", "void_type":
		return Foreign
	}
	return w.opaque(n)
}

// arguments reads those of the call that was just recorded.
func (w *javaWalker) arguments(call node) {
	list := call.field("arguments")
	if last := len(w.file.Refs) - 1; last >= 0 && w.file.Refs[last].Call {
		w.file.Refs[last].Arity = list.count() + 1
	}
	w.each(list)
}

func (w *javaWalker) creation(n node) ExprID {
	name := n.field("type")
	if name.kind() == "generic_type" {
		w.each(name.childOfKind("type_arguments"))
		name = name.child(0)
	}
	typ := w.callOf(name)
	w.arguments(n)
	if body := n.childOfKind("class_body"); body.exists() {
		id, outer := w.open(Class, node{}, n, node{})
		w.addBase(id, typ)
		w.bind("this", w.defExpr(id))
		w.each(body)
		w.leave(outer)
	}
	return typ
}

func (w *javaWalker) importDeclaration(n node) {
	// The package is the part before the first class, which is capitalised.
	parts := strings.Split(n.child(0).text(), ".")
	wildcard, classAt := n.childOfKind("asterisk").exists(), len(parts)
	for i, part := range parts {
		if isCapitalized(part) || i == len(parts)-1 && !wildcard {
			classAt = i
			break
		}
	}
	target := w.module(strings.Join(parts[:classAt], "."))
	for _, part := range parts[classAt:] {
		target = w.selection(target, part)
	}
	if wildcard {
		w.addImport(Wildcard, target, n.line())
	} else {
		w.addImport(parts[len(parts)-1], target, n.line())
	}
}

func (w *javaWalker) openDeclaration(kind Kind, n node) (DefID, block) {
	id, outer := w.open(kind, n.field("name"), n, node{})
	for modifier := range n.childOfKind("modifiers").children() {
		name := modifier.field("name").text()
		w.def(id).Test = w.def(id).Test || kind == Method && (strings.HasSuffix(name, "Test") || name == "TestFactory")
		w.node(modifier)
	}
	for parameter := range n.field("type_parameters").children() {
		w.bind(parameter.child(0).text(), w.each(parameter.childOfKind("type_bound")))
	}
	return id, outer
}

func (w *javaWalker) typeDeclaration(kind Kind, n node) {
	id, outer := w.openDeclaration(kind, n)
	defer w.leave(outer)
	for part := range n.children() {
		switch part.kind() {
		case "superclass":
			w.addBase(id, w.each(part))
		case "super_interfaces", "extends_interfaces":
			for _, base := range w.values(part.child(0)) {
				w.addBase(id, base)
			}
		}
	}
	for component := range n.field("parameters").children() {
		w.define(Field, component.field("name"), component, func() ExprID { return w.node(component.field("type")) })
	}
	w.bind("this", w.defExpr(id))
	w.each(n.field("body"))
}

func (w *javaWalker) method(n node) {
	id, outer := w.openDeclaration(Method, n)
	defer w.leave(outer)
	w.def(id).Test = w.def(id).Test || strings.HasPrefix(w.def(id).Name, "test")
	w.setType(id, w.node(n.field("type")))
	if parameters := n.field("parameters"); parameters.exists() && !parameters.childOfKind("spread_parameter").exists() {
		w.def(id).Arity = parameters.count() + 1
	}
	w.each(n.field("parameters"))
	w.each(n.childOfKind("throws"))
	w.each(n.field("body"))
}

func (w *javaWalker) variables(n node) {
	for declarator := range n.children() {
		if declarator.kind() != "variable_declarator" {
			continue
		}
		name := declarator.field("name")
		read := func() ExprID { return w.declared(n.field("type"), declarator.field("value")) }
		switch {
		case n.kind() == "local_variable_declaration":
			w.bind(name.text(), read())
		case valueKind(name.text()) == Constant:
			w.define(Constant, name, n, read)
		default:
			w.define(Field, name, n, read)
		}
	}
}
