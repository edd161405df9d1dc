package facts

import (
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// editedTests lists the test functions of the base whose source differs now in more than its spacing.
func editedTests(files []split.TestFile) []document.EditedTest {
	squeezed := func(source string) string { return strings.Join(strings.Fields(source), "") }
	now := make([]map[string]string, len(files))
	isStillThere := map[string]bool{} // by name and source, since a test may have moved to another file
	for i, file := range files {
		now[i], _ = testsource.Functions(file.Path, file.After)
		for name, source := range now[i] {
			isStillThere[name+squeezed(source)] = true
		}
	}
	var edited []document.EditedTest
	for i, file := range files {
		old, _ := testsource.Functions(file.Path, file.Before)
		for _, name := range slices.Sorted(maps.Keys(old)) {
			if !isStillThere[name+squeezed(old[name])] {
				edited = append(edited, document.EditedTest{Function: name, File: file.Path, IsRemoved: now[i][name] == ""})
			}
		}
	}
	return edited
}

// testFinder finds where a tree declares a test. A runner says at most where the test failed, and that in red's code.
type testFinder struct {
	task *task.Task
	tree string
	// changed has the changed files that hold tests.
	changed []string
}

func newTestFinder(t *task.Task, tree string, divided *split.Split) testFinder {
	isData := func(file string) bool { return !project.IsCode(file) }
	return testFinder{task: t, tree: tree, changed: slices.DeleteFunc(divided.Paths(split.Test), isData)}
}

// addPlaces gives a place to each of the tests that is among the cases.
func (f testFinder) addPlaces(ctx context.Context, tests []document.Test, cases []testcase.Case) {
	for i, test := range tests {
		if at := slices.IndexFunc(cases, func(c testcase.Case) bool { return c.Name == test.Name }); at >= 0 {
			tests[i].Place = f.placeOf(ctx, cases[at])
		}
	}
}

// placeOf returns "file:line", or "" if the test is not found.
func (f testFinder) placeOf(ctx context.Context, c testcase.Case) string {
	named := f.filesNamedBy(ctx, c)
	for _, file := range slices.Concat(named, f.changed) {
		if line := declarationLine(f.read(ctx, file), c.ID.Path); line > 0 {
			return file + ":" + strconv.Itoa(line)
		}
	}
	for _, file := range f.filesThatMention(ctx, c) {
		if line := declarationLine(f.read(ctx, file), c.ID.Path); line > 0 {
			return file + ":" + strconv.Itoa(line)
		}
	}
	if len(named) > 0 && c.Line > 0 { // a test whose name is computed
		return named[0] + ":" + strconv.Itoa(c.Line)
	}
	return ""
}

func (f testFinder) read(ctx context.Context, file string) string {
	return string(f.task.ReadIn(ctx, f.tree, file))
}

// filesNamedBy lists the files that the runner may mean. It spells them from its own folder, or with its checkout's path.
func (f testFinder) filesNamedBy(ctx context.Context, c testcase.Case) []string {
	if c.File == "" {
		return nil
	}
	spelled := Scrubber(f.task).Scrub(c.File)
	files := []string{path.Join(c.ID.Project, spelled), path.Clean(spelled)}
	for _, file := range f.changed {
		if strings.HasSuffix(file, "/"+spelled) {
			files = append(files, file)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return f.read(ctx, file) == "" })
}

// filesThatMention searches the tree for a test that the change did not touch. It returns a file only if it is the one
// test file that has the test's name.
func (f testFinder) filesThatMention(ctx context.Context, c testcase.Case) []string {
	if len(c.ID.Path) == 0 {
		return nil
	}
	name := sourceName(c.ID.Path[len(c.ID.Path)-1])
	var files []string
	for _, file := range f.task.Repo.FilesWith(ctx, f.tree, name, "--word-regexp") {
		if project.IsCode(file) && (f.task.Workspace.IsTest(file) || testsource.MayHoldInlineTests(file)) {
			files = append(files, file)
		}
	}
	if len(files) > 1 {
		return nil
	}
	return files
}

// Runners add parameters to a function's name: test_avg[1-2], or average(int)[1].
var parameters = lazyre.New(`^([\w$]+)[(\[].*[)\]]$`)

func sourceName(part string) string { return parameters().ReplaceAllString(part, "$1") }

// declarationLine follows a test's path through a source file: each group, and then the test, is looked for after the
// one before. The result is the line of the test, or of the function that it is a subtest of, or else 0.
func declarationLine(source string, testPath []string) int {
	at, line := 0, 0
	for i, part := range testPath {
		name := regexp.QuoteMeta(strings.ToValidUTF8(sourceName(part), ""))
		asFunction := `\b(?:func|function|fun|fn|def|void|sub)\s+(?:\([^)]*\)\s*)?` + name + `\b`
		asGroup := `\b(?:class|mod)\s+` + name + `\b`
		// Go writes a space in a subtest's title as an underscore.
		asTitle := "[\"'`]" + strings.ReplaceAll(name, "_", "[_ ]") + "[\"'`]"
		isTest := true
		found := find(asFunction, source[at:])
		if found < 0 {
			isTest = i == len(testPath)-1
			found = find(asGroup+"|"+asTitle, source[at:])
		}
		if found < 0 {
			continue
		}
		at += found
		if isTest {
			line = strings.Count(source[:at], "\n") + 1
		}
	}
	return line
}

// find returns where a pattern first matches, or -1. A name can make it too long to compile, and then it matches nothing.
func find(pattern, text string) int {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return -1
	}
	if found := compiled.FindStringIndex(text); found != nil {
		return found[0]
	}
	return -1
}
