package sourcecode

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// pythonStyle undoes what black does.
type pythonStyle struct{}

func (pythonStyle) spelling(n, _ node) (string, bool) {
	switch n.Kind() {
	case "string":
		return pythonString(n), n.IsNamed()
	case "integer", "float":
		return numberSpelling(n.Text()), true
	case "argument_list":
		isEmptyBaseList := n.Role() == "superclasses" && len(codeChildren(n)) == len("()")
		return "", isEmptyBaseList
	}
	return "", false
}

var pythonPrefix = strings.NewReplacer("u", "", "br", "rb", "fr", "rf")

var pythonEscape = lazyre.New(`\\(?:\\|x[[:xdigit:]]{2})`)

func pythonString(n node) string {
	opening := n.Child(0).Text()
	content := strings.TrimSuffix(strings.TrimPrefix(n.Text(), opening), n.Last().Text())
	prefix := strings.ToLower(strings.TrimRight(opening, `'"`))
	prefix = pythonPrefix.Replace(prefix)
	if !strings.Contains(prefix, "r") {
		content = pythonEscape().ReplaceAllStringFunc(content, strings.ToLower)
		content = unescapeQuotes.Replace(content)
	}
	return prefix + `"` + strings.ReplaceAll(content, "\r\n", "\n") + `"`
}

func (pythonStyle) essentials(n, parent node, children []node) []node {
	children = without(children, ";", "line_continuation")
	if isPythonTuple(n) {
		return withoutTrailingComma(without(children, "(", ")"))
	}
	switch n.Kind() {
	case "module":
		return withoutNode(children, docstringOf(n))
	case "block":
		return withoutNode(children, docstringOf(parent))
	case "parenthesized_expression", "tuple_pattern":
		// The grammar groups a ^ b & c and await a ** b wrongly, so here the tree cannot stand in for parentheses.
		isOperand := parent.Kind() == "binary_operator" || parent.Kind() == "await"
		if isOperand && n.ChildOfKind("binary_operator").Exists() {
			return children
		}
		return without(children, "(", ")")
	case "import_from_statement", "future_import_statement", "with_clause":
		children = without(children, "(", ")")
	case "subscript", "type_parameter", "expression_statement":
		if countKind(children, ",") == 1 { // a[1,] is not a[1]
			return children
		}
	}
	return withoutTrailingComma(children)
}

// isPythonTuple reports whether n is a tuple, with or without parentheses.
func isPythonTuple(n node) bool {
	switch n.Kind() {
	case "tuple", "expression_list", "pattern_list", "tuple_pattern":
		return n.ChildOfKind(",").Exists() || n.ChildOfKind("(").Exists() && len(codeChildren(n)) == len("()")
	}
	return false
}

func withoutNode(nodes []node, unwanted node) []node {
	return slices.DeleteFunc(nodes, func(n node) bool { return n == unwanted })
}

func (pythonStyle) differsFromOnlyChild(n node) bool { return isPythonTuple(n) }
