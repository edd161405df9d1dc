package ecosystem

import (
	"maps"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

type lintCase struct {
	content                 files
	programs, changed, want string
}

func expectLinters(t *testing.T, cases map[string]lintCase) {
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			repo := projectWith(t, tc.content, strings.Fields(tc.programs)...)
			var run []invocation.Invocation
			for _, check := range GuessLinter(repo, strings.Fields(tc.changed), nil) {
				run = append(run, invocation.Invocation{Dir: check.Dir, Line: check.Line})
			}
			if got := invocation.ShellLine(run); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

// with returns the files and one more.
func with(f files, name, content string) files {
	all := maps.Clone(f)
	all[name] = content
	return all
}

func TestWhichLinterAProjectUses(t *testing.T) {
	golang := files{"go.mod": ""}
	cargo := files{"Cargo.toml": ""}
	python := files{"pyproject.toml": ""}
	node := files{"node_modules/.bin/eslint": "", "node_modules/.bin/xo": ""}
	expectLinters(t, map[string]lintCase{
		"golangci-lint":         {with(golang, ".golangci.yml", ""), "go golangci-lint", "", "golangci-lint run ./..."},
		"it is not installed":   {with(golang, ".golangci.yml", ""), "go", "", "go vet ./..."},
		"gofumpt is not named":  {golang, "go gofmt gofumpt", "", "go vet ./... && ! gofmt -l . | grep -v testdata/"},
		"Clippy is not named":   {cargo, "cargo cargo-clippy cargo-fmt", "", "cargo check --all-targets"},
		"Clippy in CI":          {with(cargo, ".github/workflows/ci.yml", "run: cargo clippy\nrun: cargo fmt"), "cargo cargo-clippy cargo-fmt", "", "cargo clippy --no-deps --all-targets -- -D warnings && cargo fmt --check"},
		"named in a comment":    {with(python, "tox.ini", "# flake8 is gone"), "ruff flake8", "", ""},
		"named as a dependency": {with(python, preCommitSettings, "- id: blacken-docs\n  - black==26.1"), "black", "", ""},
		"Ruff in pre-commit":    {with(python, preCommitSettings, "- id: ruff\n- id: ruff-format\n"), "ruff", "", "ruff check --no-fix --force-exclude . && ruff format --check --force-exclude ."},
		"a virtual environment": {with(with(python, "tox.ini", "commands =\n flake8\n black ."), ".venv/pyvenv.cfg", ""), "flake8 black", "", "flake8 --extend-exclude=.venv . && black --check ."},
		"flake8's settings":     {files{"setup.cfg": "[flake8]"}, "ruff flake8", "", "flake8 ."},
		"no Ruff":               {files{"pyproject.toml": "[tool.ruff]"}, "", "", ""},
		"in the test script":    {with(node, "package.json", `{"scripts":{"test":"xo src && ava"}}`), "", "", "npx --no -- xo src"},
		"a script that edits":   {with(node, "package.json", `{"scripts":{"lint":"eslint --fix","format:check":"prettier -c ."}}`), "", "", "npm run format:check"},
		"the lint script":       {with(node, "package.json", `{"scripts":{"lint":"eslint"}}`), "", "", "npm run lint"},
		"no node_modules":       {files{"package.json": `{"scripts":{"lint":"eslint"}}`}, "", "", ""},
	})
}

func TestMakeLintIsUsedIfItOnlyChecks(t *testing.T) {
	withMakefile := func(text, want string) lintCase {
		return lintCase{files{"go.mod": "", "Makefile": text}, "go make", "", want}
	}
	const own, instead = "make lint", "go vet ./..."
	expectLinters(t, map[string]lintCase{
		"it checks":          withMakefile("lint: vet ## all\r\nvet:\r\n\t@cd a && A=1 go vet \\\r\n ./...\r\n", own),
		"a missing program":  withMakefile("lint:\n\tgo vet\n\trevive\n", instead),
		"it needs a tool":    withMakefile("lint: $(LINT)\n\t$(LINT) run\n", instead),
		"it installs a tool": withMakefile("lint: tools\ntools:\n\tgo install x@latest\n", instead),
		"it edits":           withMakefile("lint:\n\tgo tool misspell -w .\n", instead),
		"it needs itself":    withMakefile("lint: lint\n", instead),
		"a variable":         withMakefile("lint := x\n", instead),
	})
}

func TestLintersCheckTheChangedFiles(t *testing.T) {
	golang := files{
		".golangci.yml": "", "m/go.mod": "", "m/a/a.go": "package a", "m/b/b.go": "package b", "m/a/testdata/bad.go": "",
		"m/web/w.go": "//go:build js\n\npackage w",
	}
	python := files{"pyproject.toml": "", "src/a.py": "", "src/-b.py": "", "tests/test_a.py": ""}
	const pythonChange = "src/a.py src/gone.py tests/test_a.py"
	const hook = "exclude: ^docs/\nrepos:\n- hooks:\n  - id: ruff\n    args: [--fix, --select=E]\n    exclude: ^tests/\n"
	node := files{
		"node_modules/.bin/eslint": "", "node_modules/.bin/prettier": "", "README.md": "", ".prettierignore": "",
		"package.json":     `{"scripts":{"lint":"eslint --cache p","format:check":"prettier -c --ignore-path .prettierignore '**/*.{ts,md}'"}}`,
		"p/a/package.json": `{"scripts":{"test":"jest"}}`, "p/a/a.ts": "", "p/b/package.json": `{"scripts":{"test":"jest"}}`, "p/b/b.js": "",
	}
	const prettier = " && npx --no -- prettier -c --ignore-path .prettierignore --ignore-unknown p/a/a.ts"
	expectLinters(t, map[string]lintCase{
		"Go": {golang, "go gofmt golangci-lint", "m/a/a.go m/a/testdata/bad.go m/b/gone.go m/web/w.go",
			"(cd m && golangci-lint run ./a ./b) && (cd m && ! gofmt -l a/a.go web/w.go | grep -v testdata/)"},
		"the CI's flags and paths": {with(python, "tox.ini", "deps = flake8 >= 5\ntext = flake8 finds faults\ncommands = flake8 src --select E9"), "flake8", pythonChange,
			"flake8 --select E9 src/a.py"},
		"none of them is checked":  {with(python, "tox.ini", "commands = black --check src"), "black", "tests/test_a.py", "black --check src"},
		"a call with variables":    {with(python, "tox.ini", "commands = flake8 {posargs:src}"), "flake8", pythonChange, "flake8 src/a.py tests/test_a.py"},
		"a pre-commit hook":        {with(python, preCommitSettings, hook), "ruff", pythonChange, "ruff check --select=E --no-fix --force-exclude src/a.py"},
		"a workspace's top":        {with(node, "eslint.config.js", ""), "", "p/a/a.ts p/b/b.js", "npx --no -- eslint --cache --no-warn-ignored p/a/a.ts p/b/b.js" + prettier},
		"ESLint with an .eslintrc": {with(node, ".eslintrc", ""), "", "p/a/a.ts", "npm run lint" + prettier},
		"Ruby":                     {files{"Gemfile": "", ".rubocop.yml": "", "-a.rb": ""}, "rubocop", "-a.rb", "rubocop --force-exclusion ./-a.rb"},
		"shell":                    {files{"test/a.bats": "", ".shellcheckrc": "", "a.sh": ""}, "shellcheck", "a.sh test/a.bats", "shellcheck --format=gcc a.sh test/a.bats"},
	})
}
