package ecosystem

import (
	"slices"
	"testing"
)

func TestCanUse(t *testing.T) {
	for _, tc := range []struct {
		test, source, other string
		want                bool
	}{
		{"tests/api/test_a.py", "", "tests/conftest.py", true},
		{"tests/test_a.py", "", "tests/api/conftest.py", false},
		{"tests/test_a.py", "import helpers", "tests/helpers/__init__.py", true},
		{"tests/test_a.py", "", "tests/helpers.py", false},
		{"cart/a_test.go", "", "cart/b_test.go", true},
		{"cart/a_test.go", `import "shop/testutil"`, "testutil/db.go", true},
		{"cart/a_test.go", "db.Open()", "testutil/db.go", false},
		{"tests/a.rs", "mod common;", "tests/common/mod.rs", true},
		{"test/a.bats", "load helper", "test/helper.bash", true},
	} {
		if CanUse(tc.test, tc.source, tc.other) != tc.want {
			t.Errorf("%+v", tc)
		}
	}
}

func TestPlacesOf(t *testing.T) {
	near := []string{"cart/testdata/big/a.json"}
	for named, want := range map[string][]string{"a_test.go": {"a_test.go", "cart/a_test.go"}, "test_a.py": {"test_a.py"}} {
		if got := PlacesOf(named, near); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
