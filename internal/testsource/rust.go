package testsource

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// rustTestOnly matches #[test] and its relatives, #[cfg(test)] and #[cfg(all(…, test, …))].
var rustTestOnly = lazyre.New(`^#\[\s*(?:(?:\w+::)*test\b|cfg\(\s*(?:test\s*\)|all\((?:[^()]*(?:\([^()]*\))?,)*\s*test\s*[,)]))`)

// testOnlyItems finds the top-level items of a Rust file that only tests compile. Each starts where the item before
// it ends, so that it takes its comments and blank lines with it.
func testOnlyItems(source string) []span {
	if !strings.Contains(source, "test") {
		return nil
	}
	tree, err := syntaxtree.Parse(syntaxtree.Rust, source, syntaxtree.AllNodes)
	if err != nil {
		return nil
	}
	defer tree.Close()

	var items []span
	start := 0
	openBrackets := 0
	testOnly := false
	pieces := wholePieces(nil, tree.Root())
	for i, piece := range pieces {
		openBrackets += bracketStep(piece)
		if openBrackets != 0 {
			continue
		}
		switch {
		case piece.Kind() == "inner_attribute_item", piece.IsComment() && piece.Field("inner").Exists():
			// #![…] and //! belong to the file, not to the next item.
			start = lineEnd(source, piece.End())
		case piece.Kind() == "attribute_item", piece.Kind() == "#":
			testOnly = testOnly || rustTestOnly().MatchString(source[piece.Start():])
		case endsItem(pieces, i):
			end := lineEnd(source, piece.End())
			if testOnly {
				items = append(items, span{start, end})
			}
			start = end
			testOnly = false
		}
	}
	return items
}

// wholePieces appends the largest nodes under parent that have no error. Around syntax that the grammar does not
// know, the tree may end an item in the wrong place. Its brackets, which are pieces then, still show the right one.
func wholePieces(pieces []syntaxtree.Node, parent syntaxtree.Node) []syntaxtree.Node {
	for child := range parent.Children() {
		switch {
		case child.Text() == "": // the grammar made it up
		case child.HasError() && child.Child(0).Exists():
			pieces = wholePieces(pieces, child)
		default:
			pieces = append(pieces, child)
		}
	}
	return pieces
}

// bracketStep is 1 for an opening bracket, -1 for a closing one, and 0 for any other node.
func bracketStep(n syntaxtree.Node) int {
	switch n.Text() {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// endsItem reports whether a piece outside all brackets is the last of its item.
func endsItem(pieces []syntaxtree.Node, i int) bool {
	if pieces[i].IsComment() {
		return false
	}
	text := pieces[i].Text()
	semicolonFollows := i+1 < len(pieces) && pieces[i+1].Text() == ";"
	return strings.HasSuffix(text, ";") || strings.HasSuffix(text, "}") && !semicolonFollows
}

// lineEnd moves past the end of the line if nothing but space or a comment is left on it.
func lineEnd(source string, i int) int {
	if i > 0 && source[i-1] == '\n' {
		return i
	}
	rest := strings.TrimLeft(source[i:], " \t\r")
	if !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, "//") {
		return i
	}
	_, nextLines, found := strings.Cut(rest, "\n")
	if !found {
		return i
	}
	return len(source) - len(nextLines)
}

// mostNestedMacros bounds how often the same text is parsed.
const mostNestedMacros = 3

// rustOutline finds the tests of a Rust file, or of the text inside a macro's braces.
type rustOutline struct {
	*outline
	// offset is where the parsed text starts in the file.
	offset int
	// macros is how many macro calls lie around the text.
	macros int
}

func outlineRust(source string) *outline {
	r := rustOutline{outline: &outline{}}
	r.read(source)
	return r.outline
}

func (r rustOutline) read(source string) {
	tree, err := syntaxtree.Parse(syntaxtree.Rust, source, syntaxtree.AllNodes)
	if err != nil {
		return
	}
	defer tree.Close()
	r.items(tree.Root())
}

func (r rustOutline) spanOf(first, last syntaxtree.Node) span {
	return span{r.offset + first.Start(), r.offset + last.End()}
}

func (r rustOutline) items(parent syntaxtree.Node) {
	var attributes []syntaxtree.Node
	for n := range parent.Children() {
		switch {
		case n.IsComment():
			r.inert = append(r.inert, r.spanOf(n, n))
			continue
		case n.Kind() == "attribute_item":
			attributes = append(attributes, n)
			continue
		case n.Kind() == "function_item" && slices.ContainsFunc(attributes, isTestMark) && bracketsMatch(n):
			r.tests = append(r.tests, test{n.Field("name").Text(), r.spanOf(attributes[0], n)})
		case n.Kind() == "use_declaration" && !n.HasError():
			r.inert = append(r.inert, r.spanOf(n, n))
		case n.Kind() == "macro_invocation" && r.macros < mostNestedMacros && strings.Contains(n.Text(), "test]"):
			r.macroBody(n.ChildOfKind("token_tree"))
		default:
			r.items(n)
		}
		attributes = nil
	}
}

// macroBody looks for tests in a call such as proptest! { … }, whose body the grammar leaves as loose tokens.
func (r rustOutline) macroBody(body syntaxtree.Node) {
	text := body.Text()
	if len(text) < len("{}") {
		return
	}
	inner := rustOutline{outline: r.outline, offset: r.offset + body.Start() + 1, macros: r.macros + 1}
	inner.read(text[1 : len(text)-1])
}

func isTestMark(attribute syntaxtree.Node) bool { return rustTestMark().MatchString(attribute.Text()) }

// bracketsMatch reports whether a function ends at the brace that closes its body, even if it has errors.
func bracketsMatch(function syntaxtree.Node) bool {
	if !function.HasError() {
		return true
	}
	open := 0
	for _, piece := range wholePieces(nil, function) {
		open += bracketStep(piece)
		if open == 0 && strings.HasSuffix(piece.Text(), "}") {
			return piece.End() == function.End()
		}
	}
	return false
}
