package syntax

import "strings"

// rustWalker reads Rust.
type rustWalker struct {
	*walker
	attributes []node // those before the item that is being visited
}

func (w *rustWalker) node(n node) ExprID {
	switch n.kind() {
	case "source_file", "declaration_list", "field_declaration_list", "enum_variant_list", "ERROR":
		return w.items(n)
	case "block":
		defer w.leave(w.mark())
		return w.items(n)
	case "function_item", "function_signature_item":
		w.function(n)
	case "struct_item", "union_item":
		w.typeItem(Struct, n)
	case "enum_item":
		w.typeItem(Enum, n)
	case "trait_item":
		w.typeItem(Trait, n)
	case "type_item", "associated_type":
		w.typeItem(Alias, n)
	case "enum_variant":
		w.typeItem(Variant, n)
	case "impl_item":
		w.impl(n)
	case "mod_item":
		w.mod(n)
	case "const_item", "static_item":
		w.valueItem(Constant, n)
	case "field_declaration":
		w.valueItem(Field, n)
	case "macro_definition":
		_, outer := w.openItem(Macro, n)
		for rule := range n.children() {
			w.tokens(rule.field("right"))
		}
		w.leave(outer)
	case "use_declaration":
		w.useTree(n.field("argument"), Nothing)
	default:
		return w.expression(n)
	}
	return Unknown
}

// items visits a list in which attributes are siblings of what they mark.
func (w *rustWalker) items(n node) ExprID {
	var pending []node
	last := Unknown
	for child := range n.children() {
		switch child.kind() {
		case "attribute_item":
			pending = append(pending, child)
			continue
		case "inner_attribute_item":
			continue
		}
		w.attributes, pending = pending, nil
		last = w.node(child)
		w.attributes = nil
	}
	return last
}

func rustAttribute(n node) string { return strings.Join(strings.Fields(n.child(0).text()), "") }

// isRustTestMark accepts #[test] and its relatives, such as #[tokio::test(…)].
func isRustTestMark(attribute string) bool {
	name, _, _ := strings.Cut(attribute, "(")
	switch name[strings.LastIndexByte(name, ':')+1:] {
	case "test", "rstest", "test_case", "wasm_bindgen_test", "quickcheck", "proptest":
		return true
	}
	return false
}

func (w *rustWalker) openItem(kind Kind, n node) (DefID, block) {
	var prelude node
	if len(w.attributes) > 0 {
		prelude = w.attributes[0]
	}
	id, outer := w.open(kind, n.field("name"), n, prelude)
	for _, attribute := range w.attributes {
		w.def(id).Test = w.def(id).Test || isRustTestMark(rustAttribute(attribute))
	}
	w.attributes = nil
	w.typeParameters(n)
	return id, outer
}

// typeParameters binds each type parameter of an item to its bounds.
func (w *rustWalker) typeParameters(item node) {
	for parameter := range item.field("type_parameters").children() {
		if parameter.kind() == "optional_type_parameter" {
			parameter = parameter.field("name")
		}
		switch parameter.kind() {
		case "type_identifier":
			w.bind(parameter.text(), Unknown)
		case "const_parameter":
			w.bind(parameter.field("name").text(), Foreign)
		case "constrained_type_parameter":
			w.bind(parameter.field("left").text(), w.bounds(parameter.field("bounds")))
		}
	}
	for predicate := range item.childOfKind("where_clause").children() {
		name, bounds := predicate.field("left").text(), w.bounds(predicate.field("bounds"))
		if old, ok := w.locals[name]; ok && old == Unknown {
			w.bind(name, bounds)
		} else if ok {
			w.bind(name, w.either(old, bounds))
		}
	}
}

// bounds is any of the traits in A + B, less the markers that have no methods.
func (w *rustWalker) bounds(n node) ExprID {
	traits := Nothing
	for bound := range n.children() {
		switch text := bound.text(); {
		case bound.kind() == "lifetime", text == "Send", text == "Sync", text == "Unpin", text == "?Sized", text == "Sized":
		default:
			traits = w.either(traits, w.node(bound))
		}
	}
	return traits
}

