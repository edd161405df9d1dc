package outcome

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

var (
	pytestTotals = lazyre.New(`^(?:\d+ [a-z]+(?: [a-z]+)?(?:, \d+ [a-z]+(?: [a-z]+)?)*|no tests ran) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?$`)
	pytestWords  = lazyre.New(`\b(?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|no tests ran)\b`)
)

// pytest reads pytest at any verbosity. It names skipped tests only with -v.
type pytest struct {
	session
	open       bool
	section    string // the title of the "=== … ===" part being read
	blocks     []*pytestBlock
	block      *pytestBlock
	waiting    []byte // a test whose verdict its own output pushed to a later line
	waitingAt  int64
	named      int // passes named as they ran
	summarised int // passes named in the short summary
	// others are the tests that passed or were skipped. They wait for the end, because a subtest or a teardown of
	// such a test may still be reported as failing.
	others spool
	reruns pytestReruns
}

// pytestCase returns the case of "file::Class::test[parameters]".
func pytestCase(id []byte) testcase.Case {
	plain := until(id, "[")
	path := strings.Split(string(plain), "::")
	path[len(path)-1] += string(id[len(plain):])
	c := newCase(id, path)
	c.File = clip(until(plain, "::"))
	return c
}

func (p *pytest) read(line []byte, at int64) claim {
	switch {
	case starts(line, "=") && ends(line, "="):
		p.heading(bytes.Trim(line, "= "))
	case p.section == "FAILURES" || p.section == "ERRORS":
		if !p.totals(line) {
			p.traceback(line, at)
		}
	case p.totals(line):
	case starts(line, "ImportError while loading conftest"):
		p.found("pytest")
		p.buildError.note()
	case p.section == "short test summary info", p.section == "rerun test summary info":
		p.summary(line, at)
	case p.section == "" || p.section == "test session starts":
		p.progress(line, at)
	}
	if p.open {
		return holding
	}
	return idle
}

func (p *pytest) heading(title []byte) {
	if p.totals(title) {
		return
	}
	if p.open || string(title) == "test session starts" || string(title) == "short test summary info" {
		p.found("pytest")
		p.open = true
	}
	if p.open || string(title) == "FAILURES" || string(title) == "ERRORS" {
		p.open = true
		p.section = clip(title)
		p.block = nil
	}
}

func (p *pytest) totals(line []byte) bool {
	_, rest, counted := number(line)
	plausible := counted && starts(rest, " ") && (ends(line, "s") || ends(line, ")")) || starts(line, "no tests ran")
	if !plausible || !pytestTotals().Match(line) || !pytestWords().Match(line) {
		return false
	}
	p.found("pytest")
	p.attachBlocks()
	p.settle(Counts{
		Passed:  countOf(line, "passed", "xpassed"),
		Failed:  countOf(line, "failed"),
		Skipped: countOf(line, "skipped", "xfailed"),
	}, max(p.named, p.summarised)+countOf(line, "xpassed"))
	if countOf(line, "error", "errors") > 0 {
		p.whyInvalid.note("A test could not be set up:", clip(line))
	}
	p.emitCases()
	return true
}

// emitCases ends the session.
func (p *pytest) emitCases() {
	passes := 0
	p.drain(&p.others, func(c testcase.Case) {
		if c.Status == testcase.Passed {
			passes++
			if p.reruns.includes(c.Name, passes, p.summarised) {
				c.Status = testcase.PassedOnRetry
			}
		}
		if p.find(c) == nil {
			p.emit(c)
		}
	})
	p.close()
	*p = pytest{session: p.session}
}

// progress reads the lines printed while tests run.
func (p *pytest) progress(line []byte, at int64) {
	if p.wantsCases() {
		p.reruns.readProgress(line)
	}
	if !p.open {
		return
	}
	if i := bytes.Index(line, []byte("Fatal Python error: ")); i >= 0 {
		p.verbose(line[:i], at)
		if len(p.waiting) > 0 {
			f := p.failTest(p.waiting, p.waitingAt)
			f.test.cover(testcase.Span{Start: p.waitingAt, End: p.log.line.End})
			f.note(line[i:])
		}
		p.crash.note(clip(line))
		return
	}
	line, hasPercent := cutPercent(line)
	if !p.verbose(line, at) && hasPercent {
		marks := line[bytes.LastIndexByte(line, ' ')+1:]
		p.live.add(Counts{bytes.Count(marks, []byte(".")), bytes.Count(marks, []byte("F")), bytes.Count(marks, []byte("s"))})
	}
}

// cutPercent cuts "  [ 50%]" off the end of a line.
func cutPercent(line []byte) (rest []byte, found bool) {
	if !ends(line, "%]") {
		return line, false
	}
	return bytes.TrimRight(line[:max(bytes.LastIndexByte(line, '['), 0)], " "), true
}

