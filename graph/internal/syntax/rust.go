package syntax

import "strings"

// rustWalker reads Rust.
type rustWalker struct {
	*walker
	attributes []node // those before the item that is being visited
}

func (w *rustWalker) node(n node) ExprID {
	switch n.Kind() {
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
		for rule := range n.Children() {
			w.tokens(rule.Field("right"))
		}
		w.leave(outer)
	case "use_declaration":
		w.useTree(n.Field("argument"), Nothing)
	default:
		return w.expression(n)
	}
	return Unknown
}

// items visits a list in which attributes are siblings of what they mark.
func (w *rustWalker) items(n node) ExprID {
	var pending []node
	last := Unknown
	for child := range n.Children() {
		switch child.Kind() {
		case "attribute_item":
			pending = append(pending, child)
			continue
		case "inner_attribute_item":
			continue
		}
		w.attributes = pending
		pending = nil
		last = w.node(child)
		w.attributes = nil
	}
	return last
}

func rustAttribute(n node) string { return strings.Join(strings.Fields(n.Child(0).Text()), "") }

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
	id, outer := w.open(kind, n.Field("name"), n, prelude)
	for _, attribute := range w.attributes {
		w.def(id).Test = w.def(id).Test || isRustTestMark(rustAttribute(attribute))
	}
	w.attributes = nil
	w.typeParameters(n)
	return id, outer
}

// typeParameters binds each type parameter of an item to its bounds.
func (w *rustWalker) typeParameters(item node) {
	for parameter := range item.Field("type_parameters").Children() {
		if parameter.Kind() == "optional_type_parameter" {
			parameter = parameter.Field("name")
		}
		switch parameter.Kind() {
		case "type_identifier":
			w.bind(parameter.Text(), Unknown)
		case "const_parameter":
			w.bind(parameter.Field("name").Text(), Foreign)
		case "constrained_type_parameter":
			w.bind(parameter.Field("left").Text(), w.bounds(parameter.Field("bounds")))
		}
	}
	for predicate := range item.ChildOfKind("where_clause").Children() {
		name := predicate.Field("left").Text()
		bounds := w.bounds(predicate.Field("bounds"))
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
	for bound := range n.Children() {
		text := bound.Text()
		switch {
		case bound.Kind() == "lifetime", text == "Send", text == "Sync", text == "Unpin", text == "?Sized", text == "Sized":
		default:
			traits = w.either(traits, w.node(bound))
		}
	}
	return traits
}

func (w *rustWalker) function(n node) {
	id, outer := w.openItem(w.functionKind(), n)
	defer w.leave(outer)
	w.setType(id, w.node(n.Field("return_type")))
	w.parameters(n.Field("parameters"))
	w.node(n.Field("body"))
}

func (w *rustWalker) parameters(list node) {
	for parameter := range list.Children() {
		switch parameter.Kind() {
		case "parameter":
			w.pattern(parameter.Field("pattern"), w.node(parameter.Field("type")))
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
	for bound := range n.Field("bounds").Children() {
		w.addBase(id, w.node(bound))
	}
	w.node(n.Field("value"))
	if body := n.Field("body"); body.Kind() == "ordered_field_declaration_list" {
		var parts []ExprID
		for part := range body.Children() {
			if part.Role() == "type" {
				parts = append(parts, w.node(part))
			}
		}
		w.setType(id, w.tuple(parts))
	} else {
		w.node(body)
		w.setType(id, w.node(n.Field("type")))
	}
}

func (w *rustWalker) valueItem(kind Kind, n node) {
	id, outer := w.openItem(kind, n)
	w.setType(id, w.declared(n.Field("type"), n.Field("value")))
	w.leave(outer)
}

func (w *rustWalker) impl(n node) {
	id, outer := w.openItem(Impl, n)
	defer w.leave(outer)
	target := w.node(n.Field("type"))
	w.def(id).Name, w.def(id).Type = w.file.Exprs[target].Name, target
	if trait := n.Field("trait"); trait.Exists() {
		w.addBase(id, w.node(trait))
	}
	w.bind("Self", target)
	w.node(n.Field("body"))
}

// mod reads an inline module, or imports the file that holds it.
func (w *rustWalker) mod(n node) {
	if body := n.Field("body"); body.Exists() {
		_, outer := w.openItem(Module, n)
		w.node(body)
		w.leave(outer)
		return
	}
	name := n.Field("name").Text()
	spec := strings.TrimPrefix(name, "r#")
	for _, attribute := range w.attributes {
		if file, ok := strings.CutPrefix(rustAttribute(attribute), "path="); ok {
			spec = unquote(file)
		}
	}
	w.addImport(name, w.module(spec), n.Line())
}

// useTree imports everything that a use declaration names under prefix.
func (w *rustWalker) useTree(n node, prefix ExprID) {
	switch n.Kind() {
	case "use_list":
		for child := range n.Children() {
			w.useTree(child, prefix)
		}
	case "scoped_use_list":
		w.useTree(n.Field("list"), w.usePath(n.Field("path"), prefix))
	case "use_wildcard":
		w.addImport(Wildcard, w.usePath(n.Child(0), prefix), n.Line())
	case "use_as_clause":
		w.addImport(n.Field("alias").Text(), w.usePath(n.Field("path"), prefix), n.Line())
	default:
		path := w.usePath(n, prefix)
		if w.file.Exprs[path].Name != "" {
			w.addImport(w.file.Exprs[path].Name, path, n.Line())
		}
	}
}

func (w *rustWalker) usePath(n node, prefix ExprID) ExprID {
	switch {
	case !n.Exists(), n.Kind() == "self" && prefix != Nothing:
		return prefix
	case n.Kind() == "scoped_identifier":
		return w.usePath(n.Field("name"), w.usePath(n.Field("path"), prefix))
	case prefix == Nothing:
		return w.global(n.Text())
	}
	return w.selection(prefix, n.Text())
}
