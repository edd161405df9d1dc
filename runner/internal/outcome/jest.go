package outcome

import (
	"bytes"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// jest reads Jest's default reporter. It names passing tests only with
// --verbose, or when it runs a single file.
type jest struct {
	session
	open    bool
	file    string
	listing bool // within the tree of tests under a file's name
	groups  groups
	named   int
	text    jsFailure
	broken  *failure // the text under "Test suite failed to run"
	// retried has the titles, joined by spaces, of the tests that were tried again. Jest prints them before their
	// file's name, and only with logErrorsBeforeRetry.
	retried, retriedInFile map[string]bool
}

const jestRetryHeading = " LOGGING RETRY ERRORS  "

func (j *jest) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	switch {
	case indent <= 1 && (starts(text, "PASS ") || starts(text, "FAIL ")):
		j.header(text[len("PASS "):])
	case starts(line, jestRetryHeading):
		j.noteRetry(line[len(jestRetryHeading):])
	case starts(line, "No tests found, exiting with code"):
		j.found("jest")
	case starts(line, "Test Suites: "):
		j.closeBlock()
		j.found("jest")
		j.open = true
	case !j.open:
	case string(line) == "Summary of all failing tests":
		j.closeBlock()
		j.listedExtra = true // every failure below has been seen
	case starts(line, "Tests: "):
		j.settle(Counts{countOf(line, "passed"), countOf(line, "failed"), countOf(line, "skipped", "todo")}, j.named)
	case starts(line, "Snapshots: "):
		noteWrittenSnapshots(j.tally, line)
		j.end()
	case indent == 2 && starts(text, "● "):
		j.block(text[len("● "):], at)
	case j.listing && indent >= 2:
		j.entry(text, indent, at)
	default:
		j.listing = false
		j.text.readFromLog(line, j.log)
	}
	if j.open {
		return holding
	}
	return idle
}

// noteWrittenSnapshots discounts a run that wrote the snapshots it compares with.
func noteWrittenSnapshots(t *tally, totals []byte) {
	if countOf(totals, "written", "updated") > 0 {
		t.whyInvalid.note("The run wrote its own snapshots, so it compared nothing with them.", clip(totals))
	}
}

// header reads "PASS [project] path [(5.1 s)]".
func (j *jest) header(text []byte) {
	text = bytes.TrimSpace(until(text, " ("))
	file := text[bytes.LastIndexByte(text, ' ')+1:]
	if !jsFile().Match(file) {
		return
	}
	j.closeBlock()
	j.found("jest")
	j.open = true
	j.listing = true
	j.explaining = false
	j.retriedInFile = j.retried
	j.retried = nil
	j.file = strings.TrimPrefix(clip(file), "./")
	j.groups = groups{{title: []byte(j.file), indent: -1}}
}

func (j *jest) entry(text []byte, indent int, at int64) {
	symbol, title, _ := bytes.Cut(text, []byte(" "))
	j.groups.leave(indent)
	switch string(symbol) {
	case "✓", "√":
		j.named++
		c := j.inFile(j.groups.caseOf(cutDuration(title)))
		j.record(c, passStatus(j.wasRetried(c)))
	case "✕", "×":
		f := j.fail(j.inFile(j.groups.caseOf(cutDuration(title))), at)
		f.test.cover(j.log.line)
	case "○", "✎":
		_, title, _ = bytes.Cut(title, []byte(" ")) // "skipped" or "todo"
		j.record(j.inFile(j.groups.caseOf(title, 0)), testcase.Skipped)
	default:
		j.groups.enter(text, indent)
	}
}

func (j *jest) noteRetry(titles []byte) {
	j.closeBlock()
	j.listing = false
	if j.retried == nil {
		j.retried = map[string]bool{}
	}
	if len(j.retried) < maxReruns {
		j.retried[string(titles)] = true
	}
}

func (j *jest) wasRetried(c testcase.Case) bool {
	return len(j.retriedInFile) > 0 && j.retriedInFile[strings.Join(c.ID.Path[1:], " ")]
}

func (j *jest) inFile(c testcase.Case) testcase.Case {
	c.File = j.file
	return c
}

func (j *jest) block(title []byte, at int64) {
	j.closeBlock()
	j.listing = false
	j.explaining = true
	switch string(title) {
	case "Console":
	case "Test suite failed to run":
		j.broken = &failure{Failure: Failure{Name: j.file}}
		j.text.failure = j.broken
	default:
		titles := append([]string{j.file}, strings.Split(string(title), " › ")...)
		f := j.fail(jsCase(titles), at)
		if f.detail != nil {
			return
		}
		f.File = j.file
		f.Func = clip([]byte(titles[len(titles)-1]))
		f.Offset = at
		f.test.cover(j.log.line)
		j.text.failure = f
	}
}

func (j *jest) closeBlock() {
	noteBrokenFile(j.tally, j.broken)
	j.text = jsFailure{}
	j.broken = nil
}

// noteBrokenFile judges a test file that Jest or Vitest could not run.
func noteBrokenFile(t *tally, f *failure) {
	switch {
	case f == nil:
	case strings.Contains(f.Message, "must contain at least one test"), strings.Contains(f.Message, "No test suite found"), strings.Contains(f.Message, "No test found"):
		t.whyInvalid.note(f.excerpt())
	default:
		t.buildError.note(f.excerpt())
	}
}

func (j *jest) end() {
	j.closeBlock()
	j.close()
	*j = jest{session: j.session}
}