// verbose reads "id PASSED", or with xdist "[gw0] [ 50%] PASSED id".
func (p *pytest) verbose(line []byte, at int64) bool {
	if _, rest, ok := bytes.Cut(line, []byte("] ")); ok && starts(line, "[gw") {
		if starts(rest, "[") {
			_, rest, _ = bytes.Cut(rest, []byte("] "))
		}
		verdict, id, _ := bytes.Cut(rest, []byte(" "))
		return p.verdict(bytes.TrimSpace(id), verdict, at)
	}
	if has(until(line, " "), "::") {
		id, rest := cutNodeID(line, " ")
		p.waiting = append(p.waiting[:0], id...)
		p.waitingAt = at
		if _, verdict, inherited := bytes.Cut(rest, []byte(".py ")); inherited && starts(rest, "<- ") {
			rest = verdict
		}
		line = rest
	}
	if len(p.waiting) > 0 && p.verdict(p.waiting, line, p.waitingAt) {
		p.waiting = p.waiting[:0]
		return true
	}
	return false
}

// verdict reads "PASSED" or "SKIPPED (reason)" for a test whose output starts at an offset.
func (p *pytest) verdict(id, text []byte, at int64) bool {
	word, reason, _ := bytes.Cut(text, []byte(" "))
	output := testcase.Span{Start: at, End: p.log.line.End}
	switch string(word) {
	case "PASSED":
		p.named++
		p.live.Passed++
		p.listPassing(clip(id))
		p.keep(id, testcase.Passed, nil, output)
	case "XPASS": // only the totals count it
		p.keep(id, testcase.Passed, nil, output)
	case "SKIPPED", "XFAIL":
		p.live.Skipped++
		p.noteNotPassed(clip(id))
		p.keep(id, testcase.Skipped, reason, output)
	case "FAILED":
		p.failTest(id, at).test.cover(output)
	case "ERROR":
		p.track(pytestCase(id), at).test.cover(output)
	case "RERUN":
		p.reruns.add(clip(id))
	default:
		return false
	}
	return true
}

// keep holds the case of a test that did not fail until the session ends.
func (p *pytest) keep(id []byte, status testcase.Status, reason []byte, output testcase.Span) {
	if !p.wantsCases() {
		return
	}
	c := pytestCase(id)
	c.Status = status
	c.Output = []testcase.Span{output}
	if starts(reason, "(") && ends(reason, ")") {
		c.Message = clip(reason[1 : len(reason)-1])
	}
	p.others.add(&c)
}

// cutNodeID cuts a line at the first sep after the test's id, whose
// parameters, in brackets, may hold anything.
func cutNodeID(line []byte, sep string) (id, rest []byte) {
	id, rest, _ = bytes.Cut(line, []byte(sep))
	if !has(id, "[") || ends(id, "]") {
		return id, rest
	}
	if i := bytes.Index(line, []byte("]"+sep)); i >= 0 {
		return line[:i+1], line[i+1+len(sep):]
	}
	return line, nil
}

func (p *pytest) failTest(id []byte, at int64) *failure {
	f := p.fail(pytestCase(id), at)
	plain := until(id, "[")
	f.File = f.test.File
	f.Func = clip(plain[bytes.LastIndexByte(plain, ':')+1:])
	return f
}

func (p *pytest) summary(line []byte, at int64) {
	p.explaining = true
	word, rest, _ := bytes.Cut(line, []byte(" "))
	if i := bytes.Index(line, []byte("::")); i > 0 && starts(word, "SUBFAIL") { // "SUBFAILED(n=2) id - message"
		word = []byte("FAILED")
		rest = line[bytes.LastIndexByte(line[:i], ' ')+1:]
	}
	if len(rest) == 0 {
		return
	}
	id, reason := cutNodeID(rest, " - ")
	switch string(word) {
	case "PASSED":
		p.summarised++
		p.listPassing(clip(rest))
		p.live.Passed = max(p.live.Passed, p.summarised)
		if p.named == 0 {
			p.keep(rest, testcase.Passed, nil, p.log.line)
		}
	case "FAILED":
		counted := p.live.Failed
		f := p.failTest(id, at)
		p.live.Failed = max(counted, min(p.live.Failed, len(p.failures))) // its progress mark may have counted it
		f.Message = cmp.Or(f.Message, clip(reason))
		f.test.cover(p.log.line)
	case "ERROR":
		if has(id, "::") { // otherwise a file could not be collected
			f := p.track(pytestCase(id), at)
			f.test.Message = cmp.Or(f.test.Message, clip(reason))
			f.test.cover(p.log.line)
		}
	case "RERUN":
		p.reruns.add(clip(id))
	}
}

// end covers -qq, which prints no totals.
func (p *pytest) end() {
	if p.open && p.runner == "pytest" {
		p.attachBlocks()
		p.settle(p.live, max(p.named, p.summarised))
	}
	p.emitCases()
}
