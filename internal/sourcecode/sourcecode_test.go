package sourcecode

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

type edit struct{ file, before, after string }

const goPackage = "package a\n"

var harmlessEdits = []edit{
	{"a.go", goPackage + "import (\"b\"; \"a\")\nfunc f() (int) { if (x) { g(0XFF,\n1,\n); }; return 1 } // old",
		goPackage + "\nimport (\n\t\"a\"\n\t\"b\"\n)\n\n// New.\nfunc f() int {\n\tif x {\n\t\tg(0xFF, 1)\n\t}\n\treturn 1\n}\n"},
	{"a.go", goPackage + "/* a\r\n b */\r\nvar x int\r\n", goPackage + "var x int\n"},
	{"a.py", "'''Old.'''\nclass A():\n  def f(a,):\n    'Old.'\n    return (u'it\\'s', 1.E3); g()  # old\n",
		"class A:\n    def f(\n        a\n    ):\n        return \"it's\", 1.0e3\n        g()\n"},
	{"a.py", "from a import b, c\nif a and \\\n  b: x = 1,\n", "from a import (\n    b,\n    c,\n)\nif (\n    a  # why\n    and b\n):\n    x = (1,)\n"},
	{"a.py", "def f():\n  '''Old.\n\n  >>> f()\n  1\n  '''\n", "def f():\n    '''New.\n\n    >>> f()\n    1\n    '''\n"},
	{"a.rs", "use b::{y, x}; use a::{z};\n/// Old.\nfn f(a: u8,) { match a { | 1 => { g(|x| { x }) } _ => { return } } vec![1,]; }",
		"use a::z;\nuse b::{x, y};\n/// New.\nfn f(a: u8) {\n  match a {\n 1 => g(|x| x),\n _ => { return; }\n }\n vec![1]; /* why */ }"},
	{"a.rs", "/// ```text\n/// old\n/// ```\nfn f() {}", "/// ```text\n/// new\n/// ```\nfn f() {}"},
	{"a.rs", "fn f() { &raw const x; }\n// old\nfn g() {}", "fn f() { &raw const x; }\n// new\nfn g() {\n}"},
	{"a.js", "const f = x => ({'a': new B, c: .50, d: a && b || c}) // old", "const f = (x) => ({\n  a: new B(),\n  c: 0.5,\n  d: (a && b) || c,\n});\n"},
	{"a.ts", "type A = 'a' | 'b'\ninterface B { a: string, b: 1 }", "type A =\n  | \"a\"\n  | \"b\";\ninterface B {\n  a: string;\n  b: 1;\n}"},
	{"a.tsx", "x = <a b='c'>one two</a>", "x = (\n  <a b=\"c\">\n    one\n    two\n  </a>\n);"},
	{"a.js", "(function(){ a() }())", "(function () {\n  a();\n})();\n"},
	{"a.rs", "fn f() { assert_eq!(a, b); }", "fn f() {\n  assert_eq!(\n a,\n b,\n );\n}"},
	{"a.c", "int f(){return 1;} /* old */", "int f() {\n  return 1;\n}\n"},
	{"A.java", "/** Old. */ class A{int a;}", "class A {\n  int a;\n}"},
	{"a.rb", "def f\n  1 # old\nend", "# New.\ndef f\n    1\nend\n"},
	{"a.sh", "a # old\n", "# New.\n\na\n"},
}

