package outcome

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// unittest reads Python's unittest, with or without -v.
type unittest struct {
	session
	waiting    []byte // with -v, the test whose verdict is still to come
	waitingAt  int64
	named      int
	failed     int // tests, where the runner's own total counts subtests and errors outside tests
	unloaded   int // modules that the runner counts as tests because they did not load
	ran        int
	state      unittestState
	afterRule  bool // the last line was a row of "="
	lastFailed string
	unittestBlock
}

// unittestBlock is the traceback that is being read.
type unittestBlock struct {
	block     *failure
	blockTest *failure // the test that the block is about; only its first block gives its text
	blockOf   *finding // where the block goes when it is not a test's
	testFile  string
	raisedIn  string
	inTrace   bool
}

type unittestState int

const (
	unittestIdle unittestState = iota
	unittestRunning
	unittestReporting
	unittestTotals
)

// unittestName reads "test_x (pkg.Case.test_x)", or "test_x (pkg.Case)" before Python 3.11.
func unittestName(line []byte) (name, method, rest []byte, ok bool) {
	i := bytes.IndexByte(line, ' ')
	if i <= 0 || !starts(line[i:], " (") {
		return nil, nil, nil, false
	}
	method = line[:i]
	name, rest, ok = bytes.Cut(line[i+2:], []byte(")"))
	if !ok || has(name, " ") || !has(name, ".") {
		return nil, nil, nil, false
	}
	if !bytes.HasSuffix(name, method) || !ends(name[:len(name)-len(method)], ".") {
		name = append(append(bytes.Clone(name), '.'), method...)
	}
	return name, method, rest, true
}

// unittestCase returns the case of "pkg.module.Class.test_x". Its path is the module, the class and the method.
func unittestCase(name []byte) testcase.Case {
	parts := strings.Split(string(name), ".")
	if n := len(parts); n > 3 {
		parts = []string{strings.Join(parts[:n-2], "."), parts[n-2], parts[n-1]}
	}
	return newCase(name, parts)
}

// isUnittestFixture says whether a method sets up or tears down a class or a module.
func isUnittestFixture(method []byte) bool {
	return starts(method, "setUp") || starts(method, "tearDown")
}

func (u *unittest) read(line []byte, at int64) claim {
	afterRule := u.afterRule
	u.afterRule = starts(line, "==========") && len(line) == 70
	switch {
	case u.afterRule:
	case u.state == unittestTotals:
		u.totals(line)
	case starts(line, "Ran ") && ends(line, "s") && has(line, " test") && has(line, " in "):
		if n, _, ok := number(line[len("Ran "):]); ok {
			u.closeBlock()
			u.ran = n
			u.state = unittestTotals
		}
	case afterRule && (starts(line, "FAIL: ") || starts(line, "ERROR: ") || starts(line, "UNEXPECTED SUCCESS: ")):
		_, title, _ := bytes.Cut(line, []byte(": "))
		u.openBlock(title, at)
	case u.state == unittestReporting:
		u.traceback(line)
	default:
		u.progress(line, at)
	}
	switch {
	case u.state != unittestIdle:
		return holding
	case u.afterRule, len(u.waiting) > 0:
		return listening
	}
	return idle
}

func (u *unittest) progress(line []byte, at int64) {
	name, _, rest, isTest := unittestName(line)
	if isTest && (len(rest) == 0 || starts(rest, " ... ")) {
		u.waiting = append(u.waiting[:0], name...)
		u.waitingAt = at
	}
	if len(u.waiting) == 0 {
		return
	}
	if _, verdict, ok := bytes.Cut(line, []byte(" ... ")); ok {
		u.found("unittest")
		u.state = unittestRunning
		line = verdict
	} else if u.state == unittestIdle {
		if !isTest { // a docstring's first line would have come next
			u.waiting = u.waiting[:0]
		}
		return
	}
	switch {
	case string(line) == "ok":
		u.named++
		u.record(u.waitingCase(), testcase.Passed)
	case starts(line, "skipped "), string(line) == "expected failure":
		c := u.waitingCase()
		reason, _ := after(line, "skipped ")
		c.Message = clip(bytes.Trim(reason, `'"`))
		u.record(c, testcase.Skipped)
	case string(line) == "FAIL", string(line) == "ERROR":
		u.live.Failed++
		if !has(u.waiting, "._FailedTest") && !isUnittestFixture(u.waitingMethod()) {
			u.track(u.waitingCase(), u.waitingAt)
		}
	default:
		return
	}
	u.waiting = u.waiting[:0]
}

