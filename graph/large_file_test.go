package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// A largeFile is a header, and then a piece many times. In a piece, # is its number and @ the number before.
type largeFile struct{ name, header, piece string }

var largeFiles = []largeFile{
	{"constants.py", "", "x# = #\n"},
	{"functions.py", "", "def f#():\n    return f@()\n"},
	{"classes.py", "", "class C#:\n    def __init__(self):\n        self.n = C@()\n    def f#(self):\n        return self.n\n"},
	{"untyped.py", "", "class C#:\n    def size(self, other):\n        return other.size()\n"},
	{"test_many.py", "def f0(): pass\n", "def test_#():\n    f0()\n"},
	{"functions.go", "package p\n", "func f#() int {\n\treturn f@()\n}\n"},
	{"methods.go", "package p\n", "type T# struct{ n int }\nfunc (t T#) Size() int { return t.n + T@{}.Size() }\n"},
	{"functions.js", "", "export function f#() {\n  return f@()\n}\n"},
	{"types.rs", "", "struct T#;\nimpl T# { fn f#(&self) { T@.f@() } }\n"},
	{"functions.c", "", "int f#(void) {\n  return f@();\n}\n"},
	{"Many.java", "class Many {\n", "  int f#() {\n    return f@(); }\n"},
}

func (f largeFile) text(pieces int) string {
	var text strings.Builder
	text.WriteString(f.header)
	for i := 1; i <= pieces; i++ {
		text.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "@", strconv.Itoa(i-1)).Replace(f.piece))
	}
	if strings.HasSuffix(f.header, "{\n") {
		text.WriteString("}\n")
	}
	return text.String()
}

func everyLine(text string) []int {
	lines := make([]int, strings.Count(text, "\n"))
	for i := range lines {
		lines[i] = i + 1
	}
	return lines
}

// A large file gets indexes of its words, names and lines. They must give the answers that scanning gives.
func TestDependentsOfALargeFile(t *testing.T) {
	const pieces = 1000
	text := largeFiles[1].text(pieces)
	g, _ := openRepo(t, testrepo.Files{"many.py": text, "test_last.py": "from many import f1000 as last\ndef test_last():\n    last()\n"})
	change := Change{File: "many.py", Lines: everyLine(text)}
	slices.Reverse(change.Lines)
	ripple, err := g.Dependents(t.Context(), []Change{change}, 1)
	if err != nil || len(ripple.Changed) != pieces {
		t.Fatalf("%d definitions changed, %v", len(ripple.Changed), err)
	}
	expect(t, "tests", ripple.Tests, showReached, "1 test_last")

	change.Lines = []int{2 * pieces, 3, 4}
	expect(t, "touched", change.Touched(ripple.Changed), Definition.Place, "many.py:3", "many.py:1999")
}

// BenchmarkLargeFile should take about four times as long for four times the pieces.
func BenchmarkLargeFile(b *testing.B) {
	for _, file := range largeFiles {
		for _, pieces := range []int{4000, 16000} {
			text := file.text(pieces)
			lines := everyLine(text)
			var paste strings.Builder
			for line := 1; line < len(lines); line += 4 {
				fmt.Fprintf(&paste, "%s:%d:1: error: wrong\n", file.name, line)
			}
			b.Run(fmt.Sprint(file.name, "/", pieces), func(b *testing.B) {
				g := Open(Options{Root: testrepo.New(b, testrepo.Files{file.name: text}).Dir})
				defer g.Close()
				for name, ask := range map[string]func() error{
					"diff":   func() error { return errorOf(g.Dependents(b.Context(), []Change{{file.name, lines}}, 4)) },
					"locate": func() error { return errorOf(g.Locate(b.Context(), "f7")) },
					"blast":  func() error { return errorOf(g.Blast(b.Context(), "f0", 4)) },
					"error":  func() error { return errorOf(g.Trace(b.Context(), []byte(paste.String()))) },
				} {
					b.Run(name, func(b *testing.B) {
						for b.Loop() {
							if err := ask(); err != nil {
								b.Fatal(err)
							}
						}
					})
				}
			})
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
