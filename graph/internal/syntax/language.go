package syntax

import (
	"bytes"
	"errors"
	"path"
	"strings"
)

// MaxSize is the largest source file that is parsed.
const MaxSize = 4 << 20

// Language is a language that can be parsed. The zero value is none.
type Language uint8

// The languages. Their numbers are part of the encoding.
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

// Errors of Parse.
var (
	errLanguage = errors.New("no parser for this language")
	ErrTooLarge = errors.New("source file is larger than 4 MiB")
	ErrTooSlow  = errors.New("source file took too long to parse")
)

// Parse reads the facts of a file. Syntax errors are no failure: what did
// parse is kept.
func Parse(lang Language, src []byte) (*File, error) {
	switch {
	case lang == None:
		return nil, errLanguage
	case len(src) > MaxSize:
		return nil, ErrTooLarge
	}
	b := newBuilder(lang, src)
	if lang == Go {
		readGo(b, src)
		return b.file, nil
	}
	if lang == Ruby {
		b.src = defuseHeredocs(b.src)
	}
	t, err := parseTree(lang, b.src)
	if err != nil {
		return nil, err
	}
	defer t.release()
	w := &walker{builder: b}
	switch lang.Family() {
	case Rust:
		w.visit = (&rustWalker{walker: w}).node
	case Python:
		w.visit = (&pythonWalker{walker: w}).node
	case JavaScript:
		w.visit = (&jsWalker{walker: w}).node
	case Java:
		w.visit = (&javaWalker{walker: w}).node
	case C:
		w.visit = (&cWalker{walker: w}).node
	case Ruby:
		w.visit = (&rubyWalker{walker: w}).node
	}
	w.visit(t.root())
	return b.file, nil
}

// MayDeclare is a cheap test that spares most parses: given the text of a line
// up to some name, could that name be a function, type or constant being declared?
func (l Language) MayDeclare(before []byte) bool {
	words := bytes.TrimSpace(before)
	last := string(words[bytes.LastIndexAny(words, " \t{")+1:])
	switch l.Family() {
	case Go:
		return last == "" || last == "func" || last == "type" || last == "var" || last == "const" ||
			bytes.HasPrefix(words, []byte("func")) || strings.HasSuffix(last, ",") && !bytes.ContainsAny(words, "=(")
	case Rust:
		switch last {
		case "fn", "struct", "enum", "union", "trait", "type", "const", "static", "mut", "mod", "macro_rules!":
			return true
		}
		return false
	case Python:
		return last == "" || last == "def" || last == "class"
	case Java:
		return !strings.HasSuffix(last, ".")
	case Ruby:
		return last == "" || last == "def" || last == "class" || last == "module" || last == "self." ||
			strings.HasSuffix(last, "::") || bytes.HasPrefix(words, []byte("attr_"))
	case C:
		return !bytes.ContainsAny(words, "=(.\"") && last != "return" && !strings.HasSuffix(last, "->")
	}
	return true
}
