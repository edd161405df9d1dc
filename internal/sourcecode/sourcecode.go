// Package sourcecode tells a file's code from its comments and its layout.
//
// When in doubt it takes text for code, so it may see a change where there is none.
package sourcecode

import (
	"bytes"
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
func SameCode(file string, before, after []byte) bool {
	if bytes.Equal(before, after) {
		return true
	}
	if syntaxtree.LanguageOf(file) == syntaxtree.None {
		return samePlainCode(file, string(before), string(after))
	}
	oldTokens, oldOK := Tokens(file, before)
	newTokens, newOK := Tokens(file, after)
	return oldOK && newOK && slices.Equal(oldTokens, newTokens)
}
