package ecosystem

import "testing"

func TestAnOldGoModStaysIfTheTestCanRunWithIt(t *testing.T) {
	const today = "module shop\ngo 1.22\nrequire example.com/check v1.2.0\nrequire example.com/other v1.0.0\n"
	for old, wantsTodays := range map[string]bool{
		"module shop\ngo 1.22\nrequire example.com/check v1.0.0\n":  false,
		"module shop\ngo 1.22\nrequire example.com/other v1.0.0\n":  true,
		"module store\ngo 1.22\nrequire example.com/check v1.0.0\n": true,
		"": true,
	} {
		carried := Carried{Sources: map[string]string{"a_test.go": "package shop\nimport \"example.com/check/assert\"\n"}}
		carried.Fit("a_test.go", func(string) string { return old }, func(string) string { return today })
		if hasTodays := len(carried.Settings) > 0; hasTodays != wantsTodays {
			t.Errorf("with %q it takes %v", old, carried.Settings)
		}
	}
}
