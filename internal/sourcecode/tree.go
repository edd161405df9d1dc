package sourcecode

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

type node = syntaxtree.Node

// style undoes the choices of a language's formatters.
type style interface {
	// spelling returns the one way to write a node that is a single token, such as a string. An empty text leaves
	// the node out.
	spelling(n, parent node) (text string, isToken bool)
	// essentials returns the children of n that carry meaning, in a fixed order. It may change the slice, and it may
	// put a child's own children in its place.
	essentials(n, parent node, children []node) []node
	// differsFromOnlyChild reports whether n means more than its child does when essentials leaves just one.
	differsFromOnlyChild(n node) bool
}

// plainStyle is for languages of which only comments and white space are left out.
type plainStyle struct{}

func (plainStyle) spelling(_, _ node) (string, bool)            { return "", false }
func (plainStyle) differsFromOnlyChild(node) bool               { return false }
func (plainStyle) essentials(_, _ node, children []node) []node { return children }

func styleOf(lang syntaxtree.Language) style {
	switch lang.Family() {
	case syntaxtree.Python:
		return pythonStyle{}
	case syntaxtree.Rust:
		return rustStyle{}
	case syntaxtree.JavaScript:
		return javaScriptStyle{}
	}
	return plainStyle{}
}

// treeWriter turns a syntax tree into tokens.
type treeWriter struct {
	output
	style  style
	source string
}

func treeTokens(lang syntaxtree.Language, root node, source string) []Token {
	if root.IsError() {
		return []Token{{Code, source, 0, len(source)}}
	}
	w := treeWriter{output: output{comments: treeComments(lang, root)}, style: styleOf(lang), source: source}
	for _, item := range w.style.essentials(root, node{}, codeChildren(root)) {
		w.write(item, root)
	}
	return w.finish()
}

func (w *treeWriter) write(n, parent node) {
	if n.IsError() || n.HasError() && slices.ContainsFunc(codeChildren(n), node.IsError) {
		// Nothing is known about this text, so all of it counts, and so does its indentation.
		before := strings.TrimRight(w.source[:n.Start()], " \t")
		w.code(n.Start(), n.End(), w.source[len(before):n.End()])
		return
	}
	text, isToken := w.style.spelling(n, parent)
	if !isToken && isOneToken(n) {
		text = n.Text()
		isToken = true
	}
	if isToken {
		if text != "" {
			w.code(n.Start(), n.End(), text)
		}
		return
	}
	children := w.style.essentials(n, parent, codeChildren(n))
	// A node with one child adds no structure, so parentheses that were left out leave no trace.
	if len(children) == 1 && !w.style.differsFromOnlyChild(n) {
		w.write(children[0], n)
		return
	}
	w.add(Token{Kind: Open, Start: n.Start(), End: n.End()})
	for _, child := range children {
		w.write(child, n)
	}
	w.add(Token{Kind: Close, Start: n.Start(), End: n.End()})
}

// isOneToken reports whether n is a leaf, or text in which white space counts.
func isOneToken(n node) bool {
	switch n.Kind() {
	case "string", "string_literal", "raw_string_literal", "char_literal", "character_literal", "regex",
		"heredoc_body", "subshell", "delimited_symbol", "bare_string", "bare_symbol":
		return true
	}
	return !n.Child(0).Exists() || hasTextOfItsOwn(n)
}

// hasTextOfItsOwn reports whether some text of n is in none of its children. A grammar may hide a token.
func hasTextOfItsOwn(n node) bool {
	isText := func(from, to int) bool {
		return from < to && strings.Trim(n.Text()[from-n.Start():to-n.Start()], " \t\r\n\f\\") != ""
	}
	done := n.Start()
	for child := range n.Children() {
		if isText(done, child.Start()) {
			return true
		}
		done = child.End()
	}
	return isText(done, n.End())
}

// codeChildren returns the children of n that are not comments.
func codeChildren(n node) []node {
	var children []node
	for child := range n.Children() {
		if !child.IsComment() {
			children = append(children, child)
		}
	}
	return children
}

// without removes the nodes of some kinds.
func without(nodes []node, kinds ...string) []node {
	return slices.DeleteFunc(nodes, func(n node) bool { return slices.Contains(kinds, n.Kind()) })
}

// withoutTrailingComma removes a comma that is last, or just before the closing bracket. One that follows
// no element stays: in JavaScript, [a,,] is longer than [a,].
func withoutTrailingComma(nodes []node) []node {
	last := len(nodes) - 1
	if last > 0 && slices.Contains([]string{")", "]", "}", ">", "|"}, nodes[last].Kind()) {
		last--
	}
	if last > 0 && nodes[last].Kind() == "," && !slices.Contains([]string{"(", "[", "{", ","}, nodes[last-1].Kind()) {
		return slices.Delete(nodes, last, last+1)
	}
	return nodes
}

// countKind counts the nodes of one kind.
func countKind(nodes []node, kind string) int {
	count := 0
	for _, n := range nodes {
		if n.Kind() == kind {
			count++
		}
	}
	return count
}
