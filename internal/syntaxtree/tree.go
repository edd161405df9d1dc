// Package syntaxtree parses source text into a tree. It is the only package that knows tree-sitter.
//
// It names Go as a language but does not parse it: go/parser does.
package syntaxtree

// #include <stdlib.h>
// #include "tree.h"
import "C"

import (
	"errors"
	"time"
	"unsafe"
)

// MaxSize is the largest source file that is parsed.
const MaxSize = 4 << 20

// Error recovery can take minutes on text that is not the language at all.
const parseTimeout = 10 * time.Second

// Errors of Parse.
var (
	ErrNoGrammar = errors.New("no parser for this language")
	ErrTooLarge  = errors.New("source file is larger than 4 MiB")
	ErrTooSlow   = errors.New("source file took too long to parse")
)

// Detail says which nodes a tree holds.
type Detail uint8

const (
	// NamedNodes leaves out keywords, punctuation and comments.
	NamedNodes Detail = iota
	// AllNodes leaves out nothing.
	AllNodes
)

// Tree is a syntax tree. A node that lies 400 levels deep has its text, but no children.
type Tree struct {
	*grammar
	src   string
	nodes []C.flat_node
}

// Parse returns the tree of a source text, which the caller must close. Syntax errors are no failure: see
// Node.HasError.
func Parse(lang Language, src string, detail Detail) (*Tree, error) {
	if lang == None || lang == Go {
		return nil, ErrNoGrammar
	}
	if len(src) > MaxSize {
		return nil, ErrTooLarge
	}
	input := src
	if lang == Ruby {
		input = defuseHeredocs(src)
	}
	g := grammarOf(lang)
	var count C.uint32_t
	text := (*C.char)(unsafe.Pointer(unsafe.StringData(input)))
	timeout := C.uint64_t(parseTimeout.Microseconds())
	nodes := C.flat_parse(g.language, text, C.uint32_t(len(input)), detail == AllNodes, timeout, &count)
	if nodes == nil {
		return nil, ErrTooSlow
	}
	return &Tree{grammar: g, src: src, nodes: unsafe.Slice(nodes, count)}, nil
}

// Close frees the tree. Its nodes must not be used afterwards; their texts may.
func (t *Tree) Close() {
	C.free(unsafe.Pointer(unsafe.SliceData(t.nodes)))
	t.nodes = nil
}

// Root is the node of the whole file.
func (t *Tree) Root() Node {
	if len(t.nodes) == 0 {
		return Node{}
	}
	return Node{t, 0}
}
