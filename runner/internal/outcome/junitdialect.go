package outcome

import (
	"cmp"
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// nameSeparators join a group and a test as the runner itself does, by the name of the suite. The default is a dot.
var nameSeparators = map[string]string{"rspec": " ", "minitest": "#", "test-unit": "#"}

// normalise rewrites what one runner writes in its own way. It reports false for an element that is no test.
func (e *junitCase) normalise() (isTest bool) {
	isCTest := e.ClassName == e.Name && e.Status != ""
	switch {
	case e.ClassName == "" && e.Warning != nil: // PHPUnit makes up such a test for a class without any
		return false
	case e.Status != "" && ginkgoNode().MatchString(e.Name):
		return e.normaliseGinkgo()
	case e.PHPClass != "":
		e.normalisePHPUnit()
	case isCTest:
		e.normaliseCTest()
	}
	return true
}

var (
	// ginkgoNode matches the name of a spec, or of code that runs around a suite.
	ginkgoNode  = lazyre.New(`^\[(?:It|\w*Suite|DeferCleanup \(Suite\))\]`)
	ginkgoPlace = lazyre.New(`(?m)^In \[.*\] at: (.*):(\d+)(?: @|$)`)
)

// normaliseGinkgo leaves out the specs that the command did not select, and a suite's set-up unless it failed.
func (e *junitCase) normaliseGinkgo() (isTest bool) {
	if problem := cmp.Or(e.Failure, e.Error); problem != nil {
		if place := ginkgoPlace().FindStringSubmatch(problem.Text); place != nil {
			e.File = place[1]
			e.Line = place[2]
		}
		return true
	}
	isLeftOut := e.Skipped != nil && e.Skipped.Message == "skipped"
	return strings.HasPrefix(e.Name, "[It]") && !isLeftOut
}

func (e *junitCase) normalisePHPUnit() {
	problem := cmp.Or(e.Failure, e.Error)
	if problem == nil {
		return
	}
	if strings.HasPrefix(problem.Text, e.PHPClass+"::") { // the first line only repeats the test's name
		_, problem.Text, _ = strings.Cut(problem.Text, "\n")
	}
	if strings.Contains(problem.Type, "Risky") { // such as a test that asserts nothing; the run still passes
		e.Skipped = problem
		e.Error = nil
	}
}

// isLoadFailure reports whether a failed test was only made up, to say that a class could not be loaded or set up.
func (e *junitCase) isLoadFailure() bool {
	isByPHPUnit := e.ClassName == "" && e.Error != nil && e.Error.Type == `PHPUnit\Framework\Error`
	return isByPHPUnit || ecosystem.IsLoadFailure(e.Name)
}

// cFailure matches the line where a C or C++ test says that it failed: by assert, GoogleTest, Catch2, doctest or Unity.
var cFailure = lazyre.New(`(?m)^(?:\S+: )?(\S.*?\.(?:c|cc|cpp|cxx|h|hpp)):(\d+):.*(?:Failure|FAIL|ERROR|[Aa]ssertion|error:).*$`)

// cNextTest matches the line where Unity or GoogleTest has gone on to another test.
var cNextTest = lazyre.New(`(?m)^(?:\S+:\d+:\w+:PASS|\[ RUN +\] \S+)$`)

// normaliseCTest takes the message from the program's output: its first failure, or else how it ends.
func (e *junitCase) normaliseCTest() {
	e.ClassName = ""
	if e.Failure == nil {
		return
	}
	at := cFailure().FindStringSubmatchIndex(e.Output)
	if at == nil {
		reason := cmp.Or(e.Failure.Message, "The test's program failed.")
		e.Failure = &junitProblem{Text: endOfOutput(e.Output, reason)}
		return
	}
	e.File = e.Output[at[2]:at[3]]
	e.Line = e.Output[at[4]:at[5]]
	text := e.Output[at[0]:]
	if next := cNextTest().FindStringIndex(text); next != nil {
		text = text[:next[0]]
	}
	e.Failure = &junitProblem{Text: strings.TrimSpace(text)}
}

// endOfOutput is as much as an excerpt shows. A program that crashes has printed last what it was doing.
func endOfOutput(output, reason string) string {
	const shown = excerptLines - 2 // after the test's name and the reason
	output = strings.TrimSpace(output)
	lines := strings.Split(output, "\n")
	if len(lines) <= shown {
		return cmp.Or(output, reason)
	}
	return reason + " Its output ends with:\n" + strings.Join(lines[len(lines)-shown:], "\n")
}

var (
	// javaFrame captures the class, the method, the file and the line. A module or class loader may come first.
	javaFrame = lazyre.New(`^\s*at (?:\S*/)?([^\s/(]+)\.([^.(]+)\(([^:()]+):(\d+)\)`)
	// plainFrame matches a frame of Ruby or PHP.
	plainFrame = lazyre.New(`^(/.*?):(\d+)(?::in .*)?$`)
)

// place sets where in its own file a test failed, from the stack trace in its text. It reports whether that is also
// where the error was raised.
func (j *JUnit) place(c *testcase.Case, e junitCase, text string) (isRaisedInTest bool) {
	isInnermost := true
	for line := range strings.SplitSeq(text, "\n") {
		if frame := plainFrame().FindStringSubmatch(line); frame != nil {
			if frame[1] == c.File {
				c.Line = lineNumber(frame[2])
				return isInnermost
			}
			isInnermost = false
		}
		frame := javaFrame().FindStringSubmatch(line)
		if frame != nil && c.File == "" && e.isOwnMethod(frame[1], frame[2]) {
			folder := path.Dir(strings.ReplaceAll(frame[1], ".", "/"))
			c.File = path.Join(folder, frame[3])
			if j.Locate != nil {
				c.File = j.Locate(c.File)
			}
			c.Line = lineNumber(frame[4])
			return false // a compiler has checked its names
		}
	}
	return false
}

// isOwnMethod reports whether a method is in the test's class, or is the test itself in a class that it inherits from.
func (e *junitCase) isOwnMethod(class, method string) bool {
	return class == e.ClassName || strings.HasPrefix(class, e.ClassName+"$") || method == strings.TrimSuffix(e.Name, "()")
}
