package syntax

import "strings"

// jsWalker reads JavaScript and TypeScript, whose grammars share their names.
type jsWalker struct {
	*walker
	nesting int   // blocks and functions around the node; variables at zero are definitions
	prelude node  // the export or decorator before the declaration being visited
	infer   DefID // the function whose returns tell its result, if inferring
	// inferring is false in a function that declares its result or has no name.
	inferring bool
	class     *jsClass
}

// jsClass is the class being read.
type jsClass struct {
	id     DefID
	fields *assignedFields
}

func (w *jsWalker) node(n node) ExprID {
	switch n.Kind() {
	case "function_declaration", "generator_function_declaration":
		w.namedFunction(Function, n.Field("name"), n, n)
	case "function", "function_expression", "generator_function", "arrow_function":
		if name := n.Field("name"); name.Exists() {
			return w.defExpr(w.namedFunction(Function, name, n, n))
		}
		defer w.leave(w.mark())
		return w.funcOf(w.function(TopLevel, n))
	case "method_definition", "method_signature", "abstract_method_signature":
		w.method(n)
	case "class_declaration", "abstract_class_declaration", "class":
		return w.defExpr(w.typeDeclaration(Class, n.Field("name"), n))
	case "interface_declaration":
		w.typeDeclaration(Interface, n.Field("name"), n)
	case "enum_declaration":
		w.typeDeclaration(Enum, n.Field("name"), n)
	case "type_alias_declaration":
		w.typeDeclaration(Alias, n.Field("name"), n)
	case "internal_module":
		_, outer := w.openDeclaration(Module, n.Field("name"), n)
		w.each(n.Field("body"))
		w.leave(outer)
	case "field_definition":
		w.namedValue(Field, n.Field("property"), n, n.Field("value"))
	case "public_field_definition", "property_signature":
		w.namedValue(Field, n.Field("name"), n, n.Field("value"))
	case "variable_declarator":
		w.variable(n)
	case "import_statement":
		w.importStatement(n)
	case "export_statement":
		w.exportStatement(n)
	case "", "function_signature":
	default:
		return w.statement(n)
	}
	return Unknown
}

func (w *jsWalker) openDeclaration(kind Kind, name, n node) (DefID, block) {
	prelude := w.prelude
	w.prelude = node{}
	id, outer := w.open(kind, name, n, prelude)
	w.def(id).Name = unquote(w.def(id).Name)
	return id, outer
}

// namedFunction defines the function fn under a name; whole is all that declares it.
func (w *jsWalker) namedFunction(kind Kind, name, whole, fn node) DefID {
	id, outer := w.openDeclaration(kind, name, whole)
	defer w.leave(outer)
	result := w.function(id, fn)
	if result != Unknown {
		w.setType(id, result)
	}
	return id
}

// function reads a function's parameters and body, and returns its result where that is plain.
func (w *jsWalker) function(id DefID, n node) ExprID {
	infer := w.infer
	inferring := w.inferring
	w.nesting++
	defer func() { w.infer, w.inferring, w.nesting = infer, inferring, w.nesting-1 }()
	w.infer = id
	w.inferring = id != TopLevel && !n.Field("return_type").Exists()
	if w.inferring {
		w.setType(id, Nothing)
	}
	if n.Kind() != "arrow_function" && (id == TopLevel || w.def(id).Kind == Function) {
		w.bind("this", Unknown)
	}
	w.typeParameters(n)
	w.pattern(n.Field("parameter"), Unknown)
	for parameter := range n.Field("parameters").Children() {
		w.parameter(parameter)
	}
	return w.declared(n.Field("return_type"), n.Field("body"))
}

func (w *jsWalker) typeParameters(n node) {
	for parameter := range n.Field("type_parameters").Children() {
		w.bind(parameter.Field("name").Text(), w.each(parameter.Field("constraint")))
	}
}

func (w *jsWalker) parameter(n node) {
	name := n.Field("pattern")
	if !name.Exists() {
		w.pattern(n, Unknown)
		return
	}
	w.node(n.Field("value"))
	typ := w.node(n.Field("type"))
	w.pattern(name, typ)
	if w.class != nil && (n.ChildOfKind("accessibility_modifier").Exists() || strings.Contains(n.TextBefore(name), "readonly")) {
		w.assignField(w.class.fields, w.class.id, name, n, typ)
	}
}

