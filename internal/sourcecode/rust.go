package sourcecode

import (
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// rustStyle undoes what rustfmt does.
type rustStyle struct{ plainStyle }

// standardMacro matches the macros of the standard library for which a last comma means nothing.
var standardMacro = lazyre.New(`^(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format(?:_args)?|` +
	`vec|matches|panic|todo|unreachable|unimplemented|concat|dbg)$`)

func (rustStyle) spelling(n, _ node) (string, bool) {
	switch n.Kind() {
	case "use_declaration":
		return useSpelling(n), !n.HasError()
	case "extern_modifier":
		return "extern", n.Count() == 1 || n.Last().Text() == `"C"`
	}
	return "", false
}

// useSpelling writes a use declaration, or a part of one, with its lists in sorted order.
func useSpelling(n node) string {
	children := codeChildren(n)
	if len(children) == 0 {
		return n.Text()
	}
	if n.Kind() == "use_list" {
		children = without(children, "{", ",", "}")
	}
	var parts []string
	for _, child := range children {
		parts = append(parts, useSpelling(child))
	}
	if n.Kind() != "use_list" || len(parts) == 1 {
		return strings.Join(parts, " ")
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ", ") + "}"
}

func (rustStyle) essentials(n, parent node, children []node) []node {
	switch n.Kind() {
	case "source_file", "declaration_list":
		return sortImports(children)
	case "block":
		return blockEssentials(parent, sortImports(children))
	case "match_arm":
		return without(children, ",")
	case "or_pattern":
		if children[0].Kind() == "|" {
			return children[1:]
		}
	case "parenthesized_expression":
		// Other parentheses stay: the tree of (a.f)() is that of a.f() without them.
		if parent.Kind() == "parenthesized_expression" {
			return without(children, "(", ")")
		}
	case "expression_statement":
		if isJump(children[0]) {
			return children[:1]
		}
	case "tuple_expression", "tuple_type", "tuple_pattern":
		if countKind(children, ",") == 1 { // (a,) is not (a)
			return children
		}
	case "token_tree":
		// A macro of the project's own may refuse a last comma or give it a meaning, so rustfmt leaves that one alone.
		isOwnMacro := parent.Kind() == "macro_invocation" && !standardMacro().MatchString(parent.Field("macro").Text())
		if isOwnMacro || mayBeTupleOfOne(n, parent, children) {
			return children
		}
	case "token_tree_pattern", "token_repetition", "token_repetition_pattern":
		return children
	}
	return withoutTrailingComma(children)
}

// blockEssentials leaves out the braces around the only expression of a closure or a match arm.
func blockEssentials(parent node, children []node) []node {
	isBody := parent.Kind() == "match_arm" || parent.Kind() == "closure_expression"
	if !isBody || len(children) != 3 {
		return children
	}
	only := children[1]
	if strings.HasSuffix(only.Text(), ";") && !isJump(only.Child(0)) {
		return children
	}
	return []node{only}
}

// isJump reports whether n leaves its block, so that a semicolon after it changes nothing.
func isJump(n node) bool {
	return n.Kind() == "return_expression" || n.Kind() == "break_expression" || n.Kind() == "continue_expression"
}

// mayBeTupleOfOne reports whether brackets among a macro's tokens may be (a,), and not the arguments of a call.
func mayBeTupleOfOne(n, parent node, children []node) bool {
	if children[0].Kind() != "(" || countKind(children, ",") != 1 || parent.Kind() != "token_tree" {
		return false
	}
	before := parent.TextBefore(n)
	last := before[len(before)-1]
	followsName := last == '_' || last == '!' || unicode.IsLetter(rune(last)) || unicode.IsDigit(rune(last))
	return !followsName
}

// sortImports sorts each run of use declarations, and each run of "mod name;". One with an attribute keeps its place,
// because the attribute is a node of its own.
func sortImports(items []node) []node {
	isImport := func(n node) bool {
		isModuleFile := n.Kind() == "mod_item" && !n.Field("body").Exists()
		return !n.HasError() && (n.Kind() == "use_declaration" || isModuleFile)
	}
	for start := 0; start < len(items); start++ {
		if !isImport(items[start]) || start > 0 && items[start-1].Kind() == "attribute_item" {
			continue
		}
		spellings := map[node]string{}
		end := start
		for ; end < len(items) && isImport(items[end]); end++ {
			spellings[items[end]] = useSpelling(items[end])
		}
		slices.SortFunc(items[start:end], func(a, b node) int { return strings.Compare(spellings[a], spellings[b]) })
		start = end
	}
	return items
}
