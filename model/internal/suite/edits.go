package suite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/split"
)

// Edits is what a change did to the tests, as far as their source shows it.
type Edits []editedFile

// editedFile is a changed file of the tests, with the text of each test function before and after the change.
type editedFile struct {
	split.TestFile
	old, now map[string]string
}

// ReadEdits compares the two versions of each changed test file.
func ReadEdits(files []split.TestFile) Edits {
	edits := make(Edits, len(files))
	for i, file := range files {
		edits[i].TestFile = file
		edits[i].old, edits[i].now = file.Functions()
	}
	return edits
}

// sourceNames lists what a test and the groups around it may be called in their source, the test's own name first.
func sourceNames(id testcase.ID) []string {
	var names []string
	for _, part := range slices.Backward(id.Path) {
		names = append(names, testcase.WithoutParameters(part))
	}
	return names
}

// Added reports whether the change brought the test: a changed file has its function or its title, and had not before.
func (e Edits) Added(id testcase.ID) bool {
	names := sourceNames(id)
	isInNew, isInOld := false, false
	for _, file := range e {
		isInNew = isInNew || defines(file.now, file.After, names)
		isInOld = isInOld || defines(file.old, file.Before, names)
	}
	return isInNew && !isInOld
}

// defines reports whether a file's text has the test with these names, or the function that it is a subtest of.
func defines(functions map[string]string, source string, names []string) bool {
	if len(functions) > 0 || len(names) == 0 {
		return slices.ContainsFunc(names, func(name string) bool { return functions[name] != "" })
	}
	return slices.ContainsFunc([]string{`"`, "'", "`"}, func(quote string) bool { return strings.Contains(source, quote+names[0]+quote) })
}

// altered reports whether the change edited the test's own function. An old subtest or parameter of an edited
// function is not altered: the edit is usually another row of its table.
func (e Edits) altered(id testcase.ID) bool {
	if len(id.Path) == 0 {
		return false
	}
	name := id.Path[len(id.Path)-1]
	return slices.ContainsFunc(e, func(file editedFile) bool {
		return file.old[name] != "" && file.now[name] != "" && file.old[name] != file.now[name]
	})
}

// removed reports whether the change took away a test function that is part of this name.
func (e Edits) removed(testName string) bool {
	words := strings.FieldsFunc(testName, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.ContainsFunc(e, func(file editedFile) bool {
		return slices.ContainsFunc(words, func(word string) bool { return file.old[word] != "" && file.now[word] == "" })
	})
}

// alteredFiles lists the files that may make an old test do something else, or not run: all but new files, and files
// that only gained tests.
func (e Edits) alteredFiles() []string {
	var files []string
	for _, file := range e {
		reachesOtherTests := project.IsTestSettings(file.Path) || ecosystem.IsLoadedImplicitly(file.Path)
		isHarmless := file.IsNew && !reachesOtherTests || !file.IsNew && onlyGainedTests(file)
		if !isHarmless {
			files = append(files, file.Path)
		}
	}
	return files
}

// onlyGainedTests reports whether a file is as it was, once its new test functions are taken out.
func onlyGainedTests(file editedFile) bool {
	rest := file.After
	for name, text := range file.now {
		if file.old[name] == "" {
			rest = strings.Replace(rest, text, "", 1)
		}
	}
	return len(file.now) > 0 && slices.Equal(codeLines(rest), codeLines(file.Before))
}

func codeLines(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
}

// PassingNewTests names the tests that the change added and that passed in a run on the base.
func (s *Suite) PassingNewTests(red *ledger.Record) []string {
	var names, failing []string
	_ = runlog.EachKeptCase(s.task, red, func(c testcase.Case) { // a run that kept no list names none
		function := c.Name
		if recorded.TestOf(recorded.RunnerOf(red), c).Package != "" {
			function = c.ID.Path[1]
		}
		function = testcase.WithoutParameters(function)
		switch {
		case c.Status == testcase.Failed:
			failing = append(failing, function)
		case c.Status == testcase.Passed && !slices.Contains(names, function) && s.edits.Added(c.ID):
			names = append(names, function)
		}
	})
	// A table with one failing row shows the bug, whatever its other rows do.
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(failing, name) })
}
