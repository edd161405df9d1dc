package outcome

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr"`
	Status    string        `xml:"status,attr"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Skipped   *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// ReadJUnit judges a run by the JUnit XML that it wrote. Offsets are all 0.
func ReadJUnit(r io.Reader, exit int, watch ...string) (Report, error) {
	t := newTally(watch)
	decoder := xml.NewDecoder(r)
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
			break
		}
		if start, ok := token.(xml.StartElement); ok {
			err = readJUnitElement(t, decoder, start)
		}
		if err != nil {
			return Report{}, fmt.Errorf("read JUnit XML: %w", err)
		}
	}
	if t.runner == "" {
		return Report{}, errors.New("read JUnit XML: there is no <testsuite> in it")
	}
	return t.report(exit, nil), nil
}

func readJUnitElement(t *tally, decoder *xml.Decoder, start xml.StartElement) error {
	switch start.Name.Local {
	case "testsuites", "testsuite":
		t.found("junit")
	case "testcase":
		var c junitCase
		if err := decoder.DecodeElement(&c, &start); err != nil {
			return err
		}
		c.count(t)
	}
	return nil
}

func (c junitCase) count(t *tally) {
	name := strings.TrimPrefix(c.ClassName+"."+c.Name, ".")
	problem := cmp.Or(c.Failure, c.Error)
	switch {
	case c.Skipped != nil, c.Status == "notrun", c.Status == "disabled":
		t.skip([]byte(name))
	case problem == nil:
		t.pass([]byte(name))
	case problem.Message == "collection failure", strings.Contains(problem.Text, "[build failed]"):
		lines := strings.Split(strings.TrimSpace(problem.Text), "\n")
		t.buildError.note(name, clip([]byte(lines[len(lines)-1])))
	case strings.HasPrefix(problem.Message, "failed on setup"), strings.HasPrefix(problem.Message, "failed on teardown"):
		t.hollow.note(name, clip([]byte(problem.Message)))
	default:
		f := t.fail(clip([]byte(name)), 0)
		f.File, f.Func = c.File, c.Name
		for line := range strings.Lines(cmp.Or(problem.Message, problem.Text)) {
			f.note(clip([]byte(line)))
		}
		f.missingName = pythonMissingName(f.Message, false) || jsNoModule().MatchString(f.Message)
	}
}
