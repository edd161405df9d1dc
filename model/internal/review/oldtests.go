package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/judge"
)

// changedOldTests marks each place where the change touches a test that the commit from already had. A fix can be made
// to pass that way, so a reviewer should look twice.
func changedOldTests(world *judge.World, from string, files []diff.File) []Mark {
	var marks []Mark
	for _, file := range files {
		isTest := world.IsTest(file.OldPath)
		switch {
		case file.Status == diff.Added, file.Status == diff.Copied, !isTest && !testsource.MayHoldInlineTests(file.OldPath):
		case file.Status == diff.Deleted && isTest:
			marks = append(marks, Mark{File: file.Path, Text: "This deletes a file of the old tests."})
		case !project.IsCode(file.OldPath): // data is not read: it may be large, and names no test
			marks = append(marks, oldTests{fillsFile: true}.changedBy(file)...)
		default:
			old := readOldTests(file.OldPath, string(world.ReadFile(from, file.OldPath)))
			old.fillsFile = isTest
			marks = append(marks, old.changedBy(file)...)
		}
	}
	return marks
}

// oldTests are the tests of one file before the change.
type oldTests struct {
	// lines has the lines of each test, by its name.
	lines map[string]diff.Span
	// shared has the trimmed lines that all the tests may use, such as a table. It is nil where that may be any line.
	shared map[string]bool
	// fillsFile is false for a file of code that also holds tests.
	fillsFile bool
}

func readOldTests(path, source string) oldTests {
	functions, shared := testsource.Functions(path, source)
	if functions == nil { // the language has no parser
		return oldTests{}
	}
	old := oldTests{lines: map[string]diff.Span{}, shared: map[string]bool{}}
	for name, text := range functions {
		if before, _, found := strings.Cut(source, text); found {
			first := strings.Count(before, "\n") + 1
			old.lines[name] = diff.Span{From: first, To: first + strings.Count(strings.TrimSpace(text), "\n") + 1}
		}
	}
	for _, line := range shared {
		old.shared[strings.TrimSpace(line)] = true
	}
	return old
}

// changedBy has one mark for each hunk that touches an old test, at the last line that does.
func (o oldTests) changedBy(file diff.File) []Mark {
	var marks []Mark
	for _, hunk := range file.Hunks {
		if mark := o.changedIn(hunk); mark.Text != "" {
			mark.File = file.Path
			marks = append(marks, mark)
		}
	}
	return marks
}

func (o oldTests) changedIn(hunk diff.Hunk) Mark {
	const named = 3
	var mark Mark
	var edited, extended []string
	editsShared := false
	lastOld := hunk.OldStart - 1
	lastNew := max(hunk.NewStart, 1)
	for _, line := range hunk.Lines {
		lastOld = cmp.Or(line.Old, lastOld)
		lastNew = cmp.Or(line.New, lastNew)
		text := strings.TrimSpace(line.Text)
		if line.Op == diff.Context || text == "" {
			continue
		}
		name := o.testAt(lastOld)
		switch {
		case line.Op == diff.Remove && name != "":
			edited = append(edited, name)
		case line.Op == diff.Remove && o.fillsFile && (o.shared == nil || o.shared[text]):
			editsShared = true
		case line.Op == diff.Add && name != "" && name == o.testAt(lastOld+1):
			extended = append(extended, name)
		case line.Op == diff.Add && mark.Line >= lastNew-1 && mark.Line > 0: // what took the place of the removed lines
		default:
			continue
		}
		mark.Line = lastNew
	}
	switch {
	case len(edited) > 0:
		mark.Text = "This changes an old test: " + phrase.List(slices.Compact(edited), named) + "."
	case editsShared:
		mark.Text = "This changes what the old tests use."
	case len(extended) > 0:
		mark.Text = "This adds to an old test: " + phrase.List(slices.Compact(extended), named) + "."
	}
	return mark
}

// testAt is the name of the test that an old line lies in, or "".
func (o oldTests) testAt(line int) string {
	for name, span := range o.lines {
		if span.From <= line && line < span.To {
			return name
		}
	}
	return ""
}