func (w *rustWalker) function(n node) {
	id, outer := w.openItem(w.functionKind(), n)
	defer w.leave(outer)
	w.setType(id, w.node(n.field("return_type")))
	w.parameters(n.field("parameters"))
	w.node(n.field("body"))
}

func (w *rustWalker) parameters(list node) {
	for parameter := range list.children() {
		switch parameter.kind() {
		case "parameter":
			w.pattern(parameter.field("pattern"), w.node(parameter.field("type")))
		case "self_parameter", "attribute_item":
		default:
			w.pattern(parameter, Unknown)
		}
	}
}

func (w *rustWalker) typeItem(kind Kind, n node) {
	id, outer := w.openItem(kind, n)
	defer w.leave(outer)
	if kind != Alias && kind != Variant {
		w.bind("Self", w.defExpr(id))
	}
	for bound := range n.field("bounds").children() {
		w.addBase(id, w.node(bound))
	}
	w.node(n.field("value"))
	if body := n.field("body"); body.kind() == "ordered_field_declaration_list" {
		var parts []ExprID
		for part := range body.children() {
			if part.role() == "type" {
				parts = append(parts, w.node(part))
			}
		}
		w.setType(id, w.tuple(parts))
	} else {
		w.node(body)
		w.setType(id, w.node(n.field("type")))
	}
}

func (w *rustWalker) valueItem(kind Kind, n node) {
	id, outer := w.openItem(kind, n)
	w.setType(id, w.declared(n.field("type"), n.field("value")))
	w.leave(outer)
}

func (w *rustWalker) impl(n node) {
	id, outer := w.openItem(Impl, n)
	defer w.leave(outer)
	target := w.node(n.field("type"))
	w.def(id).Name, w.def(id).Type = w.file.Exprs[target].Name, target
	if trait := n.field("trait"); trait.exists() {
		w.addBase(id, w.node(trait))
	}
	w.bind("Self", target)
	w.node(n.field("body"))
}

// mod reads an inline module, or imports the file that holds it.
func (w *rustWalker) mod(n node) {
	if body := n.field("body"); body.exists() {
		_, outer := w.openItem(Module, n)
		w.node(body)
		w.leave(outer)
		return
	}
	name := n.field("name").text()
	spec := strings.TrimPrefix(name, "r#")
	for _, attribute := range w.attributes {
		if file, ok := strings.CutPrefix(rustAttribute(attribute), "path="); ok {
			spec = unquote(file)
		}
	}
	w.addImport(name, w.module(spec), n.line())
}

// useTree imports everything that a use declaration names under prefix.
func (w *rustWalker) useTree(n node, prefix ExprID) {
	switch n.kind() {
	case "use_list":
		for child := range n.children() {
			w.useTree(child, prefix)
		}
	case "scoped_use_list":
		w.useTree(n.field("list"), w.usePath(n.field("path"), prefix))
	case "use_wildcard":
		w.addImport(Wildcard, w.usePath(n.child(0), prefix), n.line())
	case "use_as_clause":
		w.addImport(n.field("alias").text(), w.usePath(n.field("path"), prefix), n.line())
	default:
		if path := w.usePath(n, prefix); w.file.Exprs[path].Name != "" {
			w.addImport(w.file.Exprs[path].Name, path, n.line())
		}
	}
}

func (w *rustWalker) usePath(n node, prefix ExprID) ExprID {
	switch {
	case !n.exists(), n.kind() == "self" && prefix != Nothing:
		return prefix
	case n.kind() == "scoped_identifier":
		return w.usePath(n.field("name"), w.usePath(n.field("path"), prefix))
	case prefix == Nothing:
		return w.global(n.text())
	}
	return w.selection(prefix, n.text())
}
