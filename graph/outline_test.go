package graph

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestMain(m *testing.M) {
	cleanUp := testrepo.Isolate()
	code := m.Run()
	cleanUp()
	os.Exit(code)
}

func TestOutline(t *testing.T) {
	for _, tc := range []struct {
		path, src string
		want      []string
	}{
		{"a.go", "package a\n\ntype Cart[T any] struct {\n\titems []T\n}\n\nfunc (c *Cart[T]) Average() int {\n\treturn func() int { return 0 }()\n}\n\nconst Max = 3\n",
			[]string{"struct Cart 3-5", "field Cart.items 4-4", "method Cart.Average 7-9", "constant Max 11-11"}},
		{"broken.go", "package a\n\nfunc Good() {}\n\nfunc Open() {\n\tx := 1\n", []string{"function Good 3-3", "function Open 5-6"}},
		{"a.rs", "enum Mode { Fast }\nimpl<T> Show for Cart<T> {\n    #[inline]\n    fn show(&self) {\n        fn inner() {}\n    }\n}\nmod m { pub const N: u8 = 1; }\nmacro_rules! ask { () => {} }\n",
			[]string{"enum Mode 1-1", "variant Mode.Fast 1-1", "method Cart.show 4-6", "function Cart.show.inner 5-5", "module m 8-8", "constant m.N 8-8", "macro ask 9-9"}},
		{"a.py", "LIMIT = 3\nclass Cart:\n    @property\n    def size(self):\n        def count():\n            pass\n        self.seen = True\n\n\nasync def load():\n    pass\n",
			[]string{"constant LIMIT 1-1", "class Cart 2-7", "property Cart.size 4-7", "function Cart.size.count 5-6", "field Cart.seen 7-7", "function load 10-11"}},
		{"a.js", "export const add = (a) => a;\nclass Cart {\n  total() {}\n}\nCart.prototype.size = function () {};\ndescribe('cart', () => {\n  it.each([1])(\"adds\", () => {});\n});\nexports.run = () => {};\n",
			[]string{"function add 1-1", "class Cart 2-4", "method Cart.total 3-3", "method Cart.size 5-5", "suite cart 6-8", "test cart > adds 7-7", "function run 9-9"}},
		{"a.ts", "interface Shape { area(): number }\ntype Id = string;\nenum Mode { Fast }\nexport class Box {\n  constructor(private side: number) {}\n}\n",
			[]string{"interface Shape 1-1", "method Shape.area 1-1", "alias Id 2-2", "enum Mode 3-3", "variant Mode.Fast 3-3", "class Box 4-6", "method Box.constructor 5-5", "field Box.side 5-5"}},
		{"a.tsx", "function View() {\n  return <b>hi</b>;\n}\n", []string{"function View 1-3"}},
		{"A.java", "class Cart {\n  static final int MAX = 1;\n  Cart() {}\n  @Test\n  void adds() {\n    new Runnable() { public void run() {} };\n  }\n}\n",
			[]string{"class Cart 1-8", "constant Cart.MAX 2-2", "method Cart.Cart 3-3", "method Cart.adds 5-7", "method Cart.adds.run 6-6"}},
		{"a.c", "#define MAX 3\ntypedef struct cart { int n; } cart;\nint size(cart *c);\nstatic char *\nname(cart *c)\n{\n  return 0;\n}\n",
			[]string{"macro MAX 1-1", "struct cart 2-2", "field cart.n 2-2", "function name 5-8"}},
		{"a.cpp", "namespace shop {\nclass Cart { int size() const { return 0; } };\ntemplate <class T>\nT &Cart::at(int i) {}\nCart::~Cart() {}\n}\nTEST(CartTest, Adds) {}\n",
			[]string{"module shop 1-6", "class shop.Cart 2-2", "method shop.Cart.size 2-2", "method shop.Cart.at 4-4", "method shop.Cart.~Cart 5-5", "function CartTest.Adds 7-7"}},
		{"a.rb", "module Shop\n  class Cart\n    def empty?\n    end\n    def self.load; end\n  end\nend\nit 'adds' do\nend\n",
			[]string{"module Shop 1-7", "class Shop.Cart 2-6", "method Shop.Cart.empty? 3-4", "method Shop.Cart.load 5-5", "test adds 8-9"}},
		{"a.rexx", "call settle_up\n", nil},
		{"empty.py", "", nil},
	} {
		var got []string
		for _, d := range Outline(tc.path, []byte(tc.src)) {
			got = append(got, fmt.Sprintf("%s %s %d-%d", d.Kind, d.Qualified, d.Line, d.EndLine))
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tc.path, diff)
		}
	}
}

func TestSpansIncludeDecorators(t *testing.T) {
	for path, parts := range map[string][3]string{
		"a.py":   {"import x\n", "@skip('later')\ndef check():\n    pass", "\n"},
		"a.rs":   {"use x;\n", "#[test]\n#[ignore]\nfn check() {}", "\n"},
		"A.java": {"class A {\n", "@Disabled\n@Test\nvoid check() {}", "\n}"},
		"a.ts":   {"class A {\n", "@skip()\ncheck() {}", "\n}"},
		"a.js":   {"let x;\n", "test.skip('check', () => {})", ";\n"},
	} {
		src := strings.Join(parts[:], "")
		outline := Outline(path, []byte(src))
		if last := outline[len(outline)-1]; last.Symbol != "check" || src[last.Span.Start:last.Span.End] != parts[1] {
			t.Errorf("%s: got %+v", path, last)
		}
	}
}

func TestEnclosingSkipsClosuresAndTestCalls(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{
		"a.js":   "function outer() {\n  list.map(() => {\n    boom();\n  });\n}\ntest('x', () => {\n  boom();\n});\n",
		"a.rexx": "exit\n",
	})
	v := Open(Options{Root: repo.Dir}).view(t.Context())
	defer v.Close()
	for _, tc := range []struct {
		file   string
		line   int
		symbol string
		source Source
	}{{"a.js", 3, "outer", SourceBuiltin}, {"a.js", 7, "", SourceBuiltin}, {"a.rexx", 1, "", ""}} {
		if d, source := v.enclosing(tc.file, tc.line); d.Symbol != tc.symbol || source != tc.source {
			t.Errorf("%s:%d: got %q from %q", tc.file, tc.line, d.Symbol, source)
		}
	}
}
