package suspects

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

// testSource is where the first failing test is written. Either part may be unknown.
type testSource struct {
	file     string
	function *function
}

// findTest looks for the definition of the first failing test. change has the changed files of the tests.
func (c *code) findTest(tests []testcase.Case, change []diff.File) testSource {
	files := c.likelyTestFiles(tests, change)
	if len(tests) == 0 {
		return testSource{file: cmp.Or(files[:min(len(files), len(change), 1)]...)}
	}
	var mentionedIn string
	for _, file := range files {
		source := c.read(file)
		for _, part := range slices.Backward(tests[0].ID.Path) {
			name := testcase.WithoutParameters(part)
			if name == "" || !strings.Contains(source, name) {
				continue
			}
			if at := slices.IndexFunc(c.outline(file), func(f *function) bool { return f.Symbol == name && f.isTestOrGroup() }); at >= 0 {
				return testSource{file: file, function: c.outline(file)[at]}
			}
			mentionedIn = cmp.Or(mentionedIn, file)
		}
	}
	return testSource{file: mentionedIn}
}

func (f *function) isTestOrGroup() bool {
	return f.Test || f.Kind == graph.KindTest || f.Kind == graph.KindSuite
}

// likelyTestFiles lists the files that may hold tests. Those that the runner names come first, then the changed ones.
func (c *code) likelyTestFiles(tests []testcase.Case, change []diff.File) []string {
	signs := map[string]int{}
	var files []string
	for _, file := range c.files {
		if !project.IsCode(file) || project.IsVendored(file) || !c.isTest(file) && !testsource.MayHoldInlineTests(file) {
			continue
		}
		files = append(files, file)
		if len(tests) > 0 {
			signs[file] = 2 * signsOfHolding(file, tests[0])
		}
	}
	for _, file := range change {
		signs[file.Path]++
	}
	slices.SortStableFunc(files, func(a, b string) int { return signs[b] - signs[a] })
	return files
}

// signsOfHolding counts what a test's report says for a file: its name, and a package or module that ends as its path does.
func signsOfHolding(file string, test testcase.Case) int {
	signs := 0
	if test.File != "" && strings.HasSuffix("/"+file, "/"+test.File) {
		signs++
	}
	home := "/" + test.ID.Path[0]
	module := "/" + strings.TrimSuffix(file, path.Ext(file))
	if strings.HasSuffix(home, "/"+path.Dir(file)) || strings.HasSuffix(module, strings.ReplaceAll(home, ".", "/")) {
		signs++
	}
	return signs
}

// mostAddedText keeps a large file of test data from drowning the test's own words.
const mostAddedText = 16 << 10

// words returns what the failing tests are about: their names, and the lines that the change added to the tests.
// Without such lines it is the test's whole source.
func (t testSource) words(tests []testcase.Case, change []diff.File) string {
	var names, added strings.Builder
	for _, test := range tests {
		titles := test.ID.Path
		if len(titles) > 1 && strings.ContainsAny(titles[0], "./") { // a package or a file
			titles = titles[1:]
		}
		names.WriteString(strings.Join(titles, " ") + "\n")
	}
	for _, file := range change {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if line.Op == diff.Add && added.Len() < mostAddedText {
					added.WriteString(line.Text + "\n")
				}
			}
		}
	}
	if added.Len() == 0 && t.function != nil {
		return names.String() + t.function.text
	}
	return names.String() + added.String()
}
