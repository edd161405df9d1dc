package invocation

import "testing"

func TestWrites(t *testing.T) {
	for _, tc := range []struct {
		results, file string
		want          bool
	}{
		{"./out/junit.report", "out/junit.report", true},
		{"out[1].xml", "out[1].xml", true},
		{"reports/", "reports/a/b.xml", true},
		{".", "a.xml", true},
		{"**/TEST-*.xml", "a/b/TEST-c.xml", true},
		{"*/reports", "a/reports/b.xml", true},
		{"reports", "reports/a.go", false},
		{"reports", "reports2/a.xml", false},
		{"out/*.xml", "out/a/b.xml", false},
		{"/out", "out/a.xml", false},
		{"", "a.xml", false},
	} {
		if got := (Invocation{Dir: "app", Results: tc.results}).Writes(tc.file); got != tc.want {
			t.Errorf("%q and %q: got %v", tc.results, tc.file, got)
		}
	}
}
