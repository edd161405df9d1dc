package outcome

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// tapPlace matches where Perl and bats say that a test failed.
var tapPlace = lazyre.New(`(?:^\s*at|in test file) (\S+?),? line (\d+)`)

// shellError matches an error of bash, and captures the script that it is about.
var shellError = lazyre.New(`^ (\S.*?): line \d+: .*`)

// tap reads the Test Anything Protocol: `node --test` on a pipe, tape, bats, Perl.
type tap struct {
	*tally
	open    bool
	groups  groups
	heading []byte // tape names a test in a comment, and reports each assertion
	planned int
	seen    int

	// test is the latest test. It becomes a case when the lines below its result have been read.
	test *draft
	// failure is set when that test failed.
	failure *failure
	// byHeading says that the test is named by the heading, so that further results belong to it too.
	byHeading bool
	// text reads the lines below a failing result.
	text jsFailure
	// ownsComments says that the comments that follow explain the failure. In tape's and Node's output they do not.
	ownsComments bool
	// passed says that the last result counted as a passing test.
	passed bool
	// thrown is the error that was printed since the last result or heading.
	thrown uncaught

	yaml       bool
	yamlIndent int
	yamlLines  int
	// avaKey is the latest key, in a block that AVA wrote.
	avaKey string
	inText bool // within a block that holds the message or the stack
}

func (p *tap) read(line []byte, at int64) claim {
	if !p.open && !p.opens(line) {
		return idle
	}
	text, indent := unindent(line)
	switch {
	case p.yaml:
		p.cover()
		p.details(line)
	case string(text) == "---" && indent > 0:
		p.cover()
		p.yaml = true
		p.ownsComments = false
		p.yamlIndent = indent
		p.inText = false
		p.yamlLines = 0
		p.avaKey = ""
	case starts(text, "ok "), starts(text, "not ok "), string(text) == "ok", string(text) == "not ok":
		p.thrown = uncaught{}
		p.result(text, indent, at)
	case starts(text, "# Subtest: "):
		p.finishTest()
		p.groups.enter(tapUnescape(text[len("# Subtest: "):]), indent)
		p.heading = nil
	case starts(line, "1.."):
		p.planned, _, _ = number(line[3:])
		if p.seen > 0 || p.planned == 0 {
			p.end()
			return idle
		}
	case starts(line, "# ") && !starts(line, "#  ") && p.planned == 0 && !p.ownsComments:
		p.thrown = uncaught{}
		p.heading = append(p.heading[:0], line[2:]...)
		p.byHeading = false
	case starts(text, "#"):
		p.comment(text[1:])
	case p.planIsDone() && len(text) > 0:
		p.end()
		return idle
	case len(p.heading) > 0:
		p.thrown.read(line, at)
	}
	if p.planIsDone() {
		return listening // only the last result's details may follow
	}
	return holding
}

func (p *tap) planIsDone() bool { return p.planned > 0 && p.seen >= p.planned }

func (p *tap) opens(line []byte) bool {
	plan, isPlan := after(line, "1..")
	_, rest, counted := number(plan)
	p.open = starts(line, "TAP version ") || isPlan && counted && (len(rest) == 0 || starts(rest, " #")) ||
		starts(line, "ok 1 - ") || starts(line, "not ok 1 - ")
	if p.open {
		p.found("tap")
	}
	return p.open
}

