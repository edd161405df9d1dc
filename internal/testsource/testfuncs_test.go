package testsource

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFunctions(t *testing.T) {
	for file, tc := range map[string]struct {
		before, test, after string
		name, shared        string
	}{
		"a_test.go": {
			before: "package a\nimport (\n\t\"testing\"\n)\n// Why.\n//go:embed x\nvar x = `\nfunc TestInText(\n`\n",
			test:   "func TestA(t *testing.T) {\n\t_ = `\nat the margin\n`\n}",
			after:  "\nfunc TestMain(m *testing.M) {}\n",
			name:   "TestA", shared: "//go:embed x|var x = `|func TestInText(|`|func TestMain(m *testing.M) {}",
		},
		"test_a.py": {
			before: "from a import (\n  b,\n)\ndef helper():\n  def test_inner(): pass  # why\nclass TestA:\n  ",
			test:   "@mark(\n    1)\n  async def test_a(self):\n    x = '''\nat the margin\n'''",
			after:  "\nX = 1\n",
			name:   "test_a", shared: "def helper():|  def test_inner(): pass|X = 1",
		},
		"lib.rs": {
			before: "use a::{\n  b,\n};\nmod t {\n// why\nfn helper() {}\n",
			test:   "#[should_panic]\n#[tokio::test] async fn a() {\nlet p = &raw const x;\n}",
			after:  "\n}\n",
			name:   "a", shared: "mod t {|fn helper() {}|}",
		},
		"macro.rs": {before: "proptest! {\n", test: "#[test]\nfn a(n: u8) {}", after: "\n}", name: "a", shared: "proptest! {|}"},
	} {
		source := tc.before + tc.test + tc.after
		tests, shared := Functions(file, source)
		if diff := cmp.Diff(map[string]string{tc.name: tc.test}, tests); diff != "" {
			t.Errorf("%s: %s", file, diff)
		}
		if got := strings.Join(shared, "|"); got != tc.shared {
			t.Errorf("%s shares %q", file, got)
		}
		for end := range source {
			tests, _ := Functions(file, source[:end])
			if text := tests[tc.name]; !strings.Contains(source[:end], text) {
				t.Errorf("%s, cut at %d, has the test %q", file, end, text)
			}
		}
	}
}

func TestAnUnknownLanguageSharesEverything(t *testing.T) {
	tests, shared := Functions("a.zig", "test {}")
	if len(tests) != 0 || len(shared) != 1 || shared[0] != "test {}" {
		t.Errorf("got %q and %q", tests, shared)
	}
}
