package suggest

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/graph"
)

func TestRank(t *testing.T) {
	reaches := func(file string, depth int) graph.Reached {
		return graph.Reached{Definition: graph.Definition{File: file, Symbol: "test_it", Kind: graph.KindFunction}, Depth: depth, Confidence: graph.Resolved, Via: "average"}
	}
	tests := []string{"dist/test_cart.py", "tests/api/test_cart.py", "tests/cart.test.js", "tests/helper.py", "tests/test_a.py", "tests/test_b.py", "tests/test_cart.py", "tests/test_order_total.py"}
	for name, tc := range map[string]struct {
		changed  string
		evidence Evidence
		want     []string
	}{
		"the nearer test first": {"shop/x.py", Evidence{Ripple: graph.Ripple{Tests: []graph.Reached{reaches("tests/test_b.py", 1), reaches("tests/test_a.py", 2)}}},
			[]string{"tests/test_b.py: test_it uses average", "tests/test_a.py: test_it reaches the change through average"}},
		"by name, in the language and not generated": {"shop/cart.py", Evidence{},
			[]string{"tests/test_cart.py: is named after cart.py", "tests/api/test_cart.py: is named after cart.py"}},
		"by the name of a changed function": {"shop/x.py", Evidence{Ripple: graph.Ripple{Changed: []graph.Definition{{File: "shop/x.py", Qualified: "Order.total", Kind: graph.KindMethod}}}},
			[]string{"tests/test_order_total.py: is named after Order.total"}},
		"by rare names in the changed lines": {"shop/proxy.py", Evidence{}, []string{"tests/test_b.py: mentions max_hops, as the change does"}},
		"by history": {"rates.sql", Evidence{History: [][]string{{"rates.sql", "tests/test_a.py"}, {"rates.sql", "tests/test_a.py"}, {"rates.sql", "tests/test_b.py"}, {"x", "tests/test_b.py"}}},
			[]string{"tests/test_a.py: changed with rates.sql in 2 commits"}},
		"by the pack": {"rates.sql", Evidence{Pack: &Pack{Intents: []Intent{{Targets: []Target{{Path: "tests/test_b.py", Reason: "is the smoke test"}}}}}},
			[]string{"tests/test_b.py: is the smoke test"}},
		"an edited test":          {"tests/test_a.py", Evidence{}, []string{"tests/test_a.py: is part of the change"}},
		"nothing that cannot run": {"tests/helper.py", Evidence{}, nil},
		"nothing that is too far": {"shop/x.py", Evidence{Ripple: graph.Ripple{Tests: []graph.Reached{reaches("tests/test_a.py", 6)}}}, nil},
	} {
		e := tc.evidence
		e.Changes = []graph.Change{{File: tc.changed, Lines: []int{1}}}
		e.Tests = tests
		e.Files = []string{"pyproject.toml"}
		e.Read = func(file string) []byte {
			return []byte(map[string]string{"shop/proxy.py": "if trust_proxy: max_hops = 1", "tests/test_b.py": "serve(trust_proxy=True, max_hops=2)"}[file] + "\nimport os")
		}
		e.Command = func(file string, _ []string) string { return strings.TrimSuffix("run "+file, "run tests/helper.py") }
		var got []string
		suggestions := Rank(e)
		for _, s := range suggestions {
			got = append(got, s.File+": "+s.Reason)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" || slices.ContainsFunc(suggestions, func(s Suggestion) bool { return s.Confidence < MinConfidence || s.Confidence >= 1 }) {
			t.Errorf("%s: %v (-want +got):\n%s", name, suggestions, diff)
		}
	}
}
