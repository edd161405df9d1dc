package sourcecode

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// javaScriptStyle undoes what prettier does, in TypeScript too.
type javaScriptStyle struct{ plainStyle }

var (
	javaScriptName        = lazyre.New(`^[A-Za-z_$][\w$]*$`)
	startsLikeDeclaration = lazyre.New(`^(?:(?:async\s+)?function[\s(*]|class[\s{]|\{)`)
)

func (javaScriptStyle) spelling(n, parent node) (string, bool) {
	if !n.IsNamed() { // TypeScript has keywords called string and number
		return "", false
	}
	switch n.Kind() {
	case "string":
		content := n.Text()[1 : len(n.Text())-1]
		if n.Role() == "key" && javaScriptName().MatchString(content) {
			return content, true
		}
		if parent.Kind() != "jsx_attribute" {
			content = unescapeQuotes.Replace(content)
		}
		return `"` + content + `"`, true
	case "number":
		return strings.TrimSuffix(numberSpelling(n.Text()), "."), true
	case "expression_statement":
		// The grammar reads function(){}() too, but JavaScript needs its parentheses there.
		return n.Text(), startsLikeDeclaration().MatchString(n.Text())
	case "jsx_text":
		return jsxTextSpelling(n.Text()), true
	}
	return "", false
}

var spaceAroundLineBreak = lazyre.New(`[ \t\r]*\n\s*`)

// jsxTextSpelling follows JSX: a line break inside the text is one space, and at either end it is nothing.
func jsxTextSpelling(text string) string {
	text = spaceAroundLineBreak().ReplaceAllString(text, "\n")
	return strings.ReplaceAll(strings.Trim(text, "\n"), "\n", " ")
}

func (javaScriptStyle) essentials(n, parent node, children []node) []node {
	switch n.Kind() {
	case "program", "statement_block", "switch_case", "switch_default":
		return without(children, "empty_statement")
	case "for_statement", "empty_statement": // these semicolons say which part is missing
		return children
	case "object_type", "interface_body", "class_body":
		return without(children, ",", ";")
	case "parenthesized_expression", "parenthesized_type":
		if !endsOptionalChain(n) && treeShowsGrouping(n, parent) {
			return without(children, "(", ")")
		}
	case "formal_parameters":
		children = withoutTrailingComma(children)
		if parent.Kind() == "arrow_function" && len(children) == 3 && javaScriptName().MatchString(children[1].Text()) {
			return children[1:2]
		}
	case "new_expression":
		return slices.DeleteFunc(children, func(child node) bool {
			return child.Kind() == "arguments" && len(codeChildren(child)) == len("()")
		})
	case "union_type", "intersection_type":
		if !children[0].IsNamed() { // a | before the first member
			return children[1:]
		}
	}
	return withoutTrailingComma(without(children, ";"))
}

// endsOptionalChain reports whether parentheses are like those in (a?.b).c, which fails where a?.b.c does not.
func endsOptionalChain(parens node) bool {
	isChained := parens.Role() == "object" || parens.Role() == "function"
	return isChained && strings.Contains(parens.Text(), "?.")
}

// treeShowsGrouping reports whether the tree would change if parentheses that matter were removed. It may not where
// the grammars have the precedence wrong: around TypeScript's own operators, "<", and "new" without arguments.
func treeShowsGrouping(parens, parent node) bool {
	inner := without(codeChildren(parens), "(", ")")
	if len(inner) != 1 {
		return false
	}
	operand := inner[0]
	switch {
	case isTypeOperation(parent):
		return false
	case isTypeOperation(operand), operand.Field("operator").Kind() == "<":
		return !isOperation(parent)
	case operand.Kind() == "new_expression":
		return operand.Field("arguments").Exists() || parens.Role() != "function"
	}
	return true
}

func isTypeOperation(n node) bool {
	return slices.Contains([]string{"as_expression", "satisfies_expression", "non_null_expression", "type_assertion"}, n.Kind())
}

func isOperation(n node) bool {
	return strings.HasSuffix(n.Kind(), "_expression") && n.Kind() != "assignment_expression"
}
