package sourcecode

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// comment is a comment or a docstring.
type comment struct {
	start, end int
	// kind is Directive or Example if text is not empty.
	kind Kind
	// text is the part of the comment that counts as code.
	text string
}

// directives match the comments that tools obey, by the family of the language.
var directives = map[syntaxtree.Language]func() *regexp.Regexp{
	syntaxtree.Python: lazyre.New(`^#\s*(?:type|cython|distutils):`),
	syntaxtree.Ruby:   lazyre.New(`^#.*\b(?:frozen_string_literal|shareable_constant_value|typed):`),
	syntaxtree.JavaScript: lazyre.New(`^///\s*<|^/[/*][\s*]*(?:@ts-|@flow|webpack[A-Z]|@vite-ignore)|` +
		`@jsx|@(?:jest|vitest)-environment|[@#]__PURE__`),
}

// firstLinesDirective matches a shebang or an encoding, which count only in the first two lines.
var firstLinesDirective = lazyre.New(`^#!|^#.*coding[:=]`)

// treeComments returns the comments and docstrings of a file, in order.
func treeComments(lang syntaxtree.Language, root syntaxtree.Node) []comment {
	var comments []comment
	var docTest rustDocTest
	for n := range root.Descendants() {
		if n.IsComment() {
			c := comment{start: n.Start(), end: n.End()}
			switch {
			case isDirective(lang, n):
				c.kind = Directive
				c.text = words(n.Text())
			case lang == syntaxtree.Rust && n.Field("doc").Exists():
				c.kind = Example
				c.text = docTest.read(n.Field("doc").Text())
			}
			comments = append(comments, c)
		}
		if lang == syntaxtree.Python {
			if docstring := docstringOf(n); docstring.Exists() {
				comments = append(comments, comment{docstring.Start(), docstring.End(), Example, pythonDocTests(docstring)})
			}
		}
	}
	slices.SortFunc(comments, func(a, b comment) int { return cmp.Compare(a.start, b.start) })
	return comments
}

func isDirective(lang syntaxtree.Language, comment syntaxtree.Node) bool {
	if comment.Line() <= 2 && firstLinesDirective().MatchString(comment.Text()) {
		return true
	}
	directive := directives[lang.Family()]
	return directive != nil && directive().MatchString(comment.Text())
}

// words returns a text with one space between its words.
func words(text string) string { return strings.Join(strings.Fields(text), " ") }

// rustDocTest follows the fenced blocks through the lines of doc comments.
type rustDocTest struct {
	inFence bool
	// runs is false in a block of other text, such as ```toml.
	runs bool
}

var rustFence = lazyre.New(`^(?:rust|should_panic|no_run|compile_fail|edition\d+|E\d+|[\s,])*$`)

// read returns the lines of a doc comment that belong to a test.
func (d *rustDocTest) read(doc string) string {
	var code []string
	for _, line := range filledLines(doc) {
		line = strings.TrimSpace(line)
		isFence := strings.HasPrefix(strings.TrimPrefix(line, "* "), "```")
		if isFence {
			d.inFence = !d.inFence
			d.runs = d.inFence && rustFence().MatchString(strings.TrimLeft(line, "* `"))
		}
		if d.runs {
			code = append(code, line)
		}
	}
	return strings.Join(code, "\n")
}

// docstringOf returns the statement that is the docstring of a Python module, class or function, if n has one.
func docstringOf(n syntaxtree.Node) syntaxtree.Node {
	var body syntaxtree.Node
	switch n.Kind() {
	case "module":
		body = n
	case "class_definition", "function_definition":
		body = n.Field("body")
	}
	for statement := range body.Children() {
		if statement.IsComment() {
			continue
		}
		literal := statement.Child(0)
		isString := statement.Kind() == "expression_statement" && statement.Count() == 1 && literal.Kind() == "string"
		if isString && !statement.HasError() && !strings.ContainsAny(literal.Child(0).Text(), "fFbB") {
			return statement
		}
		break
	}
	return syntaxtree.Node{}
}

// pythonDocTests returns the examples of a docstring: each runs from a >>> to the next blank line. Their indentation
// is counted from the prompt, because formatters move the whole docstring.
func pythonDocTests(docstring syntaxtree.Node) string {
	var code []string
	inExample := false
	margin := ""
	for line := range strings.Lines(docstring.Child(0).ChildOfKind("string_content").Text()) {
		text := strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(text, ">>>"):
			inExample = true
			margin, _, _ = strings.Cut(line, ">>>")
		case text == "":
			inExample = false
		}
		if inExample {
			code = append(code, strings.TrimRight(strings.TrimPrefix(line, margin), " \t\r\n"))
		}
	}
	return strings.Join(code, "\n")
}
