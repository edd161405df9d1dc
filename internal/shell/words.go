package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Word is one word of a shell line.
type Word struct {
	// Text is the word without its quotes. Variables and globs in it are not expanded.
	Text string
	// Source is the word as it was written, to be put into another line.
	Source string
}

// Commands returns the words of each simple command in a line, in order. An assignment such as TZ=UTC is a word too.
// A line with a syntax error has no commands.
func Commands(line string) [][]Word {
	var commands [][]Word
	walk(line, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			words := assignments(line, node.Assigns)
			for _, arg := range node.Args {
				words = append(words, wordOf(line, arg))
			}
			commands = append(commands, words)
		case *syntax.DeclClause: // export, and its like
			keyword := Word{Text: node.Variant.Value, Source: node.Variant.Value}
			commands = append(commands, append([]Word{keyword}, assignments(line, node.Args)...))
		}
	})
	return commands
}

// Words returns the text of every word in a line, in order: arguments, the values of assignments, the files of
// redirections and so on. A line with a syntax error has none.
func Words(line string) []string {
	var words []string
	walk(line, func(node syntax.Node) {
		if word, isWord := node.(*syntax.Word); isWord {
			words = append(words, wordOf(line, word).Text)
		}
	})
	return words
}

func walk(line string, visit func(syntax.Node)) {
	for _, statement := range parse(line) {
		for node := range syntax.Preorder(statement) {
			visit(node)
		}
	}
}

func assignments(line string, assigns []*syntax.Assign) []Word {
	var words []Word
	for _, assign := range assigns {
		word := Word{Text: sourceOf(line, assign), Source: sourceOf(line, assign)}
		if assign.Name != nil && assign.Value != nil {
			word.Text = assign.Name.Value + "=" + wordOf(line, assign.Value).Text
		}
		words = append(words, word)
	}
	return words
}

func wordOf(line string, word *syntax.Word) Word {
	asWritten := func(part syntax.WordPart) string { return sourceOf(line, part) }
	return Word{Text: unquoted(word.Parts, unescapeBare, asWritten), Source: sourceOf(line, word)}
}

// The parser keeps backslashes. Between double quotes, one escapes only a few characters.
var (
	unescapeBare         = strings.NewReplacer(`\\`, `\`, `\`, "")
	unescapeDoubleQuoted = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, "$", "\\`", "`")
)

// unquoted joins the parts of a word without their quotes. expansion gives the text for a variable or a command.
func unquoted(parts []syntax.WordPart, unescape *strings.Replacer, expansion func(syntax.WordPart) string) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape.Replace(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquoted(part.Parts, unescapeDoubleQuoted, expansion))
		default:
			text.WriteString(expansion(part))
		}
	}
	return text.String()
}

func sourceOf(line string, node syntax.Node) string {
	return line[node.Pos().Offset():node.End().Offset()]
}
