package ecosystem

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

func TestWhichCommandsStopAtAFailure(t *testing.T) {
	for _, tc := range []struct {
		line    string
		project files
		want    bool
	}{
		{"go test ./...", nil, false},
		{"go vet . && go test -failfast .", nil, true},
		{"cargo test", nil, true},
		{"cargo test --workspace --no-fail-fast", nil, false},
		{"python3 -m pytest -xq", nil, true},
		{"pytest -rxs", files{"tox.ini": "[pytest]\naddopts = -v\n[other]\ncommands = tar -x"}, false},
		{"pytest", files{"pyproject.toml": "[tool.pytest.ini_options]\naddopts = [\n  '--maxfail=3',\n]"}, true},
		{"sh -x run.sh", nil, false},
		{"npm test", files{"package.json": `{"scripts":{"test":"mocha --bail test/"}}`}, true},
		{"npm test", files{"package.json": `{"scripts":{"test":"mocha --bail=false", "quick":"mocha --bail"}}`}, false},
		{"npx --no -- mocha", files{".mocharc.yml": "bail: true"}, true},
	} {
		if got := StopsEarly(projectWith(t, tc.project), invocation.Invocation{Line: tc.line}); got != tc.want {
			t.Errorf("%s with %v: got %v", tc.line, tc.project, got)
		}
	}
}

func TestTheTestsThatAChangeCanAffect(t *testing.T) {
	goModule := files{
		"go.mod": "module shop", "cart/cart.go": "package cart", "far/far.go": "package far",
		"till/till.go": "package till\n\nimport \"shop/cart\"", "till/till_test.go": "package till", "cart/cart_test.go": "package cart",
	}
	goWorkspace := files{
		"go.work": "go 1.22\nuse (\n./a\n./b\n./c\n./d\n)", "a/go.mod": "module x/a", "a/a.go": "package a",
		"b/go.mod": "module x/b", "b/b.go": `package b; import "x/c/sub"`, "c/go.mod": "module x/c", "c/sub/c.go": `package c; import "x/a"`,
		"d/go.mod": "module x/d", "d/d.go": `package d; import "x/another"`,
	}
	nodeWorkspace := func(file, declaration string) files {
		return files{
			file: declaration, "p/a/package.json": `{"name":"@x/a","scripts":{"test":"jest"}}`, "p/a/a.js": "",
			"p/b/package.json": `{"dependencies":{"@x/a":"*"},"scripts":{"test":"jest"}}`, "p/c/package.json": `{"scripts":{"test":"jest"}}`,
		}
	}
	const packageAndDependent = "(cd p/a && npm test) && (cd p/b && npm test)"
	for _, tc := range []struct {
		project       files
		changed, want string
	}{
		{goWorkspace, "a/a.go", "(cd a && go test .) && (cd c && go test ./...) && (cd b && go test ./...)"},
		{nodeWorkspace("package.json", `{"workspaces":["p/*"]}`), "p/a/a.js", packageAndDependent},
		{nodeWorkspace("package.json", `{"workspaces":{"packages":["p/*"]}}`), "p/a/a.js", packageAndDependent},
		{nodeWorkspace("pnpm-workspace.yaml", "packages:\n  - 'p/**'"), "p/a/a.js", packageAndDependent},
		{goModule, "go.mod", "go test ./..."},
		{files{"package.json": `{"scripts":{"test":"tape t.js"}}`, "a.js": ""}, "a.js", "npm test"},
		{files{"package.json": `{"scripts":{"pretest":"eslint .","test":"npm run tests-only","tests-only":"tape t.js"}}`, "a.js": ""}, "a.js", "npm run tests-only"},
	} {
		if got := invocation.ShellLine(AffectedTests(projectWith(t, tc.project), []string{tc.changed})); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.changed, got, tc.want)
		}
	}
	run := AffectedTests(projectWith(t, goModule), []string{"cart/cart.go"})
	if len(run) != 2 || run[0].Line != "go test ./cart" || run[1].Line != "go test ./till" {
		t.Errorf("got %+v, want the package and then its importer", run)
	}
}

func TestALargeProjectRunsItsNearestTestsFirst(t *testing.T) {
	project := files{
		"package.json": `{"scripts":{"test":"tape"}}`, "cart/src/sum.js": "", "cart/test/a.js": "test('a')", "lib/till.js": "", "test/till.js": "test('a')",
	}
	for i := range manyTestFiles {
		project[fmt.Sprintf("test/%d.js", i)] = "test('a')"
	}
	got := invocation.ShellLine(AffectedTests(projectWith(t, project), []string{"cart/src/sum.js", "lib/till.js"}))
	if want := "npx --no -- tape cart/test/a.js test/till.js && npm test"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSuiteAsksGinkgoForEachSpec(t *testing.T) {
	project := files{
		"go.work":     "go 1.22\nuse (\n./shop\n./tax\n)",
		"tax/go.mod":  "module tax",
		"tax/tax.go":  "package tax",
		"shop/go.mod": "module shop",

		"shop/cart/cart.go":       `package cart; import "tax"`,
		"shop/till/suite_test.go": `package till; import ("shop/cart"; . "github.com/onsi/ginkgo/v2"); func TestTill(t *testing.T) { RunSpecs(t, "") }`,
	}
	const want = "(cd shop && go test ./cart) && (cd shop && go test ./till -ginkgo.focus-file=.)"
	for _, changed := range []string{"shop/cart/cart.go", "shop/go.mod", "tax/tax.go"} {
		if got := invocation.ShellLine(AffectedTests(projectWith(t, project), []string{changed})); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %s", changed, got)
		}
	}
}
