package syntax

import (
	"strconv"
	"strings"
)

func (w *rustWalker) expression(n node) ExprID {
	switch n.Kind() {
	case "", "lifetime", "label", "attribute_item", "visibility_modifier", "extern_crate_declaration":
		return Unknown
	case "string_literal", "raw_string_literal", "integer_literal", "float_literal", "boolean_literal", "char_literal", "primitive_type":
		return Foreign
	case "identifier", "type_identifier":
		return w.name(n)
	case "self":
		return w.locals["Self"]
	case "crate", "super":
		return w.global(n.Text())
	case "scoped_identifier", "scoped_type_identifier":
		return w.path(n)
	case "field_expression":
		field := n.Field("field")
		if index, err := strconv.ParseUint(field.Text(), 10, 8); err == nil {
			return w.nth(w.node(n.Field("value")), int(index))
		}
		return w.member(n.Field("value"), field)
	case "call_expression":
		return w.callExpression(n)
	case "generic_function":
		w.each(n.Field("type_arguments"))
		return w.node(n.Field("function"))
	case "macro_invocation":
		return w.macro(n)
	case "struct_expression":
		return w.structLiteral(n)
	case "try_expression":
		return w.derive(OpElem, w.each(n))
	case "index_expression":
		w.node(n.Child(1))
		if n.Child(1).Kind() == "range_expression" {
			return w.node(n.Child(0))
		}
		return w.derive(OpElem, w.node(n.Child(0)))
	case "reference_expression", "await_expression", "parenthesized_expression", "unary_expression", "type_cast_expression", "unsafe_block":
		return w.each(n)
	case "tuple_expression", "tuple_type":
		return w.tuple(w.values(n))
	}
	return w.binding(n)
}

// binding reads the forms that introduce variables.
func (w *rustWalker) binding(n node) ExprID {
	switch n.Kind() {
	case "let_declaration", "let_condition":
		value := w.declared(n.Field("type"), n.Field("value"))
		w.node(n.Field("alternative"))
		w.pattern(n.Field("pattern"), value)
	case "if_expression", "while_expression":
		outer := w.mark()
		w.node(n.Field("condition"))
		w.node(n.Field("consequence"))
		w.node(n.Field("body"))
		w.leave(outer)
		w.node(n.Field("alternative"))
	case "for_expression":
		defer w.leave(w.mark())
		w.pattern(n.Field("pattern"), w.derive(OpElem, w.node(n.Field("value"))))
		w.node(n.Field("body"))
	case "match_expression":
		subject := w.node(n.Field("value"))
		for arm := range n.Field("body").Children() {
			outer := w.mark()
			w.pattern(arm.Field("pattern"), subject)
			w.node(arm.Field("value"))
			w.leave(outer)
		}
	case "closure_expression":
		defer w.leave(w.mark())
		w.parameters(n.Field("parameters"))
		return w.funcOf(w.declared(n.Field("return_type"), n.Field("body")))
	default:
		return w.typeExpression(n)
	}
	return Unknown
}

func (w *rustWalker) typeExpression(n node) ExprID {
	switch n.Kind() {
	case "generic_type", "generic_type_with_turbofish":
		var args []ExprID
		for arg := range n.Field("type_arguments").Children() {
			if arg.Kind() != "lifetime" {
				args = append(args, w.node(arg))
			}
		}
		return w.generic(w.node(n.Field("type")), args)
	case "reference_type", "pointer_type", "type_binding":
		return w.node(n.Field("type"))
	case "dynamic_type", "abstract_type":
		return w.node(n.Field("trait"))
	case "bounded_type":
		return w.bounds(n)
	case "bracketed_type", "qualified_type":
		return w.each(n)
	case "array_type":
		w.node(n.Field("length"))
		return w.list(w.node(n.Field("element")))
	case "function_type":
		w.node(n.Field("parameters"))
		return w.funcOf(w.node(n.Field("return_type")))
	}
	return w.opaque(n)
}

func (w *rustWalker) path(n node) ExprID {
	prefix := n.Field("path")
	name := n.Field("name")
	switch prefix.Kind() {
	case "":
		return w.name(name)
	case "self":
		return w.useMember(w.global("self"), name.Text(), name.Line())
	case "identifier":
		// A variable cannot start a path, so it hides no module of its name.
		if !isCapitalized(prefix.Text()) {
			return w.useMember(w.global(prefix.Text()), name.Text(), name.Line())
		}
	}
	return w.member(prefix, name)
}

func (w *rustWalker) callExpression(n node) ExprID {
	callee := n.Field("function")
	result := w.callOf(callee)
	argument := w.each(n.Field("arguments"))
	if callee.Kind() == "identifier" && (callee.Text() == "Some" || callee.Text() == "Ok") {
		return w.list(argument)
	}
	if name := callee.Field("name").Text(); name == "new" || name == "clone" {
		holder := callee.Field("path")
		if holder.Kind() == "scoped_identifier" {
			holder = holder.Field("name")
		}
		switch holder.Text() {
		case "Box", "Arc", "Rc":
			return argument
		case "Mutex", "RwLock", "RefCell":
			return w.list(argument)
		}
	}
	return result
}