func (w *jsWalker) method(n node) {
	kind := Method
	name := n.Field("name")
	if words := strings.Fields(n.TextBefore(name)); len(words) > 0 && (words[len(words)-1] == "get" || words[len(words)-1] == "set") {
		kind = Property
	}
	w.namedFunction(kind, name, n, n)
}

func (w *jsWalker) typeDeclaration(kind Kind, name, n node) DefID {
	id, outer := w.openDeclaration(kind, name, n)
	defer w.leave(outer)
	w.typeParameters(n)
	for part := range n.Children() {
		switch part.Kind() {
		case "class_heritage", "extends_type_clause":
			w.heritage(id, part)
		case "decorator":
			w.node(part)
		}
	}
	if value := n.Field("value"); value.Kind() == "object_type" {
		w.def(id).Kind = Type
		w.each(value)
	} else {
		w.setType(id, w.node(value))
	}
	class := w.class
	w.class = &jsClass{id: id, fields: newAssignedFields()}
	w.bind("this", w.defExpr(id))
	w.members(n.Field("body"))
	w.file.Defs = append(w.file.Defs, w.class.fields.defs...)
	w.class = class
	return id
}

func (w *jsWalker) heritage(id DefID, n node) {
	for part := range n.Children() {
		switch part.Kind() {
		case "extends_clause", "implements_clause":
			w.heritage(id, part)
		case "type_arguments":
			w.node(part)
		default:
			w.addBase(id, w.node(part))
		}
	}
}

func (w *jsWalker) members(body node) {
	var decorator node
	for member := range body.Children() {
		switch member.Kind() {
		case "decorator":
			w.node(member)
			if !decorator.Exists() {
				decorator = member
			}
			continue
		case "property_identifier":
			w.namedValue(Variant, member, member, node{})
		case "enum_assignment":
			w.namedValue(Variant, member.Field("name"), member, member.Field("value"))
		default:
			w.prelude = decorator
			w.node(member)
		}
		w.prelude = node{}
		decorator = node{}
	}
}

func isJSFunction(n node) bool {
	switch n.Kind() {
	case "function", "function_expression", "generator_function", "arrow_function":
		return true
	}
	return false
}

// namedValue defines name as value: a function, a class or plain data.
func (w *jsWalker) namedValue(kind Kind, name, whole, value node) {
	switch {
	case isJSFunction(value) && kind == Field:
		w.namedFunction(Method, name, whole, value)
	case isJSFunction(value):
		w.namedFunction(Function, name, whole, value)
	case value.Kind() == "class":
		w.typeDeclaration(Class, name, value)
	default:
		id, outer := w.openDeclaration(kind, name, whole)
		defer w.leave(outer)
		if value.Kind() == "object" {
			w.bind("this", w.defExpr(id))
		}
		w.setType(id, w.declared(whole.Field("type"), value))
	}
}

func (w *jsWalker) variable(n node) {
	name := n.Field("name")
	value := n.Field("value")
	if module, ok := w.required(value); ok {
		w.importPattern(name, module)
		return
	}
	switch {
	case name.Kind() == "identifier" && (w.nesting == 0 || isJSFunction(value)):
		if _, hides := w.locals[name.Text()]; hides {
			w.bind(name.Text(), w.global(name.Text()))
		}
		w.namedValue(valueKind(name.Text()), name, n, value)
	case !value.Exists() && !n.Field("type").Exists():
		w.pattern(name, Nothing)
	default:
		w.prelude = node{}
		w.pattern(name, w.declared(n.Field("type"), value))
	}
}

// pattern binds the variables that a destructuring of value declares.
func (w *jsWalker) pattern(n node, value ExprID) {
	switch n.Kind() {
	case "identifier":
		w.bind(n.Text(), value)
	case "shorthand_property_identifier_pattern":
		w.bind(n.Text(), w.useMember(value, n.Text(), n.Line()))
	case "pair_pattern":
		w.pattern(n.Field("value"), w.useMember(value, n.Field("key").Text(), n.Line()))
	case "assignment_pattern", "object_assignment_pattern":
		w.node(n.Field("right"))
		w.pattern(n.Field("left"), value)
	case "object_pattern":
		for part := range n.Children() {
			w.pattern(part, value)
		}
	default:
		for part := range n.Children() {
			w.pattern(part, Unknown)
		}
	}
}
