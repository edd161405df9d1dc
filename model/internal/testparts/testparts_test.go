package testparts

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// In each source the test "empty" uses USED through a helper, and only its neighbour uses OTHER.
var sources = map[string]struct{ title, source string }{
	"a_test.go": {"TestEmpty", `package a
func TestEmpty(t *testing.T) { check(t) }
func TestFull(t *testing.T) { want(OTHER) }
func check(t *testing.T) { want(USED) }
`},
	"test_a.py": {"test_empty", `
@pytest.fixture
def cart():
    return USED

def test_empty(cart):
    assert cart

def test_full():
    assert OTHER
`},
	"a.test.js": {"empty", `
describe('cart', () => {
  beforeEach(() => reset(USED))
  it('empty', () => { check() })
  it('full', () => { check(OTHER) })
})
`},
	"tests/a.rs": {"empty", `
fn check() { want(USED); }
#[test]
fn empty() { check(); }
#[test]
fn full() { want(OTHER); }
`},
}

func TestATestIsMadeOfWhatItUses(t *testing.T) {
	for path, tc := range sources {
		test := Test{Title: tc.title, FullName: "cart " + tc.title}
		codeAfter := func(old, replacement string) string {
			return CodeOf(test, Parse(path, strings.ReplaceAll(tc.source, old, replacement)), nil)[path]
		}
		code := codeAfter("", "")
		if code == codeAfter("USED", "EDITED") {
			t.Errorf("%s: an edit to its helper changed nothing", path)
		}
		if code != codeAfter("OTHER", "EDITED") || code != codeAfter("\n", "\n\n") {
			t.Errorf("%s: an edit to its neighbour or to the layout changed the test", path)
		}
	}
}

func TestOnlyFilesThatLendSomethingArePartOfATest(t *testing.T) {
	var lenders []Lender
	for path, source := range map[string]string{
		"check_test.go":     "package a\nfunc check() { deep() }\n",
		"deep_test.go":      "package a\nfunc deep() {}\n",
		"unused_test.go":    "package a\nfunc unused() {}\n",
		"sub/check_test.go": "package sub\nfunc check() {}\n",
	} {
		lenders = append(lenders, Lender{path, func() *File { return Parse(path, source) }})
	}
	code := CodeOf(Test{Title: "TestEmpty"}, Parse("a_test.go", "package a\nfunc TestEmpty(t *testing.T) { check() }\n"), lenders)
	if got, want := slices.Sorted(maps.Keys(code)), []string{"a_test.go", "check_test.go", "deep_test.go"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCutTakesOutTheTestOfTheNamedGroup(t *testing.T) {
	const source = "class Cart:\n    def test_empty(self): a()\n\nclass Shelf:\n    def test_empty(self): b()\n"
	rest, cut := Cut("test_a.py", source, []Test{{Title: "test_empty", FullName: "Shelf::test_empty"}})
	if cut != "def test_empty(self): b()" || len(rest) != len(source) || !strings.Contains(rest, "a()") || strings.Contains(rest, "b()") {
		t.Errorf("cut %q, and left %q", cut, rest)
	}
}
