// Package sourcecode tells a file's code from its comments and its layout.
//
// When in doubt it takes text for code, so it may see a change where there is none.
package sourcecode

import (
	"bytes"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// Kind is what a token stands for.
type Kind uint8

// The kinds of tokens.
const (
	// Code is a name, keyword, literal or operator. It is also a stretch of text that the grammar could not read.
	Code Kind = iota
	// Directive is a comment that a compiler or another tool obeys, such as //go:build or a shebang.
	Directive
	// Example is documentation that runs as a test: a Rust or Python doc test, or the output of a Go example.
	Example
	// Open and Close surround the tokens of one block, statement or expression, in every language but Go. They make
	// indentation and precedence count, and have no text.
	Open
	Close
)

// Token is one piece of code. Its text has one fixed spelling where formatters choose between several.
type Token struct {
	Kind Kind
	Text string
	// Start and End are its bytes in the source. Those of Open and Close are all that they surround.
	Start, End int
}

// Same reports whether two lists of tokens are the same code, wherever it stands.
func Same(a, b []Token) bool {
	return slices.EqualFunc(a, b, func(a, b Token) bool { return a.Kind == b.Kind && a.Text == b.Text })
}

// Tokens returns a file's code without comments, docstrings and layout. The file's name gives the language. ok is
// false if there is no parser for it, if the file is larger than 4 MiB, or if it is Go with a syntax error.
func Tokens(file string, source []byte) (tokens []Token, ok bool) {
	lang := syntaxtree.LanguageOf(file)
	if lang == syntaxtree.Go {
		return goTokens(string(source))
	}
	tree, err := syntaxtree.Parse(lang, string(source), syntaxtree.AllNodes)
	if err != nil {
		return nil, false
	}
	defer tree.Close()
	return treeTokens(lang, tree.Root(), string(source)), true
}

// SameCode reports whether two versions of a file differ only in comments, docstrings and a formatter's work.
// In a language without a parser, only comments and blank lines may differ. In any other file, nothing may.
func SameCode(file string, before, after []byte) bool { return sameTokens(file, before, after, false) }

// SameProgram is SameCode for the code that is not a test: examples in the documentation may differ too.
func SameProgram(file string, before, after []byte) bool {
	return sameTokens(file, before, after, true)
}

// Examples returns the parts of a file's documentation that run as tests.
func Examples(file string, source []byte) []string {
	tokens, _ := Tokens(file, source)
	var examples []string
	for _, token := range tokens {
		if isExample(token) {
			examples = append(examples, token.Text)
		}
	}
	return examples
}

// HasComments reports whether it is known what a comment looks like in such a file.
func HasComments(file string) bool {
	return syntaxtree.LanguageOf(file) != syntaxtree.None || commentMarker(file) != ""
}

// IsOnlyComments reports whether a file would be no part of a program but for its comments, as Go's doc.go.
func IsOnlyComments(file string, source []byte) bool {
	if path.Base(file) == "__init__.py" { // it makes its folder a package
		return false
	}
	tokens, ok := Tokens(file, source)
	tokens = slices.DeleteFunc(tokens, isExample)
	isPackageClause := len(tokens) == 2 && tokens[0].Text == "package"
	return ok && (len(tokens) == 0 || isPackageClause)
}

func isExample(token Token) bool { return token.Kind == Example }

func sameTokens(file string, before, after []byte, ignoreExamples bool) bool {
	if bytes.Equal(before, after) {
		return true
	}
	if syntaxtree.LanguageOf(file) == syntaxtree.None {
		return samePlainCode(file, string(before), string(after))
	}
	oldTokens, oldOK := Tokens(file, before)
	newTokens, newOK := Tokens(file, after)
	if ignoreExamples {
		oldTokens = slices.DeleteFunc(oldTokens, isExample)
		newTokens = slices.DeleteFunc(newTokens, isExample)
	}
	return oldOK && newOK && Same(oldTokens, newTokens)
}
