package outcome

import (
	"bytes"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// Options say what is wanted from a log or from JUnit XML.
type Options struct {
	// Watch names tests whose passing the report must show however many others pass.
	Watch []string
	// Offset is where this command's output starts in the whole log.
	Offset int64
	// OnCase, if set, is called for each test that is named, as soon as nothing more can be said about it.
	OnCase func(testcase.Case)
	// CasesUpTo, if positive, is an offset in the log. Beyond it, OnCase is sure to get only the tests that passed on a retry.
	CasesUpTo int64
}

// Reader is an io.Writer that is fed a log. Its memory does not grow with the
// log. It is not safe for concurrent use.
type Reader struct {
	tally   *tally
	parsers *dispatcher
	plain   []byte
}

// NewReader returns a Reader that looks out for the watched test names.
func NewReader(watch ...string) *Reader { return newReader(parserTable, Options{Watch: watch}) }

func newReader(table []parserRow, options Options) *Reader {
	t := newTally(options)
	return &Reader{tally: t, parsers: newDispatcher(table, t)}
}

// Expect names the command, and says that it runs with Env. A plain `go test`
// then names every test, so a bare "ok" means that TestMain ran none.
func (r *Reader) Expect(command string) {
	words := shell.PlainCommand(command)
	isGoTest := len(words) >= 2 && words[0] == "go" && words[1] == "test"
	isQuiet := slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "v=false") })
	r.tally.goNamesEveryTest = isGoTest && !isQuiet
}

// Write never fails.
func (r *Reader) Write(p []byte) (int, error) {
	log := r.tally.log
	for rest := p; len(rest) > 0; {
		rest = rest[log.fill(rest):]
		if ends, span, ok := log.overlong(); ok {
			log.line = span
			r.plain = appendPlain(r.plain[:0], ends)
			r.parsers.offer(r.plain, span.Start)
		}
		r.readLines(log.complete())
	}
	return len(p), nil
}

// readLines takes text that ends in a newline.
func (r *Reader) readLines(text []byte, at int64) {
	log := r.tally.log
	hasControls := bytes.IndexByte(text, escape) >= 0 || bytes.IndexByte(text, '\r') >= 0
	for len(text) > 0 {
		n := bytes.IndexByte(text, '\n')
		line := text[:n]
		if hasControls {
			r.plain = appendPlain(r.plain[:0], line)
			line = r.plain
		}
		log.line = testcase.Span{Start: at, End: at + int64(n+1)}
		r.parsers.offer(line, at)
		text = text[n+1:]
		at += int64(n + 1)
	}
}

// Counts returns the tests seen so far.
func (r *Reader) Counts() Counts { return r.tally.counts() }

// Failing names the first tests that have failed so far.
func (r *Reader) Failing() []string {
	var names []string
	for _, failed := range r.tally.failures {
		names = append(names, failed.Name)
	}
	return names
}

// Finish ends the log and judges it together with the command's exit code.
func (r *Reader) Finish(exit int) Report {
	log := r.tally.log
	log.size = log.end()
	if len(log.pending()) > 0 {
		_, _ = r.Write([]byte{'\n'})
	}
	r.parsers.end()
	return r.tally.report(exit, log.lastLines(tailLines))
}

// CaseReader is a Reader that also reports each test. It is a type of its own because the methods of Reader are public.
type CaseReader struct{ *Reader }

// NewCaseReader returns a CaseReader.
func NewCaseReader(options Options) CaseReader { return CaseReader{newReader(parserTable, options)} }

// End is Finish. An error means that some cases were lost.
func (r CaseReader) End(exit int) (Reading, error) {
	report := r.Finish(exit)
	return r.tally.reading(report), r.tally.lostCases
}
