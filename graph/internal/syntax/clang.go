package syntax

import "strings"

// cWalker reads C and C++. Nothing is preprocessed: both arms of an #if are read.
type cWalker struct {
	*walker
	template node // the template header before the declaration being visited
	inBody   bool
}

func (w *cWalker) node(n node) ExprID {
	switch n.Kind() {
	case "function_definition":
		w.function(n)
	case "template_declaration":
		defer w.leave(w.mark())
		w.bindAll(n.Field("parameters"), "type_identifier")
		w.template = n
		w.node(n.Last())
		w.template = node{}
	case "struct_specifier", "union_specifier":
		return w.record(Struct, n)
	case "class_specifier":
		return w.record(Class, n)
	case "enum_specifier":
		return w.record(Enum, n)
	case "enumerator":
		w.define(Constant, n.Field("name"), n, func() ExprID { return w.node(n.Field("value")) })
	case "namespace_definition":
		_, outer := w.open(Module, n.Field("name"), n, node{})
		w.each(n.Field("body"))
		w.leave(outer)
	case "alias_declaration":
		w.define(Alias, n.Field("name"), n, func() ExprID { return w.node(n.Field("type")) })
	case "preproc_def", "preproc_function_def":
		w.macro(n)
	case "preproc_include":
		if path := n.Field("path"); path.Kind() == "string_literal" {
			w.addImport("", w.module(unquote(path.Text())), n.Line())
		}
	case "type_definition", "declaration", "field_declaration", "parameter_declaration", "optional_parameter_declaration":
		w.declaration(n)
	case "for_range_loop":
		defer w.leave(w.mark())
		w.node(n.Field("type"))
		w.bind(declaredName(n.Field("declarator")).Text(), w.derive(OpElem, w.node(n.Field("right"))))
		w.node(n.Field("body"))
	case "compound_statement", "for_statement", "lambda_expression":
		w.scoped(n)
	case "":
	default:
		return w.expression(n)
	}
	return Unknown
}

func (w *cWalker) expression(n node) ExprID {
	switch n.Kind() {
	case "identifier", "type_identifier", "namespace_identifier":
		return w.name(n)
	case "this":
		return w.locals["this"]
	case "field_expression":
		return w.member(n.Field("argument"), untemplated(n.Field("field")))
	case "qualified_identifier":
		return w.qualified(n, Nothing)
	case "template_type", "template_function":
		return w.generic(w.node(n.Field("name")), w.values(n.Field("arguments")))
	case "call_expression":
		result := w.callOf(n.Field("function"))
		w.each(n.Field("arguments"))
		return result
	case "new_expression":
		w.each(n.Field("arguments"))
		return w.callOf(n.Field("type"))
	case "cast_expression":
		return w.declared(n.Field("type"), n.Field("value"))
	case "type_descriptor":
		return w.node(n.Field("type"))
	case "pointer_expression", "parenthesized_expression":
		return w.each(n)
	case "primitive_type", "string_literal", "number_literal":
		return Foreign
	}
	return w.opaque(n)
}

func untemplated(n node) node {
	if strings.HasPrefix(n.Kind(), "template_") {
		return n.Field("name")
	}
	return n
}

// qualified reads a::b::c, which the grammar nests to the right.
func (w *cWalker) qualified(n node, prefix ExprID) ExprID {
	switch {
	case n.Kind() == "qualified_identifier" && !n.Field("scope").Exists():
		return w.qualified(n.Field("name"), prefix)
	case n.Kind() == "qualified_identifier":
		return w.qualified(n.Field("name"), w.qualified(n.Field("scope"), prefix))
	case n.Text() == "std":
		return Foreign
	case prefix == Nothing:
		return w.node(n)
	}
	name := untemplated(n)
	return w.generic(w.useMember(prefix, name.Text(), name.Line()), w.values(n.Field("arguments")))
}

// innerDeclarator steps from *x, &x, x[3], (x) or x(…) to x.
func innerDeclarator(n node) node {
	if inner := n.Field("declarator"); inner.Exists() {
		return inner
	}
	if strings.HasSuffix(n.Kind(), "_declarator") {
		return n.Child(0)
	}
	return node{}
}

