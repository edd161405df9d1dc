package outcome

import (
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// A capture is what a real runner printed. Each archive in testdata holds one
// runner's, in sections named "[MODE/]CASE exit=N".
type capture struct {
	runner, mode, name string
	exit               int
	log                []byte
}

func (c capture) String() string { return path.Join(c.runner, c.mode, c.name) }

func captures(tb testing.TB) []capture {
	tb.Helper()
	files, _ := filepath.Glob("testdata/*.txtar")
	var all []capture
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for _, section := range archive.Files {
			title, code, _ := strings.Cut(section.Name, " exit=")
			exit, _ := strconv.Atoi(code)
			mode, name := path.Split(title)
			all = append(all, capture{strings.TrimSuffix(filepath.Base(file), ".txtar"), strings.TrimSuffix(mode, "/"), name, exit, section.Data})
		}
	}
	return all
}

func captured(t *testing.T, name string) capture {
	t.Helper()
	all := captures(t)
	i := slices.IndexFunc(all, func(c capture) bool { return c.String() == name })
	if i < 0 {
		t.Fatalf("no capture %s", name)
	}
	return all[i]
}

func read(log string, exit int, watch ...string) Report {
	r := NewReader(watch...)
	_, _ = r.Write([]byte(log))
	return r.Finish(exit)
}

func TestEveryCaptureGetsItsOutcome(t *testing.T) {
	want := map[string]Kind{}
	for kind, cases := range map[Kind]string{
		Passed: `passed quiet-passed two-files-passed dots no-newline noisy script-passes
			go/plain/early go/v/early go/plain/skipped`, // without names, these three print what a real pass prints
		Failed: `failed parallel two-packages build-and-fail quiet uncaptured colour doc retried two-files verbose json none-attribute
			rerun qq no-traceback short xdist subtests make-two-runners npm-test hidden-failure script-assert`,
		Crashed:    `panic subtest-panic goroutine exit abort abort-serial segfault died script-signal`,
		TimedOut:   `hang`,
		BuildError: `build setup doc-build load import import-named syntax new-module new-attribute new-name unittest/plain/no-module unittest/v/no-module make-compiler script-import`,
		NoTests:    `zero zero-sub zero-3.13 no-files no-tests early main-fails skipped module-skipped cached snapshot fixture hook make-other-step`,
		NotRun: `bad-flag bad-dir bad-path bad-regexp bad-target no-module no-manifest no-nextest wrong-name missing
			make-no-rule make-missing-runner npm-no-script npm-missing-runner sh-no-script python-no-script`,
	} {
		for name := range strings.FieldsSeq(cases) {
			want[name] = kind
		}
	}
	for _, c := range captures(t) {
		kind, exception := want[c.String()]
		if !exception {
			kind = want[c.name]
		}
		got := read(string(c.log), c.exit)
		if got.Kind != kind {
			t.Errorf("%s: got %s, want %s\n%s", c, got.Kind, kind, got.Excerpt)
		}
		if got.Kind != Passed && got.Excerpt == "" && len(c.log) > 0 {
			t.Errorf("%s: no excerpt", c)
		}
	}
}

