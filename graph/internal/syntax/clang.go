package syntax

import "strings"

// cWalker reads C and C++. Nothing is preprocessed: both arms of an #if are read.
type cWalker struct {
	*walker
	template node // the template header before the declaration being visited
	inBody   bool
}

func (w *cWalker) node(n node) ExprID {
	switch n.kind() {
	case "function_definition":
		w.function(n)
	case "template_declaration":
		defer w.leave(w.mark())
		w.bindAll(n.field("parameters"), "type_identifier")
		w.template = n
		w.node(n.last())
		w.template = node{}
	case "struct_specifier", "union_specifier":
		return w.record(Struct, n)
	case "class_specifier":
		return w.record(Class, n)
	case "enum_specifier":
		return w.record(Enum, n)
	case "enumerator":
		w.define(Constant, n.field("name"), n, func() ExprID { return w.node(n.field("value")) })
	case "namespace_definition":
		_, outer := w.open(Module, n.field("name"), n, node{})
		w.each(n.field("body"))
		w.leave(outer)
	case "alias_declaration":
		w.define(Alias, n.field("name"), n, func() ExprID { return w.node(n.field("type")) })
	case "preproc_def", "preproc_function_def":
		w.macro(n)
	case "preproc_include":
		if path := n.field("path"); path.kind() == "string_literal" {
			w.addImport("", w.module(unquote(path.text())), n.line())
		}
	case "type_definition", "declaration", "field_declaration", "parameter_declaration", "optional_parameter_declaration":
		w.declaration(n)
	case "for_range_loop":
		defer w.leave(w.mark())
		w.node(n.field("type"))
		w.bind(declaredName(n.field("declarator")).text(), w.derive(OpElem, w.node(n.field("right"))))
		w.node(n.field("body"))
	case "compound_statement", "for_statement", "lambda_expression":
		w.scoped(n)
	case "":
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *cWalker) expression(n node) ExprID {
	switch n.kind() {
	case "identifier", "type_identifier", "namespace_identifier":
		return w.name(n)
	case "this":
		return w.locals["this"]
	case "field_expression":
		return w.member(n.field("argument"), untemplated(n.field("field")))
	case "qualified_identifier":
		return w.qualified(n, Nothing)
	case "template_type", "template_function":
		return w.generic(w.node(n.field("name")), w.values(n.field("arguments")))
	case "call_expression":
		result := w.callOf(n.field("function"))
		w.each(n.field("arguments"))
		return result
	case "new_expression":
		w.each(n.field("arguments"))
		return w.callOf(n.field("type"))
	case "cast_expression":
		return w.declared(n.field("type"), n.field("value"))
	case "type_descriptor":
		return w.node(n.field("type"))
	case "pointer_expression", "parenthesized_expression":
		return w.each(n)
	case "primitive_type", "string_literal", "number_literal":
		return Foreign
	}
	return w.opaque(n)
}

func untemplated(n node) node {
	if strings.HasPrefix(n.kind(), "template_") {
		return n.field("name")
	}
	return n
}

// qualified reads a::b::c, which the grammar nests to the right.
func (w *cWalker) qualified(n node, prefix ExprID) ExprID {
	switch {
	case n.kind() == "qualified_identifier" && !n.field("scope").exists():
		return w.qualified(n.field("name"), prefix)
	case n.kind() == "qualified_identifier":
		return w.qualified(n.field("name"), w.qualified(n.field("scope"), prefix))
	case n.text() == "std":
		return Foreign
	case prefix == Nothing:
		return w.node(n)
	}
	name := untemplated(n)
	return w.generic(w.useMember(prefix, name.text(), name.line()), w.values(n.field("arguments")))
}

// innerDeclarator steps from *x, &x, x[3], (x) or x(…) to x.
func innerDeclarator(n node) node {
	if inner := n.field("declarator"); inner.exists() {
		return inner
	}
	if strings.HasSuffix(n.kind(), "_declarator") {
		return n.child(0)
	}
	return node{}
}

func declaredName(n node) node {
	for strings.HasSuffix(n.kind(), "_declarator") {
		n = innerDeclarator(n)
	}
	return n
}

// functionDeclarator finds the part of a declarator that holds the name and its parameters.
func functionDeclarator(n node) (found node) {
	for ; n.exists(); n = innerDeclarator(n) {
		if n.kind() == "function_declarator" {
			found = n
		}
	}
	return found
}

func (w *cWalker) function(n node) {
	declarator := functionDeclarator(n.field("declarator"))
	name, owners := declaredName(n.field("declarator")), []string{}
	for ; name.kind() == "qualified_identifier"; name = name.field("name") {
		owners = append(owners, untemplated(name.field("scope")).text())
	}
	id, outer := w.open(w.functionKind(), untemplated(name), n, w.template)
	defer w.leave(outer)
	w.template = node{}
	if len(owners) > 0 {
		w.def(id).Kind, w.def(id).Owner = Method, strings.Join(owners, ".")
		w.bind("this", w.global(owners[len(owners)-1]))
	}
	inBody := w.inBody
	w.inBody = true
	if parameters := declarator.field("parameters"); isCTestMacro(name.text()) && parameters.count() == 2 {
		d := w.def(id)
		d.Owner, d.Name, d.Test = parameters.child(0).text(), parameters.child(1).text(), true
	} else {
		w.def(id).Test = strings.HasPrefix(w.def(id).Name, "test")
		w.setType(id, w.node(n.field("type")))
		w.each(parameters)
	}
	w.node(n.childOfKind("field_initializer_list"))
	w.node(n.field("body"))
	w.node(n.childOfKind("try_statement"))
	w.inBody = inBody
}

func isCTestMacro(name string) bool {
	return name == "TEST" || name == "TEST_F" || name == "TEST_P" || name == "TYPED_TEST"
}

func (w *cWalker) record(kind Kind, n node) ExprID {
	name := n.field("name")
	if !n.field("body").exists() {
		return w.node(name)
	}
	for name.kind() == "qualified_identifier" {
		name = name.field("name")
	}
	id, outer := w.open(kind, untemplated(name), n, w.template)
	defer w.leave(outer)
	w.template = node{}
	for base := range n.childOfKind("base_class_clause").children() {
		if base.kind() != "access_specifier" {
			w.addBase(id, w.node(base))
		}
	}
	w.bind("this", w.defExpr(id))
	w.each(n.field("body"))
	return w.defExpr(id)
}

func (w *cWalker) declaration(n node) {
	typ := w.node(n.field("type"))
	for declarator := range n.children() {
		if declarator.role() != "declarator" {
			continue
		}
		name, function := declaredName(declarator), functionDeclarator(declarator)
		read := func() ExprID {
			if value := w.node(declarator.field("value")); typ == Unknown {
				return value
			}
			return typ
		}
		switch {
		case n.kind() == "type_definition":
			// typedef struct cart {…} cart names one thing, not two.
			if name.text() != n.field("type").field("name").text() || !n.field("type").field("body").exists() {
				w.define(Alias, name, n, read)
			}
		case w.inBody && n.kind() != "field_declaration":
			w.bind(name.text(), read())
		case function.exists() && function.field("declarator") == name:
			w.prototype(function)
		case n.kind() == "field_declaration":
			w.define(Field, name, n, read)
		case n.kind() == "declaration" && !strings.HasPrefix(n.text(), "extern"):
			w.define(valueKind(name.text()), name, n, read)
		}
	}
	w.node(n.field("default_value"))
}

// prototype reads the types that a declaration mentions; it defines nothing.
func (w *cWalker) prototype(function node) {
	for parameter := range function.field("parameters").children() {
		w.node(parameter.field("type"))
	}
}

// macro defines a macro and records the calls and constants in its text, which the grammar does not parse.
func (w *cWalker) macro(n node) {
	_, outer := w.open(Macro, n.field("name"), n, node{})
	defer w.leave(outer)
	w.bindAll(n.field("parameters"), "identifier")
	text, line := n.field("value").text()+" ", n.field("value").line()
	for i, start, quoted := 0, 0, false; i < len(text); i++ {
		switch c := text[i]; {
		case IsWordByte(c):
			continue
		case c == '\n':
			line++
		case c == '"' && (i == 0 || text[i-1] != '\\'):
			quoted = !quoted
		case c == '(' && start < i && !quoted:
			since := len(w.file.Refs)
			w.call(w.use(text[start:i], line), since)
		case isCapitalized(text[start:i]) && !quoted:
			w.use(text[start:i], line)
		}
		start = i + 1
	}
}
