package syntaxtree

import (
	"path"
	"strings"
)

// Language is a language that can be parsed. The zero value is none.
type Language uint8

// The languages. Their numbers are stored in the code graph's cache, so add new ones at the end.
const (
	None Language = iota
	Go
	Rust
	Python
	JavaScript
	TypeScript
	TSX
	Java
	C
	CPP
	Ruby
)

// LanguageOf tells a file's language from its name.
func LanguageOf(file string) Language {
	switch strings.ToLower(path.Ext(file)) {
	case ".go":
		return Go
	case ".rs":
		return Rust
	case ".py":
		return Python
	case ".js", ".jsx", ".mjs", ".cjs":
		return JavaScript
	case ".ts", ".mts", ".cts":
		return TypeScript
	case ".tsx":
		return TSX
	case ".java":
		return Java
	case ".c":
		return C
	case ".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".ipp", ".tpp", ".inl":
		return CPP // the C++ grammar reads C headers too
	case ".rb", ".rake":
		return Ruby
	}
	return None
}

// Family is the same for languages whose files can refer to each other.
func (l Language) Family() Language {
	switch l {
	case TypeScript, TSX:
		return JavaScript
	case CPP:
		return C
	}
	return l
}