func TestFailuresReadTheSameInEveryMode(t *testing.T) {
	for _, tc := range []struct {
		captures string
		want     []string // name | function | file | part of the message
	}{
		{"go/plain/failed go/v/failed go/json/failed", []string{"ex/a.TestBad|TestBad|a_test.go|got 1, want 2", "ex/a.TestTable/empty|TestTable|a_test.go|no total"}},
		{"go/plain/parallel go/v/parallel go/json/parallel", []string{"ex/a.TestParA|TestParA|a_test.go|a is wrong"}},
		{"go/plain/panic go/v/panic go/json/panic", []string{"ex/a.TestPanic|TestPanic|a_test.go|index out of range"}},
		{"go/v/goroutine go/json/goroutine", []string{"ex/a.TestGoroutine|TestGoroutine|a_test.go|panic: boom"}},
		{"cargo/uncaptured cargo/colour nextest/failed nextest/retried", []string{"tests::bad|bad|lib.rs|assertion `left == right`"}},
		{"cargo/failed cargo/quiet", []string{"tests::calm|calm|.|did not panic", "tests::bad|bad|lib.rs|assertion", "tests::result|result|.|no total", "tests::index|index|.|out of bounds"}},
		{"cargo/doc", []string{"src/lib.rs - one||.|assertion"}},
		{"pytest/q/failed pytest/plain/failed pytest/v/failed pytest/named/failed", []string{
			"tests/test_a.py::test_bad|test_bad|test_a.py|assert 1 == 2", "tests/test_a.py::test_raise|test_raise|test_a.py|IndexError",
			"tests/test_a.py::TestCart::test_param[a - b]|test_param|test_a.py|'a - b' == 'c'",
		}},
		{"pytest/colour pytest/uncaptured pytest/qq pytest/short pytest/xdist", []string{"tests/test_a.py::test_bad|test_bad|test_a.py|assert 1 == 2"}},
		{"unittest/plain/failed unittest/v/failed", []string{
			"tests.test_u.Cart.test_raise|test_raise|test_u.py|IndexError", "tests.test_u.Cart.test_bad|test_bad|test_u.py|1 != 2", "tests.test_u.Cart.test_sub|test_sub|test_u.py|2 != 1",
		}},
		{"node/tap/failed node/spec/failed node/spec24/failed", []string{"bad #1|bad #1|a.test.js|strictly equal", "cart > inner bad|inner bad|a.test.js|Cannot read"}},
		{"node/tape/failed", []string{"empty cart|empty cart|tape.js|expected: 2"}},
		{"jest/failed jest/two-files jest/verbose jest/json", []string{"j/a.test.js > bad|bad|a.test.js|toBe", "j/a.test.js > cart > inner bad|inner bad|a.test.js|Cannot read"}},
		{"vitest/failed vitest/two-files vitest/verbose", []string{"v/a.test.js > bad|bad|a.test.js|1 to be 2", "v/a.test.js > cart > inner bad|inner bad|a.test.js|Cannot read"}},
		{"mocha/failed", []string{"cart > inner bad|inner bad|a.test.js|strictly equal"}},
	} {
		for name := range strings.FieldsSeq(tc.captures) {
			c := captured(t, name)
			got := read(string(c.log), c.exit)
			if len(got.Failures) != len(tc.want) || got.Counts.Failed != len(tc.want) {
				t.Errorf("%s: counted %d and named %+v", name, got.Counts.Failed, got.Failures)
				continue
			}
			for i, f := range got.Failures {
				cut := strings.LastIndexByte(tc.want[i], '|')
				if id := fmt.Sprintf("%s|%s|%s", f.Name, f.Func, path.Base(f.File)); id != tc.want[i][:cut] || !strings.Contains(f.Message, tc.want[i][cut+1:]) {
					t.Errorf("%s: got %s|%s, want %s", name, id, f.Message, tc.want[i])
				}
				if line, _, _ := strings.Cut(string(c.log[f.Offset:]), "\n"); !strings.Contains(strings.ReplaceAll(line, `\#`, "#"), f.Func) && c.mode != "tape" && c.runner != "mocha" {
					t.Errorf("%s: the offset of %s leads to %q", name, f.Name, line)
				}
			}
		}
	}
}

