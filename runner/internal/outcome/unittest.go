package outcome

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
)

// unittest reads Python's unittest, with or without -v.
type unittest struct {
	*tally
	waiting   []byte // with -v, the test whose verdict is still to come
	waitingAt int64
	named     int
	failed    int // tests, where the runner's own total counts subtests and errors outside tests
	unloaded  int // modules that the runner counts as tests because they did not load
	ran       int
	state     unittestState

	block      *failure
	blockOf    *finding // where the block goes when it is not a test's
	testFile   string
	raisedIn   string
	inTrace    bool
	afterRule  bool
	lastFailed string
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
			u.ran, u.state = n, unittestTotals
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
		u.waiting, u.waitingAt = append(u.waiting[:0], name...), at
	}
	if len(u.waiting) == 0 {
		return
	}
	if _, verdict, ok := bytes.Cut(line, []byte(" ... ")); ok {
		u.found("unittest")
		u.state, line = unittestRunning, verdict
	} else if u.state == unittestIdle {
		if !isTest { // a docstring's first line would have come next
			u.waiting = u.waiting[:0]
		}
		return
	}
	switch {
	case string(line) == "ok":
		u.named++
		u.pass(u.waiting)
	case starts(line, "skipped "), string(line) == "expected failure":
		u.skip(u.waiting)
	case string(line) == "FAIL", string(line) == "ERROR":
		u.live.Failed++
	default:
		return
	}
	u.waiting = u.waiting[:0]
}

func (u *unittest) openBlock(title []byte, at int64) {
	u.closeBlock()
	u.found("unittest")
	if u.state != unittestReporting {
		u.live.Failed, u.waiting = 0, nil // they are counted again, by name
	}
	u.state = unittestReporting
	name, method, _, ok := unittestName(title)
	if !ok {
		name, method = title, until(title, " ")
	}
	u.block = &failure{Failure: Failure{Name: clip(title), Func: clip(method)}}
	switch {
	case has(title, "._FailedTest"):
		u.unloaded++
		u.blockOf = &u.buildError
	case starts(method, "setUp"), starts(method, "tearDown"):
		u.blockOf = &u.hollow
	default:
		if string(name) != u.lastFailed { // each failing subtest has a block
			u.failed++
		}
		u.lastFailed = string(name)
		if f := u.fail(clip(name), at); f.detail == nil {
			f.Func, u.block = clip(method), f
		}
	}
}

func (u *unittest) traceback(line []byte) {
	f := u.block
	if frame, ok := after(line, `  File "`); ok {
		u.raisedIn, u.inTrace = clip(until(frame, `"`)), true
		if ends(frame, ", in "+f.Func) || ends(frame, ", in setUp") {
			u.testFile = cmp.Or(u.testFile, u.raisedIn)
		}
		return
	}
	if len(line) == 0 || starts(line, "----------") || starts(line, "Traceback (") || u.inTrace && line[0] == ' ' {
		return
	}
	if u.inTrace { // of chained exceptions, the last one is the failure
		f.detail, f.Message, u.inTrace = nil, "", false
	}
	f.note(clip(line))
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
	u.block, u.blockOf, u.testFile, u.raisedIn, u.inTrace = nil, nil, "", "", false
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
	*u = unittest{tally: u.tally}
}

func (u *unittest) end() {
	u.closeBlock()
	if u.state == unittestRunning && len(u.waiting) > 0 {
		u.unfinished = &failure{Failure: Failure{Name: clip(u.waiting), Func: clip(u.waiting[bytes.LastIndexByte(u.waiting, '.')+1:]), Offset: u.waitingAt}}
	}
}