func (w *rustWalker) structLiteral(n node) ExprID {
	typ := w.node(n.Field("name"))
	for field := range n.Field("body").Children() {
		if name := field.Field("field"); name.Exists() {
			w.useMember(typ, name.Text(), name.Line())
			w.node(field.Field("value"))
		} else {
			w.each(field)
		}
	}
	return typ
}

// pattern binds the variables of a pattern that is matched against value.
func (w *rustWalker) pattern(n node, value ExprID) {
	switch n.Kind() {
	case "identifier":
		if isCapitalized(n.Text()) {
			w.name(n)
		} else {
			w.bind(n.Text(), value)
		}
	case "scoped_identifier", "macro_invocation":
		w.node(n)
	case "tuple_struct_pattern":
		w.variantPattern(n, value)
	case "struct_pattern":
		typ := w.node(n.Field("type"))
		for field := range n.Children() {
			name := field.Field("name")
			if field.Kind() == "field_pattern" {
				w.fieldPattern(field, w.useMember(typ, name.Text(), name.Line()))
			}
		}
	case "tuple_pattern":
		w.positional(n, value)
	case "match_pattern":
		w.pattern(n.Child(0), value)
		w.node(n.Field("condition"))
	case "reference_pattern", "ref_pattern", "mut_pattern", "or_pattern", "captured_pattern":
		for child := range n.Children() {
			w.pattern(child, value)
		}
	default:
		for child := range n.Children() {
			w.pattern(child, Unknown)
		}
	}
}

func (w *rustWalker) fieldPattern(field node, value ExprID) {
	if inner := field.Field("pattern"); inner.Exists() {
		w.pattern(inner, value)
	} else {
		w.bind(field.Field("name").Text(), value)
	}
}

func (w *rustWalker) variantPattern(n node, value ExprID) {
	switch variant := n.Field("type"); variant.Text() {
	case "Some", "Ok":
		w.pattern(n.Child(1), w.derive(OpElem, value))
	default:
		w.positional(n, w.node(variant))
	}
}

func (w *rustWalker) positional(n node, tuple ExprID) {
	// Neither _ nor .. has a node of its own, so positions are counted by commas.
	index := 0
	from := n.Start()
	for child := range n.Children() {
		gap := w.src[from:child.Start()]
		if child.Kind() == "remaining_field_pattern" {
			tuple = Unknown
		}
		index += strings.Count(gap, ",")
		if child.Role() != "type" {
			w.pattern(child, w.nth(tuple, index))
		}
		from = child.End()
	}
}

func (w *rustWalker) macro(n node) ExprID {
	name := n.Field("macro")
	if name.Kind() == "scoped_identifier" {
		name = name.Field("name")
	}
	w.callMacro(name)
	w.tokens(n.ChildOfKind("token_tree"))
	return Unknown
}

func (w *rustWalker) callMacro(name node) {
	since := len(w.file.Refs)
	w.call(w.refer(w.expr(Expr{Op: OpMacro, Name: name.Text()}), name.Line()), since)
}

// tokens finds paths, member accesses and calls in a macro's arguments, which
// the grammar leaves as bare tokens.
func (w *rustWalker) tokens(tree node) {
	value := Unknown
	since := len(w.file.Refs)
	from := tree.Start()
	var previous node
	for token := range tree.Children() {
		gap := strings.TrimSpace(w.src[from:token.Start()])
		from = token.End()
		switch token.Kind() {
		case "identifier", "self", "crate", "super":
			since = len(w.file.Refs)
			value = w.token(token, gap, value)
		case "metavariable":
			value = Unknown
			if token.Text() == "$crate" {
				value = w.global("crate")
			}
		case "token_tree", "token_repetition":
			follows := previous.Kind() == "identifier" && (gap == "" || strings.HasPrefix(gap, "::<")) ||
				gap == ">" && strings.Contains(w.src[max(tree.Start(), token.Start()-64):token.Start()], "::<")
			if follows && strings.HasPrefix(token.Text(), "(") {
				value = w.call(value, since)
			} else {
				value = Unknown
			}
			w.tokens(token)
		default:
			value = Unknown
		}
		previous = token
	}
}

// token reads a name that follows the punctuation gap and the value before.
func (w *rustWalker) token(n node, gap string, before ExprID) ExprID {
	rest := w.src[n.End():]
	switch {
	case strings.HasPrefix(rest, "!") && !strings.HasPrefix(rest, "!="):
		w.callMacro(n)
		return Unknown
	case gap == "." || gap == "::" || gap == ".await.":
		return w.useMember(before, n.Text(), n.Line())
	case gap == "?." || gap == ".await?.":
		return w.useMember(w.derive(OpElem, before), n.Text(), n.Line())
	case strings.HasSuffix(gap, "::") || strings.HasSuffix(gap, ".") && !strings.HasSuffix(gap, ".."):
		return w.useMember(Unknown, n.Text(), n.Line())
	case gap == "::<":
		w.name(n)
		return before
	case strings.HasPrefix(rest, "::") && !strings.HasPrefix(rest, "::<") && !isCapitalized(n.Text()):
		return w.global(n.Text())
	case gap == "fn" || strings.HasSuffix(gap, " fn") || strings.HasPrefix(rest, ": "):
		return Unknown // a declaration or a field's name
	}
	return w.expression(n)
}