func TestPassesAreCountedAndNamed(t *testing.T) {
	for names, want := range map[string]struct {
		counts  Counts
		passing []string // nil: the log does not name them
	}{
		"go/v/failed go/json/failed":               {Counts{2, 2, 0}, []string{"ex/a.TestOK", "ex/a.TestTable/one_item"}},
		"go/v/two-packages go/json/two-packages":   {Counts{1, 1, 0}, []string{"ex/ok.TestBad"}},
		"go/v/skipped go/json/skipped":             {Counts{0, 0, 2}, []string{}},
		"go/v/noisy go/json/noisy":                 {Counts{1, 0, 0}, []string{"ex/a.TestNoisy"}},
		"go/v/cached go/json/cached go/v/zero-sub": {Counts{}, []string{}},
		"go/plain/passed":                          {Counts{}, nil},
		"cargo/passed":                             {Counts{2, 0, 0}, []string{"tests::fine", "outer_fine"}},
		"cargo/quiet-passed mocha/dots":            {Counts{2, 0, 0}, nil},
		"nextest/passed":                           {Counts{2, 0, 6}, []string{"tests::fine", "outer_fine"}},
		"pytest/v/failed pytest/named/failed":      {Counts{2, 3, 0}, []string{"tests/test_a.py::test_ok", "tests/test_a.py::TestCart::test_param[c]"}},
		"pytest/qq pytest/xdist pytest/colour":     {Counts{1, 1, 0}, []string{"tests/test_a.py::test_ok"}},
		"pytest/q/failed pytest/plain/failed":      {Counts{2, 3, 0}, nil},
		"unittest/v/passed":                        {Counts{3, 0, 0}, []string{"tests.test_u.Cart.test_doc", "tests.test_u.Cart.test_ok", "tests.test_u.Cart.test_print"}},
		"unittest/plain/failed":                    {Counts{1, 3, 0}, nil},
		"node/tap/passed node/spec/passed":         {Counts{2, 0, 5}, []string{"fine", "cart > inner fine", "cart"}},
		"node/tape/passed":                         {Counts{2, 0, 0}, []string{"sums", "empty cart"}},
		"jest/passed":                              {Counts{2, 0, 4}, []string{"j/a.test.js > fine", "j/a.test.js > cart > inner fine"}},
		"vitest/verbose":                           {Counts{3, 2, 2}, []string{"v/a.test.js > fine", "v/a.test.js > cart > inner fine", "v/b.test.js > other fine"}},
		"mocha/failed":                             {Counts{2, 1, 1}, []string{"fine", "cart > inner fine"}},

		"jest/two-files-passed vitest/two-files-passed": {Counts{3, 0, 4}, nil},
	} {
		for name := range strings.FieldsSeq(names) {
			c := captured(t, name)
			got := read(string(c.log), c.exit)
			if got.Counts != want.counts || got.NamesPasses != (want.passing != nil) || !slices.Equal(got.Passing, want.passing) {
				t.Errorf("%s: got %v, names %v %q, want %+v", name, got.Counts, got.NamesPasses, got.Passing, want)
			}
		}
	}
}

func TestHowTheLogIsCutMakesNoDifference(t *testing.T) {
	for _, c := range captures(t) {
		r := NewReader()
		for chunk := range slices.Chunk(c.log, 7) {
			_, _ = r.Write(chunk)
		}
		if diff := cmp.Diff(read(string(c.log), c.exit), r.Finish(c.exit)); diff != "" {
			t.Errorf("%s:\n%s", c, diff)
		}
	}
}

func TestWindowsLineEndsMakeNoDifference(t *testing.T) {
	for _, c := range captures(t) {
		want, got := read(string(c.log), c.exit), read(strings.ReplaceAll(string(c.log), "\n", "\r\n"), c.exit)
		if got.Kind != want.Kind || got.Counts != want.Counts || !slices.Equal(got.Passing, want.Passing) {
			t.Errorf("%s: got %+v, want %+v", c, got, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, c := range captures(f) {
		if c.name == "failed" {
			f.Add(c.log, c.exit)
		}
	}
	f.Fuzz(func(t *testing.T, log []byte, exit int) {
		readCases(t, log, exit)
		got := read(string(log), exit, "ex/a.TestOK")
		if got.Kind == Passed && (exit != 0 || len(got.Failures) > 0) {
			t.Errorf("passed with exit %d and %v", exit, got.Failures)
		}
	})
}

// Tests print anything, and parallel output is cut anywhere.
func TestMangledLogsAreSurvived(t *testing.T) {
	all, random := captures(t), rand.New(rand.NewPCG(1, 2))
	linesOf := func() []string { return strings.Split(string(all[random.IntN(len(all))].log), "\n") }
	for range 3000 {
		lines := linesOf()
		for range 1 + len(lines)/4 {
			i, other := random.IntN(len(lines)), linesOf()
			stranger := other[random.IntN(len(other))]
			switch cut := random.IntN(len(lines[i]) + 1); random.IntN(4) {
			case 0:
				lines[i] = lines[i][:cut]
			case 1:
				lines[i] = lines[i][:cut] + lines[i][cut+random.IntN(len(lines[i])-cut+1):]
			case 2:
				lines[i] = lines[i][:cut] + stranger
			default:
				lines[i] = stranger
			}
		}
		log := strings.Join(lines, "\n")
		if got := read(log, 0, "ex/a.TestOK"); got.Kind == Passed && len(got.Failures) > 0 {
			t.Fatalf("passed with failures:\n%s", log)
		}
		cases, _ := readCases(t, []byte(log), 0)
		for _, c := range cases {
			if len(c.Output) > 0 && !hasSoundSpans(c, len(log)) {
				t.Fatalf("%+v has wrong spans in:\n%s", c, log)
			}
		}
	}
}