var realEdits = []edit{
	{"a.go", "//go:build a\n\n" + goPackage, "//go:build b\n\n" + goPackage},
	{"a.go", goPackage + "//go:embed a\nvar x, y string\nvar z string", goPackage + "var x, y string\n//go:embed a\nvar z string"},
	{"a.go", goPackage + "// #define A 1\nimport \"C\"", goPackage + "// #define A 2\nimport \"C\""},
	{"a.go", goPackage + "func Example() {\n// Output:\n// 1\n}", goPackage + "func Example() {\n// Output:\n// 2\n}"},
	{"a.go", goPackage + "var x = `\n// a\n`", goPackage + "var x = `\n// b\n`"},
	{"a.go", goPackage + "var x = (a + b) * c", goPackage + "var x = a + b*c"},
	{"a.go", goPackage + "import \"a\"", goPackage + "import _ \"a\""},
	{"a.go", goPackage + "func f() { return\ng() }", goPackage + "func f() { return g() }"},
	{"a.go", "func broken( // a", "func broken( // b"},
	{"a.py", "if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n"},
	{"a.py", "x = (1,)", "x = (1)"},
	{"a.py", "x[1,]", "x[1]"},
	{"a.py", "(a,) = x", "(a) = x"},
	{"a.py", "x = ('a', 'b')", "x = ('a' 'b')"},
	{"a.py", "assert (a, b)", "assert a, b"},
	{"a.py", "x = (a + b) * c", "x = a + b * c"},
	{"a.py", "x = (a ^ b) & c", "x = a ^ b & c"},
	{"a.ts", "x = (a + b)!", "x = a + b!"},
	{"a.ts", "x = a in (b < c)", "x = a in b < c"},
	{"a.rs", "fn f() { g(,) }", "fn f() { g() }"},
	{"a.py", "x = 1", "x = 1.0"},
	{"a.py", "x = 'a b'", "x = 'a  b'"},
	{"a.py", "x = r'\\''", "x = r\"'\""},
	{"a.py", "x = '''\n# a\n'''", "x = '''\n# b\n'''"},
	{"a.py", "def f():\n  f'{a()}'", "def f():\n  f'{b()}'"},
	{"a.py", "def f():\n  '''\n  >>> f()\n  1\n  '''", "def f():\n  '''\n  >>> f()\n  2\n  '''"},
	{"a.py", "#!/bin/a\nx", "#!/bin/b\nx"},
	{"a.py", "# coding: ascii\nx", "# coding: utf-8\nx"},
	{"a.py", "x = a  # type: int", "x = a  # type: str"},
	{"a.rs", "fn f() { (a,) }", "fn f() { (a) }"},
	{"a.rs", "fn f() { m!(x, (a,)) }", "fn f() { m!(x, (a)) }"},
	{"a.rs", "fn f() { a; }", "fn f() { a }"},
	{"a.rs", "fn f() { g(|| { a; }) }", "fn f() { g(|| a) }"},
	{"a.rs", "fn f() { (a.b)() }", "fn f() { a.b() }"},
	{"a.rs", "#[cfg(x)]\nuse b;\nuse a;", "#[cfg(x)]\nuse a;\nuse b;"},
	{"a.rs", "/// ```\n/// f(1);\n/// ```\nfn f() {}", "/// ```\n/// f(2);\n/// ```\nfn f() {}"},
	{"a.rs", "fn f() { &raw const x; }", "fn f() { &raw const y; }"},
	{"a.js", "function f() { return\na }", "function f() { return a }"},
	{"a.js", "(function(){}())", "function(){}()"},
	{"a.rs", "fn f() { own![a,]; }", "fn f() { own![a]; }"},
	{"a.sh", "a\r\n", "a\n"},
	{"a.js", "a;\n(b)", "a\n(b)"},
	{"a.js", "while (a);\nb()", "while (a)\nb()"},
	{"a.js", "for (;a;) b()", "for (;;a) b()"},
	{"a.js", "x = [a,,]", "x = [a,]"},
	{"a.js", "(a?.b).c", "a?.b.c"},
	{"a.js", "x = `${a} ${b}`", "x = `${a}${b}`"},
	{"a.ts", "x = `${a} ${b}`", "x = `${a}${b}`"},
	{"a.ts", "type A = `${B} ${C}`", "type A = `${B}${C}`"},
	{"a.ts", "// @ts-expect-error\nf()", "f()"},
	{"a.tsx", "x = <a><b/> <c/></a>", "x = <a><b/><c/></a>"},
	{"a.tsx", "x = <a>b {c}</a>", "x = <a>b{c}</a>"},
	{"a.jsx", "x = <a>{b} {c}</a>", "x = <a>{b}{c}</a>"},
	{"a.jsx", "x = <a>{b} c</a>", "x = <a>{b}\n c</a>"},
	{"a.c", "#define F(x) x\n", "#define F (x) x\n"},
	{"a.c", "#define F(x) (x)\n", "#define F(x) x\n"},
	{"a.rb", "x = <<~A\n  # a\nA\n", "x = <<~A\n  # b\nA\n"},
	{"a.rb", "# frozen_string_literal: true\nx", "x"},
	{"a.sh", "cat <<A\n# a\nA\n", "cat <<A\n# b\nA\n"},
	{"a.yml", "a: |\n  # a\n", "a: |\n  # b\n"},
	{"golden.txt", "a\n", "a\n\n"},
}

