package syntax

import (
	"strconv"
	"strings"
)

func (w *rustWalker) expression(n node) ExprID {
	switch n.kind() {
	case "", "lifetime", "label", "attribute_item", "visibility_modifier", "extern_crate_declaration":
		return Unknown
	case "string_literal", "raw_string_literal", "integer_literal", "float_literal", "boolean_literal", "char_literal", "primitive_type":
		return Foreign
	case "identifier", "type_identifier":
		return w.name(n)
	case "self":
		return w.locals["Self"]
	case "crate", "super":
		return w.global(n.text())
	case "scoped_identifier", "scoped_type_identifier":
		return w.path(n)
	case "field_expression":
		field := n.field("field")
		if index, err := strconv.ParseUint(field.text(), 10, 8); err == nil {
			return w.nth(w.node(n.field("value")), int(index))
		}
		return w.member(n.field("value"), field)
	case "call_expression":
		return w.callExpression(n)
	case "generic_function":
		w.each(n.field("type_arguments"))
		return w.node(n.field("function"))
	case "macro_invocation":
		return w.macro(n)
	case "struct_expression":
		return w.structLiteral(n)
	case "try_expression":
		return w.derive(OpElem, w.each(n))
	case "index_expression":
		if w.node(n.child(1)); n.child(1).kind() == "range_expression" {
			return w.node(n.child(0))
		}
		return w.derive(OpElem, w.node(n.child(0)))
	case "reference_expression", "await_expression", "parenthesized_expression", "unary_expression", "type_cast_expression", "unsafe_block":
		return w.each(n)
	case "tuple_expression", "tuple_type":
		return w.tuple(w.values(n))
	}
	return w.binding(n)
}

// binding reads the forms that introduce variables.
func (w *rustWalker) binding(n node) ExprID {
	switch n.kind() {
	case "let_declaration", "let_condition":
		value := w.declared(n.field("type"), n.field("value"))
		w.node(n.field("alternative"))
		w.pattern(n.field("pattern"), value)
	case "if_expression", "while_expression":
		outer := w.mark()
		w.node(n.field("condition"))
		w.node(n.field("consequence"))
		w.node(n.field("body"))
		w.leave(outer)
		w.node(n.field("alternative"))
	case "for_expression":
		defer w.leave(w.mark())
		w.pattern(n.field("pattern"), w.derive(OpElem, w.node(n.field("value"))))
		w.node(n.field("body"))
	case "match_expression":
		subject := w.node(n.field("value"))
		for arm := range n.field("body").children() {
			outer := w.mark()
			w.pattern(arm.field("pattern"), subject)
			w.node(arm.field("value"))
			w.leave(outer)
		}
	case "closure_expression":
		defer w.leave(w.mark())
		w.parameters(n.field("parameters"))
		return w.funcOf(w.declared(n.field("return_type"), n.field("body")))
	default:
		return w.typeExpression(n)
	}
	return Unknown
}

func (w *rustWalker) typeExpression(n node) ExprID {
	switch n.kind() {
	case "generic_type", "generic_type_with_turbofish":
		var args []ExprID
		for arg := range n.field("type_arguments").children() {
			if arg.kind() != "lifetime" {
				args = append(args, w.node(arg))
			}
		}
		return w.generic(w.node(n.field("type")), args)
	case "reference_type", "pointer_type", "type_binding":
		return w.node(n.field("type"))
	case "dynamic_type", "abstract_type":
		return w.node(n.field("trait"))
	case "bounded_type":
		return w.bounds(n)
	case "bracketed_type", "qualified_type":
		return w.each(n)
	case "array_type":
		w.node(n.field("length"))
		return w.list(w.node(n.field("element")))
	case "function_type":
		w.node(n.field("parameters"))
		return w.funcOf(w.node(n.field("return_type")))
	}
	return w.opaque(n)
}

func (w *rustWalker) path(n node) ExprID {
	prefix, name := n.field("path"), n.field("name")
	switch prefix.kind() {
	case "":
		return w.name(name)
	case "self":
		return w.useMember(w.global("self"), name.text(), name.line())
	case "identifier":
		// A variable cannot start a path, so it hides no module of its name.
		if !isCapitalized(prefix.text()) {
			return w.useMember(w.global(prefix.text()), name.text(), name.line())
		}
	}
	return w.member(prefix, name)
}

func (w *rustWalker) callExpression(n node) ExprID {
	callee := n.field("function")
	result := w.callOf(callee)
	argument := w.each(n.field("arguments"))
	if callee.kind() == "identifier" && (callee.text() == "Some" || callee.text() == "Ok") {
		return w.list(argument)
	}
	if name := callee.field("name").text(); name == "new" || name == "clone" {
		holder := callee.field("path")
		if holder.kind() == "scoped_identifier" {
			holder = holder.field("name")
		}
		switch holder.text() {
		case "Box", "Arc", "Rc":
			return argument
		case "Mutex", "RwLock", "RefCell":
			return w.list(argument)
		}
	}
	return result
}

