package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type files = map[string]string

// projectWith writes the files, and makes the programs the only installed ones.
func projectWith(t *testing.T, content files, programs ...string) string {
	t.Helper()
	root, bin := t.TempDir(), t.TempDir()
	write := func(file, text string) {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range content {
		write(filepath.Join(root, name), text)
	}
	for _, program := range programs {
		write(filepath.Join(bin, program), "")
	}
	t.Setenv("PATH", bin)
	return root
}

const (
	goOld     = "package a\n\nimport \"testing\"\n\nvar cases = 1\n\nfunc TestOld(t *testing.T) {\n\tcheck(t)\n}\n"
	goNew     = "\nfunc TestNew(t *testing.T) {\n\tcheck(t)\n}\n"
	pyOld     = "import pytest\n\n\ndef test_old():\n    pass\n\n\n@pytest.mark.parametrize(\n    'n', [1]\n)\ndef test_table(n):\n    pass\n"
	unitOld   = "import unittest\n\nclass T(unittest.TestCase):\n    def test_old(self):\n        pass\n"
	unitNew   = "\n    def test_new(self):\n        pass\n"
	rustCode  = "pub fn one() -> i32 { 1 }\n"
	rustTests = "\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn old() {}\n}\n"
)

func TestTestCommand(t *testing.T) {
	for name, tc := range map[string]struct {
		base, change files
		programs     string
		want         string
	}{
		"go: a new test":        {files{"go.mod": "", "a/a_test.go": goOld}, files{"a/a_test.go": goOld + goNew, "a/a.go": "package a"}, "", "go test ./a -run '^TestNew$'"},
		"go: a shared table":    {files{"go.mod": "", "a_test.go": goOld}, files{"a_test.go": strings.Replace(goOld, "= 1", "= 2", 1) + goNew}, "", "go test . -run '^(TestNew|TestOld)$'"},
		"go: inner module, tag": {files{"svc/go.mod": ""}, files{"svc/db/x_test.go": "//go:build integration\n" + goNew}, "", "cd svc && go test -tags integration ./db -run '^TestNew$'"},
		"go: only data":         {files{"go.mod": "", "a/a_test.go": goOld}, files{"a/testdata/x_test.go": goNew}, "", "go test ./a"},
		"go: no test changed":   {files{"go.mod": ""}, files{"a/a.go": "package a"}, "", "go test ./..."},

		"cargo: an inline test":   {files{"Cargo.toml": "", "src/lib.rs": rustCode + rustTests}, files{"src/lib.rs": strings.Replace(rustTests, "fn old() {}", "fn old() {}\n\n    #[test]\n    fn new() {\n    }", 1)}, "", "cargo test --lib -- new"},
		"cargo: old inline tests": {files{"Cargo.toml": "", "src/lib.rs": rustCode + rustTests}, files{"src/lib.rs": rustTests, "tests/cart.rs": "#[test]\nfn a() {}"}, "", "cargo test --test cart"},
		"cargo: a binary":         {files{"c/Cargo.toml": ""}, files{"c/src/main.rs": rustTests}, "", "cd c && cargo test --bins"},
		"cargo: a declared test":  {files{"Cargo.toml": "[[test]]\nname='all'\npath='tests/x.rs'\nrequired-features=['db']"}, files{"tests/x.rs": "#[test]"}, "", "cargo test --test all --features db"},

		"pytest: a parameter":      {files{"tests/test_a.py": pyOld}, files{"tests/test_a.py": strings.Replace(pyOld, "[1]", "[1, 2]", 1)}, "pytest", "pytest tests/test_a.py -k test_table"},
		"pytest: a changed helper": {files{"tests/test_a.py": pyOld, "tests/conftest.py": "1"}, files{"tests/test_a.py": pyOld + "def test_b(): pass", "tests/conftest.py": "2"}, "pytest", "pytest tests/test_a.py"},
		"pytest: its own venv":     {files{".venv/pyvenv.cfg": "", ".venv/bin/python": "", ".venv/bin/pytest": ""}, files{"my tests/test_a.py": pyOld}, "pytest", ".venv/bin/python -m pytest 'my tests/test_a.py'"},
		"unittest: a package":      {files{"tests/__init__.py": "", "tests/test_a.py": unitOld}, files{"tests/test_a.py": unitOld + unitNew}, "pytest", "python3 -m unittest -v tests.test_a -k test_new"},
		"unittest: a shared mixin": {nil, files{"tests/__init__.py": unitOld, "tests/test_a.py": unitOld}, "", "python3 -m unittest -v tests.test_a"},
		"unittest: a plain folder": {nil, files{"tests/test_a.py": unitOld}, "", "python3 -m unittest discover -v -s tests -p test_a.py"},
		"unittest: the suite":      {files{"tests/__init__.py": "", "tests/test_a.py": unitOld}, nil, "", "python3 -m unittest discover -v"},

		"node: its own runner":     {files{"package.json": `{"scripts":{"test":"node --import tsx --test"}}`}, files{"a.test.ts": "import 'node:test'"}, "", "node --test --import tsx a.test.ts"},
		"node: jest in workspaces": {files{"package.json": `{"devDependencies":{"jest":"29"}}`, "p/package.json": "{}"}, files{"p/a.test.js": "it('x')"}, "", "cd p && npx --no -- jest --verbose a.test.js"},
		"node: mocha with a setup": {files{"package.json": `{"scripts":{"test":"eslint . && mocha --require test/env test/"}}`}, files{"test/a.js": "it('x')"}, "", "npx --no -- mocha --reporter spec --require test/env test/a.js"},
		"node: plain scripts":      {files{"package.json": `{"scripts":{"test":"make"}}`}, files{"test/test.a.js": "require('should'); /a/.test(b)", "test/b_test.js": "require('assert')", "test/util.js": "require('assert')"}, "", "node test/b_test.js && node test/test.a.js"},
		"node: a script with env":  {files{"package.json": `{"scripts":{"test":"TZ=UTC jest"}}`}, files{"a.test.js": "it('x')"}, "", "npm test"},

		"two projects": {files{"a/go.mod": "", "b/Cargo.toml": ""}, files{"a/x_test.go": goNew, "b/tests/x.rs": ""}, "", "(cd a && go test . -run '^TestNew$') && (cd b && cargo test --test x)"},
		"make":         {files{"Makefile": "tests := 1\ncheck: all\n"}, files{"tests/a.c": ""}, "make", "make check"},
		"unknown":      {files{"package.json": `{"scripts":{"test":"echo no test specified"}}`}, files{"README": ""}, "make", ""},
	} {
		t.Run(name, func(t *testing.T) {
			now := files{}
			maps.Copy(now, tc.base)
			maps.Copy(now, tc.change)
			root := projectWith(t, now, strings.Fields(tc.programs)...)
			if got := TestCommandSince(root, slices.Sorted(maps.Keys(tc.change)), func(file string) string { return tc.base[file] }); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestCommandForOneFile(t *testing.T) {
	root := projectWith(t, files{"go.mod": "", "a/a_test.go": goOld, "a/a.go": ""})
	for file, want := range map[string]string{"a/a_test.go": "go test ./a -run '^TestOld$'", "a/a.go": "", "gone_test.go": ""} {
		if got := CommandFor(root, file); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestHygieneCommand(t *testing.T) {
	for _, tc := range []struct {
		content        files
		programs, want string
	}{
		{files{"go.mod": "", ".golangci.yml": ""}, "go golangci-lint", "golangci-lint run"},
		{files{"go.mod": "", ".golangci.yml": ""}, "go", "go vet ./..."},
		{files{"go.mod": "", "Makefile": "lint:\n"}, "go make", "make lint"},
		{files{"Cargo.toml": ""}, "cargo cargo-clippy", "cargo clippy --all-targets -- -D warnings"},
		{files{"setup.cfg": "[flake8]"}, "ruff flake8", "flake8"},
		{files{"pyproject.toml": "[tool.ruff]"}, "", ""},
		{files{"package.json": `{"scripts":{"lint":"eslint"}}`, "node_modules/x": ""}, "", "npm run lint"},
		{files{"package.json": `{"scripts":{"lint":"eslint"}}`}, "", ""},
	} {
		if got := HygieneCommand(projectWith(t, tc.content, strings.Fields(tc.programs)...)); got != tc.want {
			t.Errorf("%v with %q: got %q, want %q", tc.content, tc.programs, got, tc.want)
		}
	}
}

func TestCutInlineTests(t *testing.T) {
	// Lines that start with T are the tests.
	const marked = ` //! Docs that mention #[cfg(test)] {
 #![allow(unused)]
T#[cfg(test)]
Tuse std::{fmt, io};
 #[cfg(not(test))]
 fn open<'a>(s: &'a str) -> char { if s == "}\"" { '}' } else { '\'' } }
T
T/// A /* nested /* */ */ comment.
T#[cfg(all(feature = "x", test))]
Tmod tests {
T    /* } /* } */ } */
T    const RAW: &str = r#"}" mod x {"#;
T} // the end
 #[cfg(any(test, unix))]
 struct Kept;
T#[tokio::test]
Tasync fn alone() {}
`
	var source, wantCode, wantTests string
	for line := range strings.Lines(marked) {
		if source += line[1:]; line[0] == 'T' {
			wantTests += line[1:]
		} else {
			wantCode += line[1:]
		}
	}
	if code, tests := CutInlineTests("src/lib.rs", source); code != wantCode || tests != wantTests {
		t.Errorf("code:\n%s\ntests:\n%s", code, tests)
	}
	for end := range source {
		if code, tests := CutInlineTests("src/lib.rs", source[:end]); len(code)+len(tests) != end {
			t.Fatalf("lost text of a file cut at %d", end)
		}
	}
}
