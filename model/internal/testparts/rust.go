package testparts

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	rustTestMark = lazyre.New(`#\[\s*(?:\w+::)*(?:test|rstest|test_case|quickcheck)\b`)
	rustLint     = lazyre.New(`^#!?\[\s*(?:allow|warn|deny|expect)\b`)
)

func divideRust(scope *part, body node) {
	// An item starts at its first attribute, which is a node of its own.
	var firstAttribute node
	attributes := ""
	for n := range body.Children() {
		switch {
		case n.IsComment():
			continue
		case n.Kind() == "attribute_item":
			if !firstAttribute.Exists() {
				firstAttribute = n
			}
			attributes += n.Text()
			continue
		}
		if p := addRustItem(scope, n, attributes); p != nil && firstAttribute.Exists() {
			p.start = firstAttribute.Start()
		}
		firstAttribute = node{}
		attributes = ""
	}
}

// addRustItem returns nil for an item that stays with its scope.
func addRustItem(scope *part, item node, attributes string) *part {
	name := item.Field("name").Text()
	p := partOf(item)
	switch {
	case item.Kind() == "use_declaration":
		addRustUse(scope, "", item.Field("argument"))
	case item.Kind() == "inner_attribute_item" && rustLint().MatchString(item.Text()):
	case item.Kind() == "impl_item":
		// Whatever uses the type may call these functions. For a type of the product, only their own names show that.
		p.names = identifier().FindAllString(item.Field("type").Text(), 1)
		for member := range item.Field("body").Children() {
			p.names = append(p.names, member.Field("name").Text())
		}
	case item.Kind() == "mod_item":
		p.names = []string{name}
		p.title = name
		p.isScope = true
		p.isAlwaysUsed = strings.Contains(attributes, "macro_use")
		divideRust(p, item.Field("body"))
	case name != "":
		p.names = []string{name}
		if rustTestMark().MatchString(attributes) {
			p.title = name
		}
	case item.Kind() == "macro_invocation", item.Child(0).Kind() == "macro_invocation":
		// The grammar leaves the body of a macro such as proptest! or lazy_static! as loose tokens.
		p.isScope = true
		addMacroDefinitions(p, item)
	default:
		return nil
	}
	return scope.add(p)
}

var rustMacroDefinition = lazyre.New(`\b(fn|static\s+ref|static|const|struct|enum)\s+(\w+)`)

// addMacroDefinitions gives a macro's call the names that it seems to define. Each function in it may be a test, whose
// code is the whole call.
func addMacroDefinitions(call *part, item node) {
	for _, match := range rustMacroDefinition().FindAllStringSubmatch(item.Text(), -1) {
		call.names = append(call.names, match[2])
		if match[1] == "fn" {
			call.add(&part{title: match[2]})
		}
	}
}

// addRustUse adds each name of a use declaration's tree. The prefix is the path that leads to that tree.
func addRustUse(scope *part, prefix string, tree node) {
	text := strings.Join(strings.Fields(tree.Text()), "")
	switch tree.Kind() {
	case "scoped_use_list":
		addRustUse(scope, prefix+tree.Field("path").Text()+"::", tree.Field("list"))
	case "use_list":
		for entry := range tree.Children() {
			if entry.IsNamed() && !entry.IsComment() {
				addRustUse(scope, prefix, entry)
			}
		}
	case "use_wildcard":
		scope.addImport("", prefix+text)
	case "use_as_clause":
		alias := tree.Field("alias").Text()
		scope.addImport(alias, prefix+tree.Field("path").Text()+" as "+alias)
	default:
		path := strings.TrimSuffix(prefix+text, "::self")
		scope.addImport(path[strings.LastIndex(path, ":")+1:], path)
	}
}
