package project

import "testing"

func TestOnlyServesTests(t *testing.T) {
	const module = "module a\n\ngo 1.22\n\nrequire (\n\tb v1.0.0\n\tc v1.1.0 // indirect\n)\n"
	for name, tc := range map[string]struct {
		file, before, after string
		want                bool
	}{
		"a new requirement":    {"go.mod", module, module + "require d v1.0.0\n", true},
		"one made direct":      {"go.mod", module, "module a\ngo 1.22\nrequire b v1.0.0\nrequire c v1.1.0\n", true},
		"swapped versions":     {"go.mod", module, "module a\ngo 1.22\nrequire b v1.1.0\nrequire c v1.0.0\n", false},
		"a replacement":        {"go.mod", module, module + "replace (\n\tb => ../b\n)\n", false},
		"a godebug setting":    {"go.mod", module, module + "godebug panicnil=1\n", false},
		"an arrow in comments": {"go.mod", module, module + "// b => c\n", true},
		"a syntax error":       {"go.mod", module, module + "require (\n", false},
		"a test script":        {"web/package.json", `{"scripts":{}}`, `{"scripts":{"test":"jest"},"devDependencies":{"jest":"29"}}`, true},
		"a build script":       {"package.json", `{"scripts":{}}`, `{"scripts":{"build":"tsc"}}`, false},
		"no manifest":          {"a.json", "{}", "{}", false},
	} {
		if OnlyServesTests(tc.file, tc.before, tc.after) != tc.want {
			t.Errorf("%s: want %v", name, tc.want)
		}
	}
}
