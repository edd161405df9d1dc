package follow

import (
	"math"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	// As in Kotlin, Swift, PHP, Zig, Elixir, Scala and Lua: a keyword, perhaps a receiver, and the name.
	declaredByKeyword = lazyre.New(`^(?:[\w@]+(?:\([^()]*\))? )*(?:fun|func|function|fn|def|defp|defmacrop?) +(?:<[^()]*> *)?&?(?:[\w<>?, ]+[.:])*(\w+[?!]?)`)
	// As in C# and Dart: a type, the name and a bracket.
	declaredByType = lazyre.New(`^(?:[\w.]+(?:<.*>)?[?\[\]]* +)+(\w+)(?:<[^()]*>)?\(`)
)

// statementWords begin a line that looks like a declaration and is a call.
var statementWords = []string{
	"return", "await", "new", "throw", "else", "yield", "if", "case", "try", "in", "not", "and", "or", "when", "assert",
	"raise", "defer", "echo", "const", "class", "with", "for", "while", "unless", "guard", "switch",
}

// maxDeclaration is how much of a line is searched for a function's name.
const maxDeclaration = 300

// functionsByLayout finds functions without a parser: each runs from its declaration until the indentation returns.
func functionsByLayout(lines []string) []function {
	type openFunction struct{ index, indent int }
	var functions []function
	var open []openFunction
	for i, line := range lines {
		code := strings.TrimSpace(line)
		if code == "" {
			continue
		}
		indent := indentOf(line)
		for len(open) > 0 && indent <= open[len(open)-1].indent && !continuesFunction(code, indent == open[len(open)-1].indent) {
			functions[open[len(open)-1].index].last = i
			open = open[:len(open)-1]
		}
		if name := declaredName(code); name != "" {
			open = append(open, openFunction{len(functions), indent})
			functions = append(functions, function{name: name, first: i + 1, declared: i + 1, last: len(lines)})
		}
	}
	return functions
}

// continuesFunction reports whether a line belongs to the function above, though it is not indented further.
func continuesFunction(code string, isAligned bool) bool {
	if strings.HasPrefix(code, "#") || strings.HasPrefix(code, "//") {
		return true
	}
	return isAligned && (strings.ContainsAny(code[:1], "{})") || slices.Contains([]string{"end", "rescue", "catch", "after", "else"}, code))
}

func declaredName(code string) string {
	code = code[:min(len(code), maxDeclaration)]
	if m := declaredByKeyword().FindStringSubmatch(code); m != nil {
		return m[1]
	}
	firstWord, _, _ := strings.Cut(code, " ")
	isStatement := slices.Contains(statementWords, firstWord) || strings.HasSuffix(code, ";") && !strings.Contains(code, "=>")
	if m := declaredByType().FindStringSubmatch(code); m != nil && !isStatement {
		return m[1]
	}
	return ""
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// isIndentedUnder reports whether the name is on the line, or on one of those above it that open a block around it.
func (f *File) isIndentedUnder(name string, line int) bool {
	indent := math.MaxInt
	for n := line; n > 0 && line <= f.Length() && indent > 0; n-- {
		code := strings.TrimSpace(f.line(n))
		if !f.hasCode(n) || indentOf(f.line(n)) >= indent || code[0] == '#' || strings.HasSuffix(code, ":") && !strings.Contains(code, " ") {
			continue
		}
		if f.calls(n, name) {
			return true
		}
		// The end of a long signature, or a brace on its own, is indented as the signature's start is.
		if !strings.ContainsAny(code[:1], "{})") && code != "where" {
			indent = indentOf(f.line(n))
		}
	}
	return false
}