func declaredName(n node) node {
	for strings.HasSuffix(n.Kind(), "_declarator") {
		n = innerDeclarator(n)
	}
	return n
}

// functionDeclarator finds the part of a declarator that holds the name and its parameters.
func functionDeclarator(n node) (found node) {
	for ; n.Exists(); n = innerDeclarator(n) {
		if n.Kind() == "function_declarator" {
			found = n
		}
	}
	return found
}

func (w *cWalker) function(n node) {
	declarator := functionDeclarator(n.Field("declarator"))
	name := declaredName(n.Field("declarator"))
	owners := []string{}
	for ; name.Kind() == "qualified_identifier"; name = name.Field("name") {
		owners = append(owners, untemplated(name.Field("scope")).Text())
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
	parameters := declarator.Field("parameters")
	if isCTestMacro(name.Text()) && parameters.Count() == 2 {
		d := w.def(id)
		d.Owner = parameters.Child(0).Text()
		d.Name = parameters.Child(1).Text()
		d.Test = true
	} else {
		w.def(id).Test = strings.HasPrefix(w.def(id).Name, "test")
		w.setType(id, w.node(n.Field("type")))
		w.each(parameters)
	}
	w.node(n.ChildOfKind("field_initializer_list"))
	w.node(n.Field("body"))
	w.node(n.ChildOfKind("try_statement"))
	w.inBody = inBody
}

func isCTestMacro(name string) bool {
	return name == "TEST" || name == "TEST_F" || name == "TEST_P" || name == "TYPED_TEST"
}

func (w *cWalker) record(kind Kind, n node) ExprID {
	name := n.Field("name")
	if !n.Field("body").Exists() {
		return w.node(name)
	}
	for name.Kind() == "qualified_identifier" {
		name = name.Field("name")
	}
	id, outer := w.open(kind, untemplated(name), n, w.template)
	defer w.leave(outer)
	w.template = node{}
	for base := range n.ChildOfKind("base_class_clause").Children() {
		if base.Kind() != "access_specifier" {
			w.addBase(id, w.node(base))
		}
	}
	w.bind("this", w.defExpr(id))
	w.each(n.Field("body"))
	return w.defExpr(id)
}

func (w *cWalker) declaration(n node) {
	typ := w.node(n.Field("type"))
	for declarator := range n.Children() {
		if declarator.Role() != "declarator" {
			continue
		}
		name := declaredName(declarator)
		function := functionDeclarator(declarator)
		read := func() ExprID {
			value := w.node(declarator.Field("value"))
			if typ == Unknown {
				return value
			}
			return typ
		}
		switch {
		case n.Kind() == "type_definition":
			// typedef struct cart {…} cart names one thing, not two.
			if name.Text() != n.Field("type").Field("name").Text() || !n.Field("type").Field("body").Exists() {
				w.define(Alias, name, n, read)
			}
		case w.inBody && n.Kind() != "field_declaration":
			w.bind(name.Text(), read())
		case function.Exists() && function.Field("declarator") == name:
			w.prototype(function)
		case n.Kind() == "field_declaration":
			w.define(Field, name, n, read)
		case n.Kind() == "declaration" && !strings.HasPrefix(n.Text(), "extern"):
			w.define(valueKind(name.Text()), name, n, read)
		}
	}
	w.node(n.Field("default_value"))
}

// prototype reads the types that a declaration mentions; it defines nothing.
func (w *cWalker) prototype(function node) {
	for parameter := range function.Field("parameters").Children() {
		w.node(parameter.Field("type"))
	}
}

// macro defines a macro and records the calls and constants in its text, which the grammar does not parse.
func (w *cWalker) macro(n node) {
	_, outer := w.open(Macro, n.Field("name"), n, node{})
	defer w.leave(outer)
	w.bindAll(n.Field("parameters"), "identifier")
	text := n.Field("value").Text() + " "
	line := n.Field("value").Line()
	for i, start, quoted := 0, 0, false; i < len(text); i++ {
		c := text[i]
		switch {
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
