package facts

import "testing"

func TestDeclarationLine(t *testing.T) {
	for name, tc := range map[string]struct {
		source string
		path   []string
		want   int
	}{
		"Go, after its comment":  {"// TestA checks\nfunc TestAB() {}\nfunc TestA() {}", []string{"shop/cart", "TestA"}, 3},
		"a Go subtest":           {"func TestA() {\n\t{\"no items\"},\n}", []string{"cart", "TestA", "no_items"}, 2},
		"a computed subtest":     {"\nfunc TestA() {}", []string{"cart", "TestA", "#00"}, 2},
		"only an import":         {"import \"shop/cart\"", []string{"shop/cart", "TestA"}, 0},
		"the second class":       {"class A:\n def test_x(): 1\nclass B:\n def test_x(): 2", []string{"t.py", "B", "test_x[1-2]"}, 4},
		"only its class":         {"class B: pass", []string{"B", "test_x"}, 0},
		"a title in a group":     {"it('sums (a+b)')\ndescribe('cart', () =>\n it('sums (a+b)'))", []string{"cart", "sums (a+b)"}, 3},
		"Java":                   {"class CartTest {\n @Test\n void average() {} }", []string{"shop.CartTest", "average()"}, 3},
		"a name that is no text": {"x", []string{"\xff("}, 0},
	} {
		if got := declarationLine(tc.source, tc.path); got != tc.want {
			t.Errorf("%s: got line %d, want %d", name, got, tc.want)
		}
	}
}