// waitingCase is the case of the test whose verdict is on the current line.
func (u *unittest) waitingCase() testcase.Case {
	c := unittestCase(u.waiting)
	c.Output = []testcase.Span{{Start: u.waitingAt, End: u.log.line.End}}
	return c
}

func (u *unittest) waitingMethod() []byte { return u.waiting[bytes.LastIndexByte(u.waiting, '.')+1:] }

func (u *unittest) openBlock(title []byte, at int64) {
	u.closeBlock()
	u.found("unittest")
	if u.state != unittestReporting {
		u.live.Failed = 0 // they are counted again, by name
		u.waiting = nil
	}
	u.state = unittestReporting
	u.explaining = true
	name, method, _, ok := unittestName(title)
	if !ok {
		name = title
		method = until(title, " ")
	}
	u.block = &failure{Failure: Failure{Name: clip(title), Func: clip(method)}}
	switch {
	case has(title, "._FailedTest"):
		u.unloaded++
		u.blockOf = &u.buildError
	case isUnittestFixture(method):
		u.blockOf = &u.whyInvalid
	default:
		if string(name) != u.lastFailed { // each failing subtest has a block
			u.failed++
		}
		u.lastFailed = string(name)
		u.blockTest = u.fail(unittestCase(name), at)
		u.blockTest.test.cover(u.log.line)
		if u.blockTest.detail == nil {
			u.block = u.blockTest
			u.block.Func = clip(method)
		}
	}
}

func (u *unittest) traceback(line []byte) {
	f := u.block
	if u.blockTest != nil {
		u.blockTest.test.cover(u.log.line)
	}
	if frame, ok := after(line, `  File "`); ok {
		file, place, _ := bytes.Cut(frame, []byte(`", line `))
		u.raisedIn = clip(until(file, `"`))
		u.inTrace = true
		if u.testFile == "" && (ends(frame, ", in "+f.Func) || ends(frame, ", in setUp")) {
			u.testFile = u.raisedIn
			f.test.Line, _, _ = number(place)
		}
		return
	}
	if starts(line, "----------") || starts(line, "Traceback (") || u.inTrace && (len(line) == 0 || line[0] == ' ') {
		return
	}
	if u.inTrace { // of chained exceptions, the last one is the failure
		f.forgetText()
		u.inTrace = false
	}
	f.note(line)
}

func (u *unittest) closeBlock() {
	f := u.block
	if f == nil {
		return
	}
	f.File = u.testFile
	f.missingName = pythonMissingName(f.Message, u.raisedIn == u.testFile)
	switch {
	case u.blockOf == &u.buildError && strings.HasPrefix(f.Message, "AttributeError: ") && u.raisedIn == "":
		u.notRun.note(f.excerpt()) // the command names a test that does not exist
	case u.blockOf != nil && f.missingName:
		u.buildError.note(f.excerpt())
	case u.blockOf != nil:
		u.blockOf.note(f.excerpt())
	}
	u.unittestBlock = unittestBlock{}
}

// totals reads "OK (skipped=1)" or "FAILED (failures=1, errors=2)".
func (u *unittest) totals(line []byte) {
	if len(line) == 0 {
		return
	}
	if starts(line, "OK") || starts(line, "FAILED") || starts(line, "NO TESTS RAN") {
		u.found("unittest")
		total := Counts{Failed: u.failed}
		_, details, _ := strings.Cut(strings.TrimSuffix(string(line), ")"), "(")
		for detail := range strings.SplitSeq(details, ", ") {
			key, value, _ := strings.Cut(detail, "=")
			if n, err := strconv.Atoi(value); err == nil && (key == "skipped" || key == "expected failures") {
				total.Skipped += n
			}
		}
		// Skipped subtests and classes count as skips but not as tests that ran.
		total.Passed = max(u.ran-u.unloaded-total.Failed-total.Skipped, u.named)
		u.settle(total, u.named)
	}
	u.close()
	*u = unittest{session: u.session}
}

func (u *unittest) end() {
	u.closeBlock()
	if u.state == unittestRunning && len(u.waiting) > 0 {
		u.unfinished = newFailure(u.waitingCase(), u.waitingAt)
		u.unfinished.Func = clip(u.waitingMethod())
	}
	u.close()
}
