package syntax

import (
	"bytes"
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// MaxSize is the largest source file that is parsed.
const MaxSize = syntaxtree.MaxSize

// Language is a language that can be parsed. The zero value is none.
type Language = syntaxtree.Language

// The languages.
const (
	None       = syntaxtree.None
	Go         = syntaxtree.Go
	Rust       = syntaxtree.Rust
	Python     = syntaxtree.Python
	JavaScript = syntaxtree.JavaScript
	TypeScript = syntaxtree.TypeScript
	TSX        = syntaxtree.TSX
	Java       = syntaxtree.Java
	C          = syntaxtree.C
	CPP        = syntaxtree.CPP
	Ruby       = syntaxtree.Ruby
)

// LanguageOf tells a file's language from its name.
func LanguageOf(file string) Language { return syntaxtree.LanguageOf(file) }

// Errors of Parse.
var (
	ErrTooLarge = syntaxtree.ErrTooLarge
	ErrTooSlow  = syntaxtree.ErrTooSlow
)

// Parse reads the facts of a file. Syntax errors are no failure: what did
// parse is kept.
func Parse(lang Language, src []byte) (*File, error) {
	if len(src) > MaxSize {
		return nil, ErrTooLarge
	}
	b := newBuilder(lang, src)
	if lang == Go {
		readGo(b, src)
		return b.file, nil
	}
	tree, err := syntaxtree.Parse(lang, b.src, syntaxtree.NamedNodes)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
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
	w.visit(tree.Root())
	return b.file, nil
}

// MayDeclare is a cheap test that spares most parses: given the text of a line
// up to some name, could that name be a function, type or constant being declared?
func MayDeclare(lang Language, before []byte) bool {
	words := bytes.TrimSpace(before)
	last := string(words[bytes.LastIndexAny(words, " \t{")+1:])
	switch lang.Family() {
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
