package syntax

import "strings"

// javaWalker reads Java.
type javaWalker struct{ *walker }

func (w *javaWalker) node(n node) ExprID {
	switch n.Kind() {
	case "package_declaration":
		w.file.Package = n.Last().Text()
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
		w.define(Variant, n.Field("name"), n, func() ExprID {
			w.node(n.Field("arguments"))
			return w.node(n.Field("body"))
		})
	case "field_declaration", "constant_declaration", "local_variable_declaration":
		w.variables(n)
	case "formal_parameter", "resource":
		if !n.Field("name").Exists() {
			return w.opaque(n)
		}
		w.bind(n.Field("name").Text(), w.declared(n.Field("type"), n.Field("value")))
	case "spread_parameter":
		w.bind(n.Last().Field("name").Text(), w.list(w.node(n.Child(n.Count()-2))))
	case "catch_formal_parameter":
		w.bind(n.Field("name").Text(), w.anyOf(n.ChildOfKind("catch_type")))
	case "instanceof_expression":
		w.node(n.Field("left"))
		w.bind(n.Field("name").Text(), w.node(n.Field("right")))
	case "enhanced_for_statement":
		defer w.leave(w.mark())
		element := w.derive(OpElem, w.node(n.Field("value")))
		typ := w.node(n.Field("type"))
		if typ != Unknown {
			element = typ
		}
		w.bind(n.Field("name").Text(), element)
		w.node(n.Field("body"))
	case "lambda_expression":
		defer w.leave(w.mark())
		if parameters := n.Field("parameters"); parameters.Kind() == "formal_parameters" {
			w.each(parameters)
		} else {
			w.bindAll(parameters, "identifier")
		}
		w.node(n.Field("body"))
	case "block", "for_statement", "catch_clause", "try_with_resources_statement", "switch_block":
		w.scoped(n)
	case "", "break_statement", "continue_statement":
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *javaWalker) expression(n node) ExprID {
	switch n.Kind() {
	case "identifier", "type_identifier":
		if n.Text() == "var" || n.Role() == "key" {
			return Unknown
		}
		return w.name(n)
	case "this":
		return w.locals["this"]
	case "super":
		return w.derive(OpSuper, w.locals["this"])
	case "field_access", "scoped_type_identifier", "scoped_identifier":
		return w.member(n.Child(0), n.Last())
	case "method_invocation":
		result := w.callMember(n.Field("object"), n.Field("name"))
		w.arguments(n)
		return result
	case "method_reference":
		if n.Count() == 1 { // Type::new
			w.callOf(n.Child(0))
		} else {
			w.callMember(n.Child(0), n.Last())
		}
		return Unknown
	case "object_creation_expression":
		return w.creation(n)
	case "generic_type":
		return w.generic(w.node(n.Child(0)), w.values(n.ChildOfKind("type_arguments")))
	case "array_type":
		return w.list(w.node(n.Field("element")))
	case "array_access":
		w.node(n.Field("index"))
		return w.derive(OpElem, w.node(n.Field("array")))
	case "cast_expression":
		return w.declared(n.Field("type"), n.Field("value"))
	case "parenthesized_expression", "wildcard":
		return w.each(n)
	case "string_literal", "integral_type", "floating_point_type", "boolean_type", "void_type":
		return Foreign
	}
	return w.opaque(n)
}

// arguments reads those of the call that was just recorded.
func (w *javaWalker) arguments(call node) {
	list := call.Field("arguments")
	if last := len(w.file.Refs) - 1; last >= 0 && w.file.Refs[last].Call {
		w.file.Refs[last].Arity = list.Count() + 1
	}
	w.each(list)
}

func (w *javaWalker) creation(n node) ExprID {
	name := n.Field("type")
	if name.Kind() == "generic_type" {
		w.each(name.ChildOfKind("type_arguments"))
		name = name.Child(0)
	}
	typ := w.callOf(name)
	w.arguments(n)
	if body := n.ChildOfKind("class_body"); body.Exists() {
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
	parts := strings.Split(n.Child(0).Text(), ".")
	wildcard := n.ChildOfKind("asterisk").Exists()
	classAt := len(parts)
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
		w.addImport(Wildcard, target, n.Line())
	} else {
		w.addImport(parts[len(parts)-1], target, n.Line())
	}
}

func (w *javaWalker) openDeclaration(kind Kind, n node) (DefID, block) {
	id, outer := w.open(kind, n.Field("name"), n, node{})
	for modifier := range n.ChildOfKind("modifiers").Children() {
		name := modifier.Field("name").Text()
		w.def(id).Test = w.def(id).Test || kind == Method && (strings.HasSuffix(name, "Test") || name == "TestFactory")
		w.node(modifier)
	}
	for parameter := range n.Field("type_parameters").Children() {
		w.bind(parameter.Child(0).Text(), w.each(parameter.ChildOfKind("type_bound")))
	}
	return id, outer
}

func (w *javaWalker) typeDeclaration(kind Kind, n node) {
	id, outer := w.openDeclaration(kind, n)
	defer w.leave(outer)
	for part := range n.Children() {
		switch part.Kind() {
		case "superclass":
			w.addBase(id, w.each(part))
		case "super_interfaces", "extends_interfaces":
			for _, base := range w.values(part.Child(0)) {
				w.addBase(id, base)
			}
		}
	}
	for component := range n.Field("parameters").Children() {
		w.define(Field, component.Field("name"), component, func() ExprID { return w.node(component.Field("type")) })
	}
	w.bind("this", w.defExpr(id))
	w.each(n.Field("body"))
}

func (w *javaWalker) method(n node) {
	id, outer := w.openDeclaration(Method, n)
	defer w.leave(outer)
	w.def(id).Test = w.def(id).Test || strings.HasPrefix(w.def(id).Name, "test")
	w.setType(id, w.node(n.Field("type")))
	if parameters := n.Field("parameters"); parameters.Exists() && !parameters.ChildOfKind("spread_parameter").Exists() {
		w.def(id).Arity = parameters.Count() + 1
	}
	w.each(n.Field("parameters"))
	w.each(n.ChildOfKind("throws"))
	w.each(n.Field("body"))
}

func (w *javaWalker) variables(n node) {
	for declarator := range n.Children() {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		name := declarator.Field("name")
		read := func() ExprID { return w.declared(n.Field("type"), declarator.Field("value")) }
		switch {
		case n.Kind() == "local_variable_declaration":
			w.bind(name.Text(), read())
		case valueKind(name.Text()) == Constant:
			w.define(Constant, name, n, read)
		default:
			w.define(Field, name, n, read)
		}
	}
}
