package outcome

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

const (
	longestMessage     = 8 << 10
	longestMessageLine = 1 << 10
	maxSpans           = 1_000
)

// newCase returns a case that has a name and a path. Only the name is shortened.
func newCase(name []byte, path []string) testcase.Case {
	return testcase.Case{ID: testcase.ID{Path: path}, Name: clip(name)}
}

// draft is a case while its text is being read.
type draft struct {
	testcase.Case
	text message
}

// cover adds a part of the log to the test's output.
func (d *draft) cover(span testcase.Span) { d.Output = addSpan(d.Output, span) }

func (d *draft) finished() testcase.Case {
	c := d.Case
	c.Message = cmp.Or(d.text.String(), c.Message)
	return c
}

// addSpan joins spans that touch. Beyond maxSpans the last one grows, and so takes in the text of other tests too.
func addSpan(spans []testcase.Span, span testcase.Span) []testcase.Span {
	n := len(spans)
	if n > 0 && (span.Start <= spans[n-1].End || n >= maxSpans) {
		spans[n-1].End = max(spans[n-1].End, span.End)
		return spans
	}
	return append(spans, span)
}

// message gathers the lines that say why a test failed. Of a long one it keeps the start and the end.
type message struct{ lines []byte }

func (m *message) add(line []byte) {
	if len(line) > longestMessageLine {
		m.lines = append(m.lines, line[:longestMessageLine]...)
		m.lines = append(m.lines, "…"...)
	} else {
		m.lines = append(m.lines, line...)
	}
	m.lines = append(m.lines, '\n')
	if len(m.lines) > longestMessage+longestMessage/2 {
		m.cutMiddle()
	}
}

func (m *message) addText(text string) {
	for line := range strings.Lines(text) {
		m.add(appendPlain(nil, []byte(strings.TrimSuffix(line, "\n"))))
	}
}

func (m *message) reset() { m.lines = m.lines[:0] }

const cutMark = "…"

func (m *message) cutMiddle() {
	const half = longestMessage/2 - len(cutMark+"\n")
	headEnd := bytes.LastIndexByte(m.lines[:half], '\n') + 1
	head := bytes.TrimSuffix(m.lines[:headEnd], []byte("\n"+cutMark+"\n")) // the mark of an earlier cut
	head = bytes.TrimSuffix(head, []byte("\n"))
	_, tail, _ := bytes.Cut(m.lines[len(m.lines)-half:], []byte("\n"))
	m.lines = slices.Concat(head, []byte("\n"+cutMark+"\n"), tail)
}

// String returns the lines without the indentation that all of them share.
func (m *message) String() string {
	if len(m.lines) == 0 {
		return ""
	}
	if len(m.lines) > longestMessage {
		m.cutMiddle()
	}
	lines := bytes.Split(m.lines, []byte("\n"))
	shared := longestMessageLine
	for _, line := range lines {
		if text, indent := unindent(line); len(text) > 0 && string(line) != cutMark {
			shared = min(shared, indent)
		}
	}
	for i, line := range lines {
		_, indent := unindent(line)
		lines[i] = bytes.TrimRight(line[min(shared, indent):], " \t")
	}
	text := bytes.Trim(bytes.Join(lines, []byte("\n")), "\n")
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

// parseDuration reads a number of units, such as "0.25". It returns 0 for anything else.
func parseDuration(amount []byte, unit time.Duration) time.Duration {
	const longest = 1e9           // units; more would overflow
	if string(amount) == "0.00" { // as most Go tests take
		return 0
	}
	n, err := strconv.ParseFloat(string(bytes.TrimSpace(amount)), 64)
	if err == nil && n > 0 && n < longest {
		return time.Duration(n*float64(unit) + 0.5)
	}
	return 0
}

// lineNumber reads the digits that a pattern matched.
func lineNumber(digits string) int {
	n, _, _ := number([]byte(digits))
	return n
}

// messageOf returns a text as a case's message.
func messageOf(text string) string {
	var m message
	m.addText(text)
	return m.String()
}
