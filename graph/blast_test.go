package graph

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func shopFiles() testrepo.Files {
	return testrepo.Files{
		"cart/total.py":    "def total(prices):\n    return sum(prices)\n\n\ndef average(prices):\n    return total(prices) / len(prices)\n",
		"cart/checkout.py": "from cart.total import average\n\n\ndef checkout(prices):\n    def quote():\n        return average(prices)\n    return later(quote)\n",
		"cart/order.py":    "from cart.checkout import checkout\n\n\nclass Order:\n    def total(self):\n        return checkout([])\n",
		"cart/plugin.py":   "import cart.total\n",
		"tests/test_order.py": "from cart.order import Order\nfrom cart.total import total\n\n\n" +
			"def test_order():\n    Order().total()\n\n\ndef test_total():\n    total([])\n",
		"node_modules/x/dep.py": "from cart.total import average\naverage([])\n",
	}
}

func expect[T any](t *testing.T, what string, items []T, show func(T) string, want ...string) {
	t.Helper()
	var got []string
	for _, item := range items {
		got = append(got, show(item))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func showCaller(c Caller) string {
	return strings.TrimSpace(fmt.Sprintf("%s:%d %s %s", c.File, c.Line, c.Confidence, c.Qualified))
}
func showReached(r Reached) string     { return fmt.Sprintf("%d %s", r.Depth, r.Qualified) }
func showDependent(d Dependent) string { return fmt.Sprintf("%d %s %s", d.Depth, d.File, d.Via) }

func TestBlastFollowsCallersToTheirTests(t *testing.T) {
	g, _ := openRepo(t, shopFiles())
	blast := blastOf(t, g, "average", 3)
	expect(t, "callers", blast.Callers, showCaller, "cart/checkout.py:6 resolved checkout.quote")
	expect(t, "callees", blast.Callees, showReached, "1 total")
	expect(t, "impact", blast.Impact, showReached, "1 checkout", "1 checkout.quote", "2 Order.total")
	expect(t, "tests", blast.Tests, showReached, "3 test_order")
	expect(t, "tests two calls away", blastOf(t, g, "average", 2).Tests, showReached)
	expect(t, "the caller's callers", blastOf(t, g, blast.Callers[0].Definition, 1).Callers, showCaller, "cart/checkout.py:7 resolved checkout")
}

func TestCandidatesOfACommonNameAreListedButNotFollowed(t *testing.T) {
	users := ""
	for i := range maxPlainCandidates + 1 {
		users += fmt.Sprintf("def user%d(x):\n    x.get()\n    x.settle_invoice()\n", i)
	}
	g, _ := openRepo(t, testrepo.Files{"a.py": "class A:\n    def get(self): pass\n    def settle_invoice(self): pass\n", "b.py": users})
	for target, impact := range map[string]int{"get": 0, "settle_invoice": maxPlainCandidates + 1} {
		if blast := blastOf(t, g, target, 2); len(blast.Callers) != maxPlainCandidates+1 || len(blast.Impact) != impact {
			t.Errorf("%s: %d callers and an impact of %d", target, len(blast.Callers), len(blast.Impact))
		}
	}
}

func TestLocate(t *testing.T) {
	g, repo := openRepo(t, shopFiles())
	repo.Write(testrepo.Files{"setup.cfg": "", "dist/total.py": "def total(): pass\n", "job.kt": "// fun pay\n", "pay.kt": "fun settle() {}\nfun main() { settle() }\n", "README.md": "function settle\n"})
	for target, want := range map[string][]string{
		"total":                           {"cart/order.py:5", "cart/total.py:1"},
		"Order.total":                     {"cart/order.py:5"},
		"Order::total()":                  {"cart/order.py:5"},
		"(*Order).total":                  {"cart/order.py:5"},
		"Order#total":                     {"cart/order.py:5"},
		"cart.total.total":                {"cart/total.py:1"},
		"cart/total.py:total":             {"cart/total.py:1"},
		"./cart/total.py:6:12":            {"cart/total.py:5"},
		repo.Path("cart/order.py") + ":4": {"cart/order.py:4"},
		"cart/total.py:3":                 nil,
		"Basket.total":                    nil,
		"settle":                          {"pay.kt:1"},
	} {
		location, err := g.Locate(t.Context(), target)
		if err != nil || (location.Source == SourceText) != (target == "settle" || target == "Basket.total") {
			t.Errorf("%s: from %s, %v", target, location.Source, err)
		}
		expect(t, target, location.Definitions, Definition.Place, want...)
	}
	for target, want := range map[string]string{
		"": "name a symbol", "::": "name a symbol", "gone.py:1": "no file", "cart:1": "no file",
		"../x.py:1": "outside", "cart/total.py:0": "count from 1", "cart/total.py:99999999999999999999": "not a line number",
	} {
		if _, err := g.Locate(t.Context(), target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", target, err)
		}
	}
	if blast := blastOf(t, g, "total", 1); !blast.Ambiguous || blast.Found() || len(blast.Definitions) != 2 || len(blast.Callers) != 0 {
		t.Errorf("an ambiguous name: %+v", blast)
	}
}

func TestDependents(t *testing.T) {
	files := shopFiles()
	files["go.mod"] = "module shop\n"
	files["types/types.go"] = "package types\n\ntype Cents int\n\nconst Max = 3\n"
	files["a/a.go"] = "package a\n\nimport \"shop/types\"\n\ntype A struct{ price types.Cents }\n"
	files["b/b.go"] = "package b\n\nimport \"shop/a\"\n\nfunc B(a.A) {}\n"
	g, _ := openRepo(t, files)
	ripple := func(depth int, change Change) Ripple {
		r, err := g.Dependents(t.Context(), []Change{change}, depth)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	expect(t, "of types", ripple(2, Change{File: "types/types.go"}).Files, showDependent, "1 a/a.go Cents", "2 b/b.go A")
	expect(t, "of a file", ripple(1, Change{File: "cart/total.py"}).Files, showDependent,
		"1 cart/checkout.py average", "1 cart/plugin.py cart/total.py", "1 tests/test_order.py total")
	narrow := ripple(3, Change{File: "cart/total.py", Lines: []int{6}})
	expect(t, "changed", narrow.Changed, Definition.Place, "cart/total.py:5")
	expect(t, "tests of a line", narrow.Tests, showReached, "3 test_order")
	expect(t, "of a file that cannot be parsed", ripple(2, Change{File: "go.mod"}).Files, showDependent)
}

func TestAnswersFollowTheFiles(t *testing.T) {
	g, repo := openRepo(t, shopFiles())
	if indexed, err := g.Index(t.Context(), false, nil); err != nil || indexed.Parsed != 5 {
		t.Fatalf("index: %+v, %v", indexed, err)
	}
	const caller = "from cart.total import average\r\n\r\naverage([])\r\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(caller, ""), "\x00") + "\x00"
	repo.Write(testrepo.Files{
		"bom.py": "\ufeff" + caller, "broken.py": caller + "def (:\n", "wide é.py": utf16,
		".gitignore": "ignored.py\n", "ignored.py": caller, "huge.py": caller + strings.Repeat("#\n", MaxSourceBytes/2),
	})
	if err := errors.Join(os.Remove(repo.Path("cart/checkout.py")), os.Symlink("bom.py", repo.Path("link.py"))); err != nil {
		t.Fatal(err)
	}
	blast := blastOf(t, g, "average", 1)
	expect(t, "callers", blast.Callers, showCaller, "bom.py:3 resolved", "broken.py:3 resolved", "wide é.py:3 resolved")
	expect(t, "warnings", blast.Warnings, strings.TrimSpace, "too large or too slow to parse: huge.py")
}

func TestOutsideGitAndWithoutAUsableCache(t *testing.T) {
	repo := testrepo.New(t, shopFiles())
	if err := os.RemoveAll(repo.Path(".git")); err != nil {
		t.Fatal(err)
	}
	g := openWith(t, Options{Root: repo.Dir, CacheDir: repo.Path("cart/total.py")})
	expect(t, "callers", blastOf(t, g, "average", 1).Callers, showCaller, "cart/checkout.py:6 resolved checkout.quote")
	if _, err := g.Index(t.Context(), false, nil); err == nil {
		t.Error("an index that was not saved succeeded")
	}
}

func TestSubmodulesAreSearched(t *testing.T) {
	g, repo := openRepo(t, testrepo.Files{"a.py": "x = 1\n"})
	repo.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", testrepo.New(t, shopFiles()).Dir, "libs/shop")
	expect(t, "callers", blastOf(t, g, "average", 1).Callers, showCaller, "libs/shop/cart/checkout.py:6 resolved checkout.quote")
}

func TestAFailedOrCancelledQuestionIsNoMiss(t *testing.T) {
	g, repo := openRepo(t, shopFiles())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Blast(ctx, "average", 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	repo.Write(testrepo.Files{filepath.Join(".git", "index"): "not an index"})
	if _, err := g.Blast(t.Context(), "cart/total.py:5", 1); err == nil {
		t.Error("the files could not be listed, and yet there was an answer")
	}
}

func TestConcurrentQuestions(t *testing.T) {
	g, _ := openRepo(t, shopFiles())
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if blast, err := g.Blast(t.Context(), "average", 3); err != nil || len(blast.Tests) != 1 {
				t.Errorf("got %v, %v", blast.Tests, err)
			}
		})
	}
	group.Wait()
}

func TestDefinitionsInACircle(t *testing.T) {
	g, _ := openRepo(t, testrepo.Files{
		"a.py":   "from b import *\nfrom b import loop\nclass A(B):\n    def run(self): self.gone(); loop(); x.run()\nx = y\n",
		"b.py":   "from a import *\nfrom a import loop\nclass B(A): pass\ny = x\n",
		"c.go":   "package c\ntype T U\ntype U T\ntype V = V\ntype S struct{ *S }\nfunc f(t T, v V, s S) { t[0].g(); v.g(); s.g(); t() }\nfunc (W) g() {}\n",
		"d.ts":   "export * from './d';\nimport d, { h } from './d';\nexport default d;\ntype L = L[];\nfunction k(l: L) { d.k(); h(); l[0][0].k() }\n",
		"e.java": "class E extends E.F { class F extends E { void m() { m(); n(); } } }",
	})
	for _, target := range []string{"run", "f", "g", "k", "m"} {
		if blast := blastOf(t, g, target, 3); !blast.Found() {
			t.Errorf("%s was not found", target)
		}
	}
}