func (w *rustWalker) structLiteral(n node) ExprID {
	typ := w.node(n.field("name"))
	for field := range n.field("body").children() {
		if name := field.field("field"); name.exists() {
			w.useMember(typ, name.text(), name.line())
			w.node(field.field("value"))
		} else {
			w.each(field)
		}
	}
	return typ
}

// pattern binds the variables of a pattern that is matched against value.
func (w *rustWalker) pattern(n node, value ExprID) {
	switch n.kind() {
	case "identifier":
		if isCapitalized(n.text()) {
			w.name(n)
		} else {
			w.bind(n.text(), value)
		}
	case "scoped_identifier", "macro_invocation":
		w.node(n)
	case "tuple_struct_pattern":
		w.variantPattern(n, value)
	case "struct_pattern":
		typ := w.node(n.field("type"))
		for field := range n.children() {
			if name := field.field("name"); field.kind() == "field_pattern" {
				w.fieldPattern(field, w.useMember(typ, name.text(), name.line()))
			}
		}
	case "tuple_pattern":
		w.positional(n, value)
	case "match_pattern":
		w.pattern(n.child(0), value)
		w.node(n.field("condition"))
	case "reference_pattern", "ref_pattern", "mut_pattern", "or_pattern", "captured_pattern":
		for child := range n.children() {
			w.pattern(child, value)
		}
	default:
		for child := range n.children() {
			w.pattern(child, Unknown)
		}
	}
}

func (w *rustWalker) fieldPattern(field node, value ExprID) {
	if inner := field.field("pattern"); inner.exists() {
		w.pattern(inner, value)
	} else {
		w.bind(field.field("name").text(), value)
	}
}

func (w *rustWalker) variantPattern(n node, value ExprID) {
	switch variant := n.field("type"); variant.text() {
	case "Some", "Ok":
		w.pattern(n.child(1), w.derive(OpElem, value))
	default:
		w.positional(n, w.node(variant))
	}
}

func (w *rustWalker) positional(n node, tuple ExprID) {
	// Neither _ nor .. has a node of its own, so positions are counted by commas.
	index, from := 0, n.start()
	for child := range n.children() {
		gap := w.src[from:child.start()]
		if child.kind() == "remaining_field_pattern" {
			tuple = Unknown
		}
		if index += strings.Count(gap, ","); child.role() != "type" {
			w.pattern(child, w.nth(tuple, index))
		}
		from = child.end()
	}
}

func (w *rustWalker) macro(n node) ExprID {
	name := n.field("macro")
	if name.kind() == "scoped_identifier" {
		name = name.field("name")
	}
	w.callMacro(name)
	w.tokens(n.childOfKind("token_tree"))
	return Unknown
}

func (w *rustWalker) callMacro(name node) {
	since := len(w.file.Refs)
	w.call(w.refer(w.expr(Expr{Op: OpMacro, Name: name.text()}), name.line()), since)
}

// tokens finds paths, member accesses and calls in a macro's arguments, which
// the grammar leaves as bare tokens.
func (w *rustWalker) tokens(tree node) {
	value, since, from := Unknown, len(w.file.Refs), tree.start()
	var previous node
	for token := range tree.children() {
		gap := strings.TrimSpace(w.src[from:token.start()])
		from = token.end()
		switch token.kind() {
		case "identifier", "self", "crate", "super":
			since = len(w.file.Refs)
			value = w.token(token, gap, value)
		case "metavariable":
			if value = Unknown; token.text() == "$crate" {
				value = w.global("crate")
			}
		case "token_tree", "token_repetition":
			follows := previous.kind() == "identifier" && (gap == "" || strings.HasPrefix(gap, "::<")) ||
				gap == ">" && strings.Contains(w.src[max(tree.start(), token.start()-64):token.start()], "::<")
			if follows && strings.HasPrefix(token.text(), "(") {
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
	rest := w.src[n.end():]
	switch {
	case strings.HasPrefix(rest, "!") && !strings.HasPrefix(rest, "!="):
		w.callMacro(n)
		return Unknown
	case gap == "." || gap == "::" || gap == ".await.":
		return w.useMember(before, n.text(), n.line())
	case gap == "?." || gap == ".await?.":
		return w.useMember(w.derive(OpElem, before), n.text(), n.line())
	case strings.HasSuffix(gap, "::") || strings.HasSuffix(gap, ".") && !strings.HasSuffix(gap, ".."):
		return w.useMember(Unknown, n.text(), n.line())
	case gap == "::<":
		w.name(n)
		return before
	case strings.HasPrefix(rest, "::") && !strings.HasPrefix(rest, "::<") && !isCapitalized(n.text()):
		return w.global(n.text())
	case gap == "fn" || strings.HasSuffix(gap, " fn") || strings.HasPrefix(rest, ": "):
		return Unknown // a declaration or a field's name
	}
	return w.expression(n)
}
