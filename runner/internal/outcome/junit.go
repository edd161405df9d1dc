package outcome

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// JUnitRunner is the Runner of a report that comes from JUnit XML.
const JUnitRunner = "junit"

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr"`
	Line      string        `xml:"line,attr"`
	Seconds   string        `xml:"time,attr"`
	Status    string        `xml:"status,attr"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Skipped   *junitProblem `xml:"skipped"`
	// These are the earlier tries of a test that was run again.
	FlakyFailure *junitProblem `xml:"flakyFailure"`
	FlakyError   *junitProblem `xml:"flakyError"`
	Rerun        *junitProblem `xml:"rerun"`
	// These are PHPUnit's.
	Warning  *junitProblem `xml:"warning"`
	PHPClass string        `xml:"class,attr"`
	// Output is all that CTest says about a failure.
	Output string `xml:"system-out"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit reads the JUnit XML files of one command. Its cases have no Output, and wait for End: a later file may turn
// out to be broken.
type JUnit struct {
	// Locate, if set, completes the path of a file in a stack trace.
	Locate func(named string) string

	tally *tally
	cases spool
	// suite is the name of the suite being read. Some runners put their own name there.
	suite string
	// latest is not yet among the cases, because the next element may be another try of it.
	latest *testcase.Case
}

// NewJUnit returns a JUnit. Call End or Discard when the files have been read.
func NewJUnit(options Options) *JUnit { return &JUnit{tally: newTally(options)} }

// ReadJUnit judges a run by the one file that it wrote. Offsets are all 0.
func ReadJUnit(file io.Reader, exit int, watch ...string) (Report, error) {
	junit := NewJUnit(Options{Watch: watch})
	if err := junit.Read(file); err != nil {
		return Report{}, err
	}
	if err := junit.Check(); err != nil {
		return Report{}, err
	}
	reading, err := junit.End(exit)
	return reading.Report, err
}

// Read reads one file. XML of another kind adds nothing.
func (j *JUnit) Read(file io.Reader) error {
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, fmt.Errorf("encoding %q: %w", label, err)
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = j.readElement(decoder, start)
		}
		if err != nil {
			return fmt.Errorf("read JUnit XML: %w", err)
		}
	}
}

// Check returns an error unless one of the files was JUnit XML.
func (j *JUnit) Check() error {
	if j.tally.runner == "" {
		return errors.New("read JUnit XML: there is no <testsuite> in it")
	}
	return nil
}

// End emits the cases, and judges them together with the command's exit code. An error means that some cases were lost.
func (j *JUnit) End(exit int) (Reading, error) {
	t := j.tally
	j.keepLatest()
	t.drain(&j.cases, t.emit)
	return t.reading(t.report(exit, nil)), t.lostCases
}

// Discard drops the cases.
func (j *JUnit) Discard() { j.cases.discard() }

func (j *JUnit) readElement(decoder *xml.Decoder, start xml.StartElement) error {
	switch start.Name.Local {
	case "testsuites", "testsuite":
		j.tally.found(JUnitRunner)
		j.keepLatest()
		j.suite = ""
		if i := slices.IndexFunc(start.Attr, func(attr xml.Attr) bool { return attr.Name.Local == "name" }); i >= 0 {
			j.suite = start.Attr[i].Value
		}
	case "testcase":
		var element junitCase
		if err := decoder.DecodeElement(&element, &start); err != nil {
			return err
		}
		j.add(element)
	}
	return nil
}

func (j *JUnit) add(element junitCase) {
	t := j.tally
	if !element.normalise() {
		return
	}
	c := element.toCase(cmp.Or(nameSeparators[j.suite], "."))
	problem := cmp.Or(element.Failure, element.Error)
	isRaisedInTest := false
	if problem != nil {
		isRaisedInTest = j.place(&c, element, problem.Text)
	}
	switch {
	case c.Status != testcase.Failed:
		t.count(c)
	case problem.Message == "collection failure", strings.Contains(problem.Text, "[build failed]"):
		lines := strings.Split(strings.TrimSpace(problem.Text), "\n")
		t.buildError.note(c.Name, clip([]byte(lines[len(lines)-1])))
		return // it is a file or a package, not a test
	case element.isLoadFailure():
		t.buildError.note(append([]string{c.Name}, strings.Split(c.Message, "\n")...)...)
		return
	case strings.HasPrefix(problem.Message, "failed on setup"), strings.HasPrefix(problem.Message, "failed on teardown"):
		t.whyInvalid.note(c.Name, clip([]byte(problem.Message)))
	default:
		f := &failure{Failure: Failure{Name: c.Name, Func: element.Name, File: c.File, Offset: t.log.base}}
		for line := range strings.Lines(cmp.Or(problem.Message, problem.Text)) {
			f.noteForReport(clip([]byte(line)))
		}
		f.missingName = pythonMissingName(f.Message, false) || jsNoModule().MatchString(f.Message) ||
			isRaisedInTest && ecosystem.SaysMissingName(c.File, f.Message)
		t.countFailure(f)
	}
	if t.wantsCases() {
		j.keep(c)
	}
}

// keep adds a case. In pytest's XML, a try that was followed by another one looks like a pass.
func (j *JUnit) keep(c testcase.Case) {
	isSameTest := j.suite == "pytest" && j.latest != nil && slices.Equal(j.latest.ID.Path, c.ID.Path)
	switch {
	case !isSameTest:
		j.keepLatest()
	case j.latest.Status == testcase.Failed:
		return // its teardown failed too
	case c.Status == testcase.Passed:
		c.Status = testcase.PassedOnRetry
	}
	j.latest = &c
}

func (j *JUnit) keepLatest() {
	if j.latest != nil {
		j.cases.add(j.latest)
		j.latest = nil
	}
}

func (e junitCase) toCase(separator string) testcase.Case {
	path := []string{e.ClassName, e.Name}
	if e.ClassName == "" {
		path = path[1:]
	}
	c := newCase([]byte(strings.Join(path, separator)), path)
	c.File = e.File
	c.Line = lineNumber(e.Line)
	c.Duration = parseDuration([]byte(e.Seconds), time.Second)
	problem := cmp.Or(e.Failure, e.Error)
	earlierTry := cmp.Or(e.FlakyFailure, e.FlakyError, e.Rerun)
	switch {
	case problem != nil:
		c.Status = testcase.Failed
		c.Message = problem.fullText()
	case e.Skipped != nil:
		c.Status = testcase.Skipped
		c.Message = messageOf(cmp.Or(e.Skipped.Message, e.Skipped.Text))
	case e.Status == "notrun", e.Status == "disabled":
		c.Status = testcase.Skipped
	case earlierTry != nil:
		c.Status = testcase.PassedOnRetry
		c.Message = earlierTry.fullText()
	default:
		c.Status = testcase.Passed
	}
	return c
}

// fullText is the problem's text, after its message unless the text repeats that.
func (p *junitProblem) fullText() string {
	firstLine, _, _ := strings.Cut(p.Message, "\n")
	if strings.Contains(p.Text, firstLine) {
		return messageOf(p.Text)
	}
	return messageOf(p.Message + "\n" + messageOf(p.Text))
}
