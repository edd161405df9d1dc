package ecosystem

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

type files = map[string]string

// projectWith writes the files, and makes the programs the only installed ones.
func projectWith(t *testing.T, content files, programs ...string) fs.FS {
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
	return os.DirFS(root)
}

const (
	goOld     = "package a\n\nimport \"testing\"\n\nvar cases = 1\n\nfunc TestOld(t *testing.T) {\n\tcheck(t)\n}\n"
	goNew     = "\nfunc TestNew(t *testing.T) {\n\tcheck(t)\n}\n"
	pyOld     = "import pytest\n\n\ndef test_old():\n    pass\n\n\n@pytest.mark.parametrize(\n    'n', [1]\n)\ndef test_table(n):\n    pass\n"
	unitOld   = "import unittest\n\nclass T(unittest.TestCase):\n    def test_old(self):\n        pass\n"
	unitNew   = "\n    def test_new(self):\n        pass\n"
	batsOld   = "@test \"old\" {\n  true\n}\n"
	batsNew   = "\n# A comment.\n@test 'new (one)' {\n  true\n}\n"
	rustCode  = "pub fn one() -> i32 { 1 }\n"
	rustTests = "\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn old() {}\n}\n"
)

const (
	mavenTop   = "<project><modules><module>core</module><module>app</module><module>docs</module></modules></project>"
	cmakeTop   = "option(BUILD_TESTS \"Tests # too\" OFF)\nenable_testing()\n"
	cmakeLoop  = "foreach(name parse print)\n  add_executable(${name} ${name}.c common.c)\n  add_test(NAME ${name} COMMAND ${name})\nendforeach()\n"
	cmakeStart = "cmake -S . -B .drill-build -DBUILD_TESTS=ON && cmake --build .drill-build"
	ctestStart = "ctest --test-dir .drill-build --output-on-failure"
)

