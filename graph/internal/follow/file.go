package follow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// File is one version of a source file.
type File struct {
	lines     []string
	facts     *syntax.File          // nil for a language that has no parser here
	functions map[string][]function // by bare name
	names     []string              // for each line, the innermost function around it; made when first needed
	byLetters map[string][]int      // the lines that have the same letters and digits; made when first needed
}

// A function is a range of lines. Its name is on the line declared; first includes its decorators.
type function struct {
	name, owner           string
	first, declared, last int
}

func (fn function) holds(line int) bool { return fn.first <= line && line <= fn.last }

// NewFile takes a file's text, and its facts if it could be parsed.
func NewFile(text string, facts *syntax.File) *File {
	f := &File{lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n"), facts: facts, functions: map[string][]function{}}
	for _, fn := range f.listFunctions() {
		f.functions[fn.name] = append(f.functions[fn.name], fn)
	}
	return f
}

// listFunctions gives them in source order, so an outer function comes before those inside it.
func (f *File) listFunctions() []function {
	if f.facts == nil {
		return functionsByLayout(f.lines)
	}
	var functions []function
	for _, def := range f.facts.Defs {
		if !def.Kind.IsFunction() || def.Name == "" {
			continue
		}
		fn := function{name: def.Name, owner: def.Owner, first: def.FirstLine, declared: def.Line, last: def.EndLine}
		if fn.owner == "" && def.Parent != syntax.TopLevel {
			fn.owner = f.facts.Defs[def.Parent].Name
		}
		functions = append(functions, fn)
	}
	return functions
}

// Length is the number of lines.
func (f *File) Length() int { return len(f.lines) }

func (f *File) line(n int) string {
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}

// FunctionAt is the bare name of the innermost function around a line, or "".
func (f *File) FunctionAt(line int) string {
	if f.names == nil {
		f.names = make([]string, len(f.lines)+1)
		for _, fn := range f.listFunctions() {
			for n := fn.first; n <= min(fn.last, len(f.lines)); n++ {
				f.names[n] = fn.name
			}
		}
	}
	if line < 1 || line > len(f.lines) {
		return ""
	}
	return f.names[line]
}

func (f *File) isInFunction(name string, line int) bool {
	return slices.ContainsFunc(f.functions[name], func(fn function) bool { return fn.holds(line) })
}

// linesLike lists the lines that have the text's letters and digits.
func (f *File) linesLike(text string) []int {
	if f.byLetters == nil {
		f.byLetters = map[string][]int{}
		for i, line := range f.lines {
			if key := letters(line); key != "" {
				f.byLetters[key] = append(f.byLetters[key], i+1)
			}
		}
	}
	return f.byLetters[letters(text)]
}

// letters keeps only letters and digits. Formatters change the rest, and Markdown eats some of it.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}
