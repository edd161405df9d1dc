package outcome

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

const goExitedMessage = "the test binary exited during this test"

// scriptFailure matches the line where testscript says why a script failed. It comes last, after the script's whole
// environment.
var scriptFailure = lazyre.New(`(?m)^ +(FAIL: \S+:\d+: .*)$`)

// goSubtests is what is known about the subtests of a Go test.
type goSubtests struct{ exist, passed, failed bool }

func (s *goSubtests) add(passed, failed bool) {
	s.exist = true
	s.passed = s.passed || passed
	s.failed = s.failed || failed
}

// backPass says whether their parent really passed. Go also says PASS when every subtest was skipped.
func (s goSubtests) backPass(parent testcase.Status) bool {
	return parent == testcase.Passed && (!s.exist || s.passed)
}

// leaveACase says whether their parent is a test and not just a group: it has no subtests, or it failed by itself.
func (s goSubtests) leaveACase(parent testcase.Status) bool {
	return !s.exist || parent == testcase.Failed && !s.failed
}

// goOutput is what one Go test printed.
type goOutput struct {
	text     message // without the stack of a panic
	spans    []testcase.Span
	panicked bool
	inStack  bool
	frame    string // the stack's first line in a test file
}

func (o *goOutput) add(line []byte, span testcase.Span) {
	o.spans = addSpan(o.spans, span)
	o.panicked = o.panicked || isGoPanic(line)
	o.inStack = o.inStack || o.panicked && starts(line, "goroutine ")
	switch {
	case !o.inStack:
		o.text.add(line)
	case o.frame == "" && starts(line, "\t") && has(line, "_test.go:"):
		o.frame = clip(line)
	}
}

// addAll adds the output of a test's parent, which holds the test's panic.
func (o *goOutput) addAll(parent *goOutput) {
	o.text.addText(string(parent.text.lines))
	o.frame = parent.frame
	for _, span := range parent.spans {
		if n := len(o.spans); n == 0 || span.Start >= o.spans[n-1].End {
			o.spans = addSpan(o.spans, span)
		}
	}
}

// reset empties it and keeps its buffers.
func (o *goOutput) reset() {
	o.text.reset()
	*o = goOutput{text: o.text, spans: o.spans[:0]}
}

// toCase returns the test's case, without its package. The case shares the spans.
func (o *goOutput) toCase(name []byte, status testcase.Status, duration time.Duration) testcase.Case {
	c := testcase.Case{Name: string(name), Status: status, Duration: duration, Output: o.spans}
	if status == testcase.Passed {
		return c
	}
	c.Message = o.text.String()
	// t.Log and t.Error look alike, and the error tends to come last.
	for line := range strings.Lines(c.Message) {
		place := goTestFile().FindStringSubmatch(line)
		if place != nil && (c.File == "" || c.File == place[1]) {
			c.File = place[1]
			c.Line = lineNumber(place[2])
		}
	}
	if verdict := scriptFailure().FindStringSubmatch(c.Message); verdict != nil {
		c.Message = verdict[1] + "\n" + strings.TrimSpace(strings.Replace(c.Message, verdict[0], "", 1))
	}
	if place := goTestFile().FindStringSubmatch(o.frame); place != nil {
		c.File = place[1]
		c.Line = lineNumber(place[2])
	}
	return c
}

// emitGoCases emits a package's cases, now that its last line gives their package and says which of them are real.
func emitGoCases(t *tally, cases *spool, e goEnding) {
	prefix := e.namePrefix()
	t.drain(cases, func(c testcase.Case) {
		if c.Status == testcase.Failed && e.ok || c.Status == testcase.Passed && (e.empty || e.cached) {
			return
		}
		c.ID.Path = make([]string, 0, 2+strings.Count(c.Name, "/"))
		if e.path != "" {
			c.ID.Path = append(c.ID.Path, e.path)
		}
		for part := range strings.SplitSeq(c.Name, "/") {
			c.ID.Path = append(c.ID.Path, part)
		}
		if len(c.Name) > longestText {
			c.Name = clip([]byte(c.Name))
		}
		c.Name = prefix + c.Name
		t.emit(c)
	})
}

// The verdicts of subtests come only after their top test has ended, so the output of many tests can be waiting.
// Beyond these limits a test loses its text, and then its spans too. It is a case all the same.
const (
	maxWaitingText  = 16 << 20
	maxWaitingBytes = 32 << 20
)

// goTranscript sorts the lines of `go test -v` by test. Go prints a line with "===" whenever another test starts to print.
type goTranscript struct {
	speaker []byte // the test that is printing; empty when none is
	current goOutput
	printed bool // current has more than "===" lines
	waiting map[string]*goOutput
	bytes   int // about the memory that waiting takes
}

// switchTo makes a test the one that is printing, from its "===" line on.
func (t *goTranscript) switchTo(name []byte, heading testcase.Span) {
	if !bytes.Equal(name, t.speaker) {
		t.setAside()
		t.speaker = append(t.speaker[:0], name...)
		t.printed = t.takeWaiting(name, &t.current)
	}
	t.current.spans = addSpan(t.current.spans, heading)
}

func (t *goTranscript) add(line []byte, span testcase.Span) {
	if len(t.speaker) > 0 {
		t.current.add(line, span)
		t.printed = true
	}
}

func (t *goTranscript) setAside() {
	if !t.printed || t.bytes > maxWaitingBytes {
		return
	}
	kept := t.current
	kept.spans = slices.Clone(kept.spans)
	kept.text = message{}
	if t.bytes <= maxWaitingText {
		kept.text.lines = bytes.Clone(t.current.text.lines)
	}
	if t.waiting == nil {
		t.waiting = map[string]*goOutput{}
	}
	t.waiting[string(t.speaker)] = &kept
	t.bytes += waitingSize(t.speaker, &kept)
}

func waitingSize(name []byte, o *goOutput) int {
	const entryBytes, spanBytes = 128, 16
	return entryBytes + len(name) + len(o.text.lines) + spanBytes*len(o.spans)
}

// take moves all that a test printed to output.
func (t *goTranscript) take(name []byte, output *goOutput) {
	if !bytes.Equal(name, t.speaker) {
		t.takeWaiting(name, output)
		return
	}
	*output, t.current = t.current, *output
	t.current.reset()
	t.speaker = t.speaker[:0]
	t.printed = false
}

func (t *goTranscript) takeWaiting(name []byte, output *goOutput) (found bool) {
	kept := t.waiting[string(name)]
	if kept == nil {
		output.reset()
		return false
	}
	delete(t.waiting, string(name))
	t.bytes -= waitingSize(name, kept)
	*output = *kept
	return true
}

func (t *goTranscript) reset() { *t = goTranscript{} }