func TestSameCode(t *testing.T) {
	for want, edits := range map[bool][]edit{true: harmlessEdits, false: realEdits} {
		for _, e := range edits {
			if SameCode(e.file, []byte(e.before), []byte(e.after)) != want {
				t.Errorf("%s: want %v for\n%s\nand\n%s", e.file, want, e.before, e.after)
			}
		}
	}
}

// A file that is cut short has syntax errors of every kind.
func TestHalfAFileIsNotTheWhole(t *testing.T) {
	for _, e := range slices.Concat(harmlessEdits, realEdits) {
		for end := range e.before {
			half := e.before[:end]
			if SameCode(e.file, []byte("changed "+half), []byte(half)) {
				t.Errorf("%s: a word before %q is not seen", e.file, half)
			}
			for _, line := range Lines(e.file, []byte(half)) {
				if strings.TrimSpace(line) == "" {
					t.Errorf("%s: %q has a blank line", e.file, half)
				}
			}
		}
	}
}

func TestTokens(t *testing.T) {
	got, ok := Tokens("a.py", []byte("#!/bin/python\nx = 'a'  # why\n"))
	want := []Token{{Kind: Open, Start: 14, End: 21}, {Directive, "#!/bin/python", 0, 13}, {Code, "x", 14, 15}, {Code, "=", 16, 17}, {Code, `"a"`, 18, 21}, {Kind: Close, Start: 14, End: 21}}
	if !ok || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, ok)
	}
	tooLarge := goPackage + strings.Repeat(" ", syntaxtree.MaxSize)
	for file, source := range map[string]string{"a.sh": "a", "broken.go": "func", "a.go": tooLarge, "a.rs": tooLarge} {
		if _, ok := Tokens(file, []byte(source)); ok {
			t.Errorf("%s has tokens", file)
		}
	}
}

func TestLines(t *testing.T) {
	for _, tc := range []struct{ file, source, want string }{
		{"a.go", "//go:build a\n\n// Why.\npackage a /* b */\nvar x = `\n// text\n`", "//go:build a|package a|var x = `|// text|`"},
		{"a.py", "def f():\n    'Doc.'\n    return '#'  # why\n", "def f():|    return '#'"},
		{"a.rs", "/// ```\n/// f();\n/// ```\nfn f() { // why\n    g() /* a /* b */ */\n}", "fn f() {|    g()|}"},
		{"a.sh", "#!/bin/sh\n# Why.\necho $# ' # a' \nb # c\n", "#!/bin/sh|echo $# ' # a'|b"},
		{"a.kt", "/* a\n b */\nval x = 1 // c\n", "val x = 1"},
		{"a.txt", "# a\n\nb\n", "# a|b"},
	} {
		if got := strings.Join(Lines(tc.file, []byte(tc.source)), "|"); got != tc.want {
			t.Errorf("%s: got %q", tc.file, got)
		}
	}
}

// BenchmarkTokens should take about four times as long for four times the pieces.
func BenchmarkTokens(b *testing.B) {
	for file, piece := range map[string]string{
		"a.go": "// Why.\nfunc f() { g(1, 2) }\n",
		"a.rs": "use a::b;\n/// Why.\nfn f() { m!(g(1,), (2,)) }\n",
		"a.py": "def f():\n    'Why.'\n    return (1, 2)\n",
		"a.js": "// Why.\nconst f = x => (x + 1) * 2\n",
	} {
		for _, pieces := range []int{4000, 16000} {
			source := strings.Repeat(piece, pieces)
			if file == "a.go" {
				source = goPackage + source
			}
			b.Run(file+"/"+strconv.Itoa(pieces), func(b *testing.B) {
				for b.Loop() {
					Tokens(file, []byte(source))
				}
			})
		}
	}
}