func TestAMavenChangeAffectsTheModulesThatUseIt(t *testing.T) {
	repo := projectWith(t, files{
		"pom.xml": mavenTop, "docs/pom.xml": "", "core/pom.xml": "<project><artifactId>core</artifactId></project>",
		"app/pom.xml": "<project><artifactId>app</artifactId><dependencies><dependency><artifactId>core</artifactId></dependency></dependencies></project>",
	})
	const want = "mvn -B test --fail-at-end -pl app,core -am"
	if got := invocation.ShellLine(AffectedTests(repo, []string{"core/src/main/java/A.java"})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestGuessTests(t *testing.T) {
	for name, tc := range map[string]struct {
		base, change files
		programs     string
		want         string
	}{
		"go: a new test":        {files{"go.mod": "", "a/a_test.go": goOld}, files{"a/a_test.go": goOld + goNew, "a/a.go": "package a"}, "", "go test ./a -run '^TestNew$'"},
		"go: a shared table":    {files{"go.mod": "", "a_test.go": goOld}, files{"a_test.go": strings.Replace(goOld, "= 1", "= 2", 1) + goNew}, "", "go test . -run '^(TestNew|TestOld)$'"},
		"go: inner module, tag": {files{"svc/go.mod": ""}, files{"svc/db/x_test.go": "//go:build integration\n" + goNew}, "", "cd svc && go test -tags integration ./db -run '^TestNew$'"},
		"go: a constraint":      {files{"go.mod": ""}, files{"x_test.go": "//go:build (db && !windows && race) || (a && b && c)\n\n" + goOld}, "", "go test -race -tags db . -run '^TestOld$'"},
		"go: a test of a race":  {files{"go.mod": ""}, files{"x_test.go": strings.Replace(goOld, "TestOld", "TestOldRace", 1)}, "", "go test -race . -run '^TestOldRace$'"},
		"go: a suite's method":  {files{"go.mod": ""}, files{"x_test.go": goOld + "func (s *S) TestA() {}"}, "", "go test ."},
		"go: gocheck":           {files{"go.mod": ""}, files{"a/x_test.go": "import . \"gopkg.in/check.v1\"\nfunc (s *S) TestA(c *C) {}", "x_test.go": goOld}, "", "go test ./a -check.v && go test . -run '^TestOld$'"},
		"go: Ginkgo":            {files{"go.mod": ""}, files{"x_test.go": "import . \"github.com/onsi/ginkgo/v2\"\nvar _ = Describe()"}, "", `go test . '-ginkgo.focus-file=x_test\.go'`},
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

		"django: a site":      {files{"pyproject.toml": "", "site/manage.py": "django", "site/a/tests.py": unitOld}, files{"site/a/tests.py": unitOld + unitNew}, "pytest", "cd site && python3 manage.py test a.tests -v 2 -k test_new"},
		"django: an app":      {files{"tests/runtests.py": "django"}, files{"tests/a/tests.py": unitOld}, "", "python3 tests/runtests.py a.tests -v 2"},
		"django: with pytest": {files{"manage.py": "django", "pytest.ini": "DJANGO_SETTINGS_MODULE = s"}, files{"a/tests.py": unitOld}, "pytest", "pytest a/tests.py"},

		"node: its own runner":       {files{"package.json": `{"scripts":{"test":"node --import tsx --test"}}`}, files{"a.test.ts": "import 'node:test'"}, "", "node --test --import tsx a.test.ts"},
		"node: jest in workspaces":   {files{"package.json": `{"devDependencies":{"jest":"29"}}`, "p/package.json": "{}"}, files{"p/a.test.js": "it('x')"}, "", "npx --no -- jest --verbose p/a.test.js"},
		"node: a package's own":      {files{"package.json": `{"devDependencies":{"jest":"29"}}`, "p/package.json": `{"jest":{}}`}, files{"p/a.test.js": "it('x')"}, "", "cd p && npx --no -- jest --verbose a.test.js"},
		"node: a script that builds": {files{"package.json": `{"devDependencies":{"vitest":"3"}}`, "vitest.config.js": "", "p/package.json": `{"scripts":{"test":"tsc"}}`}, files{"p/a.test.js": "it('x')"}, "", "npx --no -- vitest run --reporter=verbose p/a.test.js"},
		"node: AVA after a linter":   {files{"package.json": `{"scripts":{"test":"xo && ava"}}`}, files{"test/a.js": "test('x')"}, "", "npx --no -- ava --tap test/a.js"},
		"node: AVA's suite":          {files{"package.json": `{"scripts":{"test":"xo && c8 ava --serial"}}`}, files{"a.js": ""}, "", "npx --no -- ava --tap --serial"},
		"node: a computed variable":  {files{"package.json": `{"scripts":{"test":"V=$npm_package_version jest"}}`}, files{"a.test.js": "it('x')"}, "", "npm test"},
		"node: mocha with a setup":   {files{"package.json": `{"scripts":{"test":"eslint . && mocha --require test/env test/"}}`}, files{"test/a.js": "it('x')"}, "", "npx --no -- mocha --reporter spec --require test/env test/a.js"},
		"node: plain scripts":        {files{"package.json": `{"scripts":{"test":"make"}}`}, files{"test/test.a.js": "require('should'); /a/.test(b)", "test/b_test.js": "require('assert')", "test/util.js": "require('assert')"}, "", "node test/b_test.js && node test/test.a.js"},
		"node: a script with env":    {files{"package.json": `{"scripts":{"test":"cross-env TZ=UTC jest"}}`}, files{"a.test.js": "it('x')"}, "", "env TZ=UTC npx --no -- jest --verbose a.test.js"},
		"node: an exported name":     {files{"package.json": `{"scripts":{"test":"export TZ=UTC; jest"}}`}, files{"a.test.js": "it('x')"}, "", "npm test"},
		"node: NODE_OPTIONS":         {files{"package.json": `{"scripts":{"test":"NODE_OPTIONS='--import tsx' node --test"}}`}, files{"a.test.ts": "import 'node:test'"}, "", "env 'NODE_OPTIONS=--import tsx' node --test a.test.ts"},
		"node: a quoted setting":     {files{"package.json": `{"scripts":{"test":"tsc -c x;jest --config 'my jest.js'"}}`}, files{"a.test.js": "it('x')"}, "", "npx --no -- jest --verbose --config 'my jest.js' a.test.js"},

		"bats: a new file":       {nil, files{"test/a.bats": batsOld}, "", "bats --tap test/a.bats"},
		"bats: a new test":       {files{"cli/test/a.bats": batsOld}, files{"cli/test/a.bats": batsOld + batsNew}, "", `cd cli && bats --tap --filter '^new \(one\)$' test/a.bats`},
		"bats: a changed set-up": {files{"a.bats": batsOld}, files{"a.bats": "setup() { cd /; }\n" + batsOld + batsNew}, "", "bats --tap a.bats"},
		"bats: the suite":        {files{"test/a.bats": batsOld, "test/bats/bin/bats": ""}, files{"a.sh": ""}, "", "test/bats/bin/bats --tap test"},

		"maven: a module":        {files{"pom.xml": mavenTop, "app/pom.xml": ""}, files{"app/src/test/java/ex/ATest.java": "package ex;\n@Test"}, "", "mvn -B test -pl app -am -Dtest=ex.ATest -Dsurefire.failIfNoSpecifiedTests=false"},
		"rspec: with Bundler":    {files{"Gemfile": "", "Gemfile.lock": "", ".rspec": ""}, files{"spec/a_spec.rb": ""}, "", "bundle exec rspec spec/a_spec.rb"},
		"minitest: the suite":    {files{"Rakefile": `t.pattern = "test/spec_*.rb"`}, files{"lib/a.rb": ""}, "", `ruby -Ilib -Itest -e 'Dir["test/spec_*.rb"].each { |file| require "./#{file}" }' --`},
		"phpunit: two files":     {files{"phpunit.xml": "", "vendor/bin/phpunit": ""}, files{"tests/ATest.php": "", "tests/b/BTest.php": ""}, "", `vendor/bin/phpunit --filter '/\bATest::|\bBTest::/' tests`},
		"cmake: a loop of tests": {files{cmakeLists: cmakeTop, "tests/" + cmakeLists: cmakeLoop, "Makefile": "test:\n"}, files{"tests/parse.c": ""}, "cmake make", cmakeStart + " --target parse && " + ctestStart + " -R '^parse$'"},
		"cmake: an unknown file": {files{cmakeLists: cmakeTop, "tests/" + cmakeLists: cmakeLoop}, files{"tests/common.c": ""}, "cmake", cmakeStart + " && " + ctestStart},

		"two projects": {files{"a/go.mod": "", "b/Cargo.toml": ""}, files{"a/x_test.go": goNew, "b/tests/x.rs": ""}, "", "(cd a && go test . -run '^TestNew$') && (cd b && cargo test --test x)"},
		"make":         {files{"Makefile": "tests := 1\ncheck: all\n"}, files{"tests/a.c": ""}, "make", "make check"},
		"unknown":      {files{"package.json": `{"scripts":{"test":"echo no test specified"}}`}, files{"README": ""}, "make", ""},
	} {
		t.Run(name, func(t *testing.T) {
			now := files{}
			maps.Copy(now, tc.base)
			maps.Copy(now, tc.change)
			repo := projectWith(t, now, strings.Fields(tc.programs)...)
			run := GuessTests(repo, slices.Sorted(maps.Keys(tc.change)), func(file string) string { return tc.base[file] })
			if got := invocation.ShellLine(run); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestTestsInFile(t *testing.T) {
	repo := projectWith(t, files{"go.mod": "", "a/a_test.go": goOld, "a/a.go": ""})
	for file, want := range map[string]string{"a/a_test.go": "go test ./a -run '^TestOld$'", "a/a.go": "", "gone_test.go": ""} {
		if got := invocation.ShellLine(TestsInFile(repo, file)); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestCommandsForJavaAndRuby(t *testing.T) {
	const test = "class T { @Test void a() {} }"
	repo := projectWith(t, files{
		"pom.xml": "", "src/test/java/CartTest.java": test, "src/test/java/Helper.java": "class Helper {}",
		"app/gradlew": "", "app/settings.gradle": "", "app/core/build.gradle": "", "app/core/src/test/java/BoxTest.java": test,
		"gem/Gemfile": "", "gem/Gemfile.lock": "", "gem/.rspec": "", "gem/spec/cart_spec.rb": "", "test/cart_test.rb": "", "test/test_helper.rb": "",
	})
	for file, want := range map[string]string{
		"src/test/java/CartTest.java":         "mvn -B test -Dtest=CartTest",
		"src/test/java/Helper.java":           "",
		"app/core/src/test/java/BoxTest.java": "cd app && ./gradlew --no-build-cache -p core cleanTest test --tests BoxTest",
		"gem/spec/cart_spec.rb":               "cd gem && bundle exec rspec spec/cart_spec.rb",
		"test/cart_test.rb":                   "ruby -Ilib -Itest test/cart_test.rb",
		"test/test_helper.rb":                 "",
	} {
		if got := invocation.ShellLine(TestsInFile(repo, file)); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestEachCommandIsOneInvocationInItsProject(t *testing.T) {
	repo := fstest.MapFS{"gem/Gemfile": {}, "gem/test/a_test.rb": {}, "gem/test/b_test.rb": {}, "go.mod": {}, "a_test.go": {}}
	want := []invocation.Invocation{
		{Line: "go test ."},
		{Dir: "gem", Line: `ruby -Ilib -Itest -e '["test/a_test.rb", "test/b_test.rb"].each { |file| require "./#{file}" }' --`},
	}
	if diff := cmp.Diff(want, GuessTests(repo, []string{"gem/test/a_test.rb", "gem/test/b_test.rb", "a_test.go"}, nil)); diff != "" {
		t.Error(diff)
	}
}

func TestProjectOf(t *testing.T) {
	repo := fstest.MapFS{"go.mod": {}, "web/package.json": {}, "web/api/pyproject.toml": {}}
	for dir, want := range map[string]string{"": "", ".": "", "docs": "", "web": "web", "web/src/": "web", "web/api/tests": "web/api", "../x": "", "/x": ""} {
		if got := ProjectOf(repo, dir); got != want {
			t.Errorf("%q: got %q, want %q", dir, got, want)
		}
	}
}

func TestOtherGuessesVaryEachProjectThatHasAnotherWay(t *testing.T) {
	repo := projectWith(t, files{
		"package.json": `{"devDependencies":{"jest":"29"}}`, "p/package.json": `{"scripts":{"test":"jest"}}`, "p/a.test.js": "it('x')",
		"test/a.bats": batsOld,
	})
	var got []string
	for _, run := range OtherGuesses(repo, []string{"p/a.test.js", "test/a.bats"}, nil) {
		got = append(got, invocation.ShellLine(run))
	}
	want := []string{"npx --no -- jest --verbose p/a.test.js && bats --tap test/a.bats", "(cd p && npm test) && bats --tap test/a.bats"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyARaceNeedsTheRaceDetector(t *testing.T) {
	run := []invocation.Invocation{{Line: "go test ./a"}, {Line: "pytest"}}
	for message, want := range map[string]string{"WARNING: DATA RACE": "go test -race ./a && pytest", "nil map": "go test ./a && pytest"} {
		if got := invocation.ShellLine(ToReveal(run, message)); got != want {
			t.Errorf("%s: got %s", message, got)
		}
	}
}

func TestOnlySelectsTheTestsOfGoFrameworks(t *testing.T) {
	for _, tc := range []struct {
		line, want string
		path       []string
	}{
		{"go test . -check.v", `go test . -check.v '-check.f=^S\.TestA$' -run '^Test$/^S\.TestA$'`, []string{"m", "Test", "S.TestA"}},
		{"go test . -ginkgo.focus-file=a", "go test . -ginkgo.focus-file=a '-ginkgo.focus=Cart sums'", []string{"Suite", "[It] Cart sums [slow]"}},
	} {
		if got, _ := Only(invocation.Invocation{Line: tc.line}, []testcase.ID{{Path: tc.path}}); got.Line != tc.want {
			t.Errorf("got  %s\nwant %s", got.Line, tc.want)
		}
	}
}

func TestOtherGuessesLoadWhatTheTestsCountOn(t *testing.T) {
	for want, project := range map[string]files{
		"mvn -B test -Dtest=ATest": {"pom.xml": "", "mvnw": "", "src/test/ATest.java": "@Test"},
		"python3 runtests.py":      {"runtests.py": "django", "tests/test_a.py": unitOld},
		"python3 -m django test --settings=tests.settings -v 2 tests.test_a": {
			"tox.ini": "setenv =\n  DJANGO_SETTINGS_MODULE = tests.settings", "tests/test_a.py": unitOld,
		},
		"ruby -Ilib -Itest -rhelper test/test_a.rb": {"Rakefile": "", "test/helper.rb": "", "test/test_a.rb": ""},
	} {
		var got []string
		for _, run := range OtherGuesses(projectWith(t, project, "mvn"), []string{"src/test/ATest.java", "tests/test_a.py", "test/test_a.rb"}, nil) {
			got = append(got, invocation.ShellLine(run))
		}
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}
