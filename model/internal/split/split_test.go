package split

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

type files = testrepo.Files

const gone = "\x00"

func divide(t *testing.T, base, change files, rules Rules) (*testrepo.Repo, *Split, error) {
	t.Helper()
	repo := testrepo.New(t, base)
	from := repo.Git("rev-parse", "HEAD")
	for name, content := range change {
		if content == gone {
			delete(change, name)
			_ = os.Remove(repo.Path(name))
		}
	}
	repo.Write(change)
	repo.Commit("Fix it")
	opened, err := git.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(t.Context(), opened, from, repo.Git("rev-parse", "HEAD^{tree}"), rules)
	return repo, s, err
}

func sides(s *Split) string {
	var list []string
	for _, file := range s.Files {
		list = append(list, file.Path+"="+string(file.Side))
	}
	return strings.Join(list, " ")
}

func TestSides(t *testing.T) {
	const crate, module = "[package]\nname = 'a'\n", "module a\n\nrequire b v1.0.0\n"
	for name, tc := range map[string]struct {
		base, change files
		rules        Rules
		want         string
	}{
		"by path":           {files{"a.go": ""}, files{"a.go": "1", "a_test.go": "", "testdata/x": "", "pytest.ini": ""}, Rules{}, "a.go=fix a_test.go=test pytest.ini=test testdata/x=test"},
		"a test dependency": {files{"Cargo.toml": crate, "Cargo.lock": "", "go.mod": module}, files{"Cargo.toml": crate + "[dev-dependencies]\nb = '1'", "Cargo.lock": "b", "go.mod": "module a\n\nrequire (\n\tb v1.0.0\n\tc v1.2.0\n)\n", "go.sum": ""}, Rules{}, "Cargo.lock=test Cargo.toml=test go.mod=test go.sum=test"},
		"an upgrade":        {files{"go.mod": module, "package.json": `{"main":"a"}`, "Cargo.lock": ""}, files{"go.mod": "module a\n\nrequire b v1.0.1\n", "go.sum": "", "package.json": `{"main":"b"}`, "Cargo.lock": "1"}, Rules{}, "Cargo.lock=fix go.mod=fix go.sum=fix package.json=fix"},
		"a test module":     {files{"src/lib.rs": "fn a() {}\n"}, files{"src/lib.rs": "fn a() {}\n#[cfg(test)]\nmod checks;\n", "src/checks.rs": "", "src/guard.rs": ""}, Rules{}, "src/checks.rs=test src/guard.rs=fix src/lib.rs=test"},
		"overruled":         {files{"a": ""}, files{"checks/a.sh": "", "tests/lib.py": "", "tests/t.py": "", "repro.sh": ""}, Rules{AlsoTests: []string{"checks/**", "none"}, Test: []string{"repro.sh", "tests/t.py"}, Fix: []string{"tests/"}}, "checks/a.sh=test repro.sh=test tests/lib.py=fix tests/t.py=test"},
	} {
		if _, s, err := divide(t, tc.base, tc.change, tc.rules); err != nil || sides(s) != tc.want {
			t.Errorf("%s: got %s, %v", name, sides(s), err)
		}
	}
	if _, _, err := divide(t, files{"a": ""}, files{"a": "1"}, Rules{Test: []string{"typo"}}); err == nil || !strings.Contains(err.Error(), "typo") {
		t.Errorf("a path that matches nothing: got %v", err)
	}
}

func TestRedTreeIsTheBaseWithTheTests(t *testing.T) {
	const helper = "#[cfg(test)]\nmacro_rules! m { () => {} }\n"
	repo, s, err := divide(t,
		files{"src/lib.rs": helper + "fn one() { 0 }\n#[cfg(test)]\nmod t { old }\nfn last() {}", "tests/old.rs": "", "tests/data": "a file", "dropped.rs": ""},
		files{"src/lib.rs": helper + "fn one() { 1 }\n#[cfg(test)]\nmod t { new }\nfn last() {}", "tests/old.rs": gone, "tests/data": gone, "tests/data/x": "", "dropped.rs": gone, "src/new.rs": ""},
		Rules{})
	if err != nil {
		t.Fatal(err)
	}
	red, err := s.RedTree(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := repo.Git("ls-tree", "-r", "--name-only", red); got != "dropped.rs\nsrc/lib.rs\ntests/data/x" {
		t.Errorf("got %q", got)
	}
	if got := repo.Git("show", red+":src/lib.rs"); got != helper+"fn one() { 0 }\nfn last() {}\n#[cfg(test)]\nmod t { new }" {
		t.Errorf("got %q", got)
	}
}

func TestHunksLeaveOutWhatNoTestCouldNotice(t *testing.T) {
	repo, s, err := divide(t, files{
		"a.py":   "def f():\n    \"\"\"Old.\n    \"\"\"\n    a = 1\n    b = 1\n    c = 1  # old\n    d = 1\n    e = 1\n    f = 1\n",
		"lib.rs": "/* old\n */\nfn a() {}\nconst U: &str = \"a // b\";\n#[cfg(test)]\nmod t { old }\n",
	}, files{
		"a.py":   "def f():\n    \"\"\"New.\n    \"\"\"\n    a = 2\n    b = 1\n    c = 1  # new\n\n    d = 1\n    f = 1\n",
		"lib.rs": "/* new\n */\nfn a() {}\nconst U: &str = \"a // c\";\n#[cfg(test)]\nmod t { new }\n",
		"new.go": "// Package a.\npackage a\n", "README.md": "words", "logo.png": "\x00\x01", "a_test.go": "package a",
	}, Rules{})
	if err != nil {
		t.Fatal(err)
	}
	hunks, err := s.Hunks(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, hunk := range hunks {
		tree, err := s.Without(t.Context(), hunk)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprintf("%s:%d %s|%s", hunk.File, hunk.Line, hunk.Text, repo.Git("diff", "--numstat", "HEAD", tree)))
	}
	want := []string{"a.py:4 a = 2|1\t1\ta.py", "a.py:8 removes e = 1|1\t0\ta.py", "lib.rs:4 const U: &str = \"a // c\";|1\t1\tlib.rs", "new.go:1 package a|0\t2\tnew.go"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHunksIncludeSourceInAFolderNamedLikeBuildOutput(t *testing.T) {
	change := files{"coverage/a.py": "a = 1\n", "cmd/dist/a.go": "package a\n", "src/target/a.rs": "fn a() {}\n", "dist/a.js": "a()\n"}
	_, s, err := divide(t, files{"package.json": "{}"}, change, Rules{})
	if err != nil {
		t.Fatal(err)
	}
	hunks, err := s.Hunks(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, hunk := range hunks {
		got = append(got, hunk.File)
	}
	if diff := cmp.Diff([]string{"cmd/dist/a.go", "coverage/a.py", "src/target/a.rs"}, got); diff != "" {
		t.Error(diff)
	}
}