var tapEscapes = strings.NewReplacer(`\#`, "#", `\\`, `\`)

func tapUnescape(title []byte) []byte {
	if bytes.IndexByte(title, '\\') < 0 {
		return title
	}
	return []byte(tapEscapes.Replace(string(title)))
}

// tapResult is a line such as "not ok 3 - title # TODO reason".
type tapResult struct {
	status testcase.Status
	number int
	title  []byte
	dashed bool
	reason []byte // why it was skipped
}

func parseTAPResult(text []byte) tapResult {
	r := tapResult{status: testcase.Passed}
	text, failed := after(text, "not ")
	if failed {
		r.status = testcase.Failed
	}
	r.number, text, _ = number(bytes.TrimLeft(text[len("ok"):], " "))
	text, directive, _ := bytes.Cut(text, []byte(" # "))
	word, reason, _ := bytes.Cut(directive, []byte(" "))
	if upper := strings.ToUpper(string(word)); strings.HasPrefix(upper, "SKIP") || upper == "TODO" {
		r.status = testcase.Skipped
		r.reason = reason
	}
	text, r.dashed = after(text, " - ")
	r.title = tapUnescape(bytes.TrimSpace(text))
	return r
}

func (p *tap) result(text []byte, indent int, at int64) {
	r := parseTAPResult(text)
	byHeading := !r.dashed && len(p.heading) > 0
	if byHeading {
		r.title = p.heading
	} else if len(r.title) == 0 {
		r.title = []byte("test " + strconv.Itoa(r.number))
	}
	if indent == 0 {
		p.seen++
	}
	if !byHeading || !p.byHeading {
		p.finishTest()
	}
	p.byHeading = byHeading
	p.text = jsFailure{}
	p.passed = false
	p.ownsComments = r.dashed && r.status == testcase.Failed
	if isFileResult(p.groups, r.title, indent) {
		p.groups = nil
		if r.status == testcase.Failed {
			noteLoadError(p.tally, r.title, at)
		}
		return
	}
	if r.status == testcase.Failed && !r.dashed && ecosystem.IsLoadFailure(string(r.title)) {
		p.buildError.note("a test file could not be loaded or set up: " + clip(r.title))
		return
	}
	if r.status == testcase.Failed && r.dashed && p.readAVAEvent(r.title) {
		return
	}
	c, isTest := nodeResult(p.tally, &p.groups, r.title, indent, r.status)
	if !isTest {
		return
	}
	if c.Status == testcase.Failed {
		p.failTest(c, r.title, at)
	} else {
		c.Message = clip(r.reason)
		p.countTest(c)
	}
	p.cover()
}

func (p *tap) countTest(c testcase.Case) {
	p.count(c)
	p.passed = c.Status == testcase.Passed
	switch {
	case p.test == nil:
		p.test = &draft{Case: c}
	case p.test.Status == testcase.Skipped: // only an earlier assertion was
		p.test.Status = c.Status
		p.test.Message = c.Message
	}
}

func (p *tap) failTest(c testcase.Case, title []byte, at int64) {
	if p.failure == nil {
		if p.test != nil {
			c.Output = p.test.Output // its earlier assertions
		}
		p.failure = newFailure(c, at)
		p.failure.Func = clip(title)
		p.countFailure(p.failure)
		p.test = &p.failure.test
	}
	p.text = jsFailure{failure: p.failure}
}

// cover adds the current line to the latest test's output.
func (p *tap) cover() {
	if p.test != nil && p.wantsCases() {
		p.test.cover(p.log.line)
	}
}

func (p *tap) finishTest() {
	switch {
	case p.failure != nil:
		p.emitFailure(p.failure)
	case p.test != nil:
		p.emit(p.test.finished())
	}
	p.test = nil
	p.failure = nil
	p.text = jsFailure{}
	p.byHeading = false
}

func (p *tap) comment(text []byte) {
	if p.text.failure == nil {
		return
	}
	p.cover()
	p.text.readFromLog(text, p.log)
	if raised := shellError().FindStringSubmatch(clip(text)); raised != nil && ecosystem.SaysMissingName(raised[1], raised[0]) {
		p.text.missingName = true
	}
	if p.test.Line > 0 {
		return
	}
	if place := tapPlace().FindStringSubmatch(clip(text)); place != nil {
		p.test.File = place[1]
		p.test.Line = lineNumber(place[2])
	}
}

// details reads a line of the YAML block under a result.
func (p *tap) details(line []byte) {
	text, indent := unindent(line)
	if string(text) == "..." && indent == p.yamlIndent {
		p.yaml = false
		return
	}
	p.yamlLines++
	opensAsAVA := p.yamlLines == 1 && indent > p.yamlIndent && starts(text, "name: ")
	if opensAsAVA || p.avaKey != "" {
		p.readAVABlock(line)
		return
	}
	isTape := len(p.heading) > 0
	keyIndent := p.yamlIndent
	if isTape {
		keyIndent += 2
	}
	isKey := indent == p.yamlIndent || indent == keyIndent
	if !isKey {
		if p.inText {
			p.text.read(line[min(indent, keyIndent+2):])
		}
		return
	}
	key, value, _ := bytes.Cut(text, []byte(": "))
	value = bytes.Trim(value, " ")
	if len(value) > 1 && (value[0] == '\'' || value[0] == '"') {
		value = value[1 : len(value)-1]
	}
	isMessage := string(key) == "error" || string(key) == "message"
	p.inText = isMessage || string(key) == "stack" || isTape && starts(value, "|")
	switch {
	case string(key) == "type" && string(value) == "suite" && p.passed:
		p.live.Passed-- // a group without tests
		p.test = nil
		p.failure = nil
	case string(key) == "signal" && starts(value, "SIG"):
		p.crash.note("A test file died of " + clip(value))
	case string(key) == "duration_ms" && p.test != nil && p.wantsCases():
		p.test.Duration = parseDuration(value, time.Millisecond)
	case p.text.failure == nil:
	case string(key) == "location", string(key) == "at":
		if frame := jsFrame().FindStringSubmatch(string(value)); frame != nil {
			p.text.File = frame[1]
			p.text.test.Line = lineNumber(frame[2])
		}
	case isMessage && !starts(value, "|"):
		p.text.read(value)
	case isTape && (string(key) == "expected" || string(key) == "actual"):
		p.text.note(bytes.TrimSuffix(text, []byte(" |-")))
	}
}

func (p *tap) end() {
	if !p.open {
		return
	}
	if p.thrown.endedNode && p.planned == 0 {
		p.failByException()
	}
	p.finishTest()
	if p.seen > 0 && p.seen < p.planned {
		p.crash.note() // it died before the end of its plan
	}
	p.settle(p.live, p.live.Passed)
	*p = tap{tally: p.tally}
}
