package syntaxtree

// #include "tree.h"
import "C"

import (
	"sync"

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

// grammar is a language's parser tables, and the names of its kinds of nodes and its fields by their ids.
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
