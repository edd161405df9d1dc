package testsource

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

func outlinePython(source string) *outline {
	found := &outline{}
	tree, err := syntaxtree.Parse(syntaxtree.Python, source, syntaxtree.AllNodes)
	if err != nil {
		return found
	}
	defer tree.Close()
	found.addPython(tree.Root(), false)
	return found
}

// addPython adds what lies under parent. No runner collects a function that is inside another.
func (o *outline) addPython(parent syntaxtree.Node, inFunction bool) {
	for n := range parent.Children() {
		definition := n
		if n.Kind() == "decorated_definition" {
			definition = n.Field("definition")
		}
		name := definition.Field("name").Text()
		isFunction := definition.Kind() == "function_definition"
		switch {
		case n.HasError():
			o.addPython(n, inFunction || isFunction)
		case n.IsComment(), n.Kind() == "import_statement", n.Kind() == "import_from_statement":
			o.inert = append(o.inert, span{n.Start(), n.End()})
		case isFunction && !inFunction && strings.HasPrefix(name, "test"):
			o.tests = append(o.tests, test{name, span{n.Start(), n.End()}})
		case n.Kind() == "class_definition" && isPythonTestClass(n):
			// A new class of tests changes none of the others.
			o.inert = append(o.inert, span{n.Start(), n.ChildOfKind(":").End()})
			o.addPython(n, inFunction)
		default:
			o.addPython(n, inFunction || isFunction)
		}
	}
}

func isPythonTestClass(class syntaxtree.Node) bool {
	bases := class.Field("superclasses").Text()
	return strings.HasPrefix(class.Field("name").Text(), "Test") || bases == "(TestCase)" || bases == "(unittest.TestCase)"
}
