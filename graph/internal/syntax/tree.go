package syntax

// #include <stdlib.h>
// #include "tree.h"
import "C"

import (
	"iter"
	"sync"
	"time"
	"unsafe"

	// These link in the tree-sitter runtime and the grammars that tree.h declares.
	_ "github.com/smacker/go-tree-sitter/c"
	_ "github.com/smacker/go-tree-sitter/cpp"
	_ "github.com/smacker/go-tree-sitter/java"
	_ "github.com/smacker/go-tree-sitter/javascript"
	_ "github.com/smacker/go-tree-sitter/python"
	_ "github.com/smacker/go-tree-sitter/ruby"
	_ "github.com/smacker/go-tree-sitter/rust"
	_ "github.com/smacker/go-tree-sitter/typescript/tsx"
	_ "github.com/smacker/go-tree-sitter/typescript/typescript"
)

// Error recovery can take minutes on text that is not the language at all.
const parseTimeout = 10 * time.Second

type grammar struct {
	once          sync.Once
	language      *C.TSLanguage
	kinds, fields []string
}

var grammars [Ruby + 1]grammar

func grammarOf(lang Language) *grammar {
	g := &grammars[lang]
	g.once.Do(func() {
		g.language = languagePointer(lang)
		for id := range C.ts_language_symbol_count(g.language) {
			g.kinds = append(g.kinds, C.GoString(C.ts_language_symbol_name(g.language, C.uint16_t(id))))
		}
		for id := range C.ts_language_field_count(g.language) + 1 {
			g.fields = append(g.fields, C.GoString(C.ts_language_field_name_for_id(g.language, C.uint16_t(id))))
		}
	})
	return g
}

func languagePointer(lang Language) *C.TSLanguage {
	switch lang {
	case Rust:
		return C.tree_sitter_rust()
	case Python:
		return C.tree_sitter_python()
	case JavaScript:
		return C.tree_sitter_javascript()
	case TypeScript:
		return C.tree_sitter_typescript()
	case TSX:
		return C.tree_sitter_tsx()
	case Java:
		return C.tree_sitter_java()
	case CPP:
		return C.tree_sitter_cpp()
	case Ruby:
		return C.tree_sitter_ruby()
	}
	return C.tree_sitter_c()
}

// tree is a syntax tree of named nodes, without comments.
type tree struct {
	*grammar
	src   string
	nodes []C.flat_node
}

func parseTree(lang Language, src string) (*tree, error) {
	g := grammarOf(lang)
	var count C.uint32_t
	text := (*C.char)(unsafe.Pointer(unsafe.StringData(src)))
	nodes := C.flat_parse(g.language, text, C.uint32_t(len(src)), C.uint64_t(parseTimeout.Microseconds()), &count)
	if nodes == nil {
		return nil, ErrTooSlow
	}
	return &tree{grammar: g, src: src, nodes: unsafe.Slice(nodes, count)}, nil
}

func (t *tree) release() { C.free(unsafe.Pointer(unsafe.SliceData(t.nodes))) }

func (t *tree) root() node {
	if len(t.nodes) == 0 {
		return node{}
	}
	return node{t, 0}
}

// node is a place in a tree. The zero node is an absent one: it has no kind,
// text or children, so a broken tree needs no checks at each step.
type node struct {
	t *tree
	i uint32
}

func (n node) exists() bool { return n.t != nil }

func (n node) flat() C.flat_node {
	if n.t == nil {
		return C.flat_node{}
	}
	return n.t.nodes[n.i]
}

func (n node) kind() string {
	if n.t == nil {
		return ""
	}
	if symbol := int(n.t.nodes[n.i].symbol); symbol < len(n.t.kinds) {
		return n.t.kinds[symbol]
	}
	return "ERROR"
}

// role is the name of the field that n fills in its parent.
func (n node) role() string {
	if n.t == nil {
		return ""
	}
	return n.t.fields[n.t.nodes[n.i].field]
}

func (n node) start() int   { return int(n.flat().start) }
func (n node) end() int     { return int(n.flat().end) }
func (n node) line() int    { return int(n.flat().row) + 1 }
func (n node) endLine() int { return int(n.flat().end_row) + 1 }

func (n node) text() string {
	if n.t == nil {
		return ""
	}
	return n.t.src[n.start():n.end()]
}

// textBefore is n's text up to its descendant: keywords and punctuation have no nodes.
func (n node) textBefore(descendant node) string {
	if !descendant.exists() {
		return n.text()
	}
	return n.t.src[n.start():descendant.start()]
}

func (n node) children() iter.Seq[node] {
	return func(yield func(node) bool) {
		for i, after := n.i+1, uint32(n.flat().after); i < after; i = uint32(n.t.nodes[i].after) {
			if !yield(node{n.t, i}) {
				return
			}
		}
	}
}

func (n node) field(role string) node {
	for child := range n.children() {
		if child.role() == role {
			return child
		}
	}
	return node{}
}

func (n node) childOfKind(kind string) node {
	for child := range n.children() {
		if child.kind() == kind {
			return child
		}
	}
	return node{}
}

func (n node) child(index int) node {
	for child := range n.children() {
		if index == 0 {
			return child
		}
		index--
	}
	return node{}
}

func (n node) last() (last node) {
	for child := range n.children() {
		last = child
	}
	return last
}

func (n node) count() (count int) {
	for range n.children() {
		count++
	}
	return count
}
