package outcome

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

var rustPanic = lazyre.New(`^\s*thread '.*?'(?: \(\d+\))? panicked at (\S+?):(\d+):\d+:?`)

// cargo reads `cargo test`: one "running N tests" … "test result:" per test binary.
type cargo struct {
	session
	binary    string // the name of the test binary under way, if the log gives it
	target    string // the source file of the binary under way, if it holds only tests
	open      bool
	reporting bool // past "failures:", where captured output is shown
	// inSuccesses means that --show-output is listing the tests that passed, in the same form as failures.
	inSuccesses bool
	waiting     []byte
	waitingAt   int64
	named       int
	block       *failure
	compiler    int64 // where the first compiler error starts, plus one
	explained   bool  // the binary that just ended said why it failed
}

// rustTestName drops what is not part of a test's identity. A doctest's line
// moves with the fix.
func rustTestName(name []byte) []byte {
	return until(until(name, " - should panic"), " (line ")
}

// rustCase returns the case of a test. Its path is its binary, where that is known, its modules and its function.
func rustCase(binary string, name []byte) testcase.Case {
	var path []string
	if binary != "" {
		path = append(path, binary)
	}
	if has(name, " ") { // a doctest
		return newCase(name, append(path, string(name)))
	}
	return newCase(name, append(path, strings.Split(string(name), "::")...))
}

func (c *cargo) caseOf(name []byte) testcase.Case {
	test := rustCase(c.binary, name)
	test.File = c.target
	return test
}

func (c *cargo) read(line []byte, at int64) claim {
	switch {
	case starts(line, "running ") && !c.open && (ends(line, " tests") || ends(line, " test")):
		if _, rest, ok := number(line[len("running "):]); ok && starts(rest, " test") {
			c.found("cargo test")
			c.open = true
			c.explained = false
		}
	case c.open && starts(line, "test result: "):
		c.settle(Counts{countOf(line, "passed"), countOf(line, "failed"), countOf(line, "ignored")}, c.named)
		c.close()
		*c = cargo{session: c.session, explained: has(line, "FAILED")}
	case c.reporting:
		c.captured(line, at)
	case c.open:
		c.progress(line, at)
	default:
		c.between(line, at)
	}
	if c.open {
		return holding
	}
	return idle
}

// between reads cargo's own lines, outside any test binary.
func (c *cargo) between(line []byte, at int64) {
	switch {
	case starts(line, "     Running "):
		c.target = ""
		if file := until(line[len("     Running "):], " "); ends(file, ".rs") {
			c.target = clip(file)
		}
		// The line ends in "(target/debug/deps/NAME-HASH)".
		c.binary = clip(until(line[bytes.LastIndexByte(line, '/')+1:], "-"))
	case starts(line, "   Doc-tests "):
		c.target = ""
		c.binary = strings.ReplaceAll(clip(line[len("   Doc-tests "):]), "-", "_")
	case starts(line, "error: could not compile "), starts(line, "error: failed to run custom build command"):
		from := at
		if c.compiler > 0 {
			from = c.compiler - 1
		}
		c.buildError.note(c.log.lines(from, at+int64(len(line)))...)
	case starts(line, "error: test failed, to rerun pass") && !c.explained:
		c.found("cargo test")
		c.settled.Failed++ // a test target with a harness of its own
	case starts(line, "error") && c.compiler == 0:
		c.compiler = at + 1
	}
}

func (c *cargo) progress(line []byte, at int64) {
	if rest, ok := after(line, "test "); ok {
		if name, verdict, ok := bytes.Cut(rest, []byte(" ... ")); ok {
			c.waitFor(rustTestName(name), at)
			line = verdict
		}
	}
	switch {
	case string(line) == "failures:", string(line) == "successes:":
		c.reporting = true
		c.inSuccesses = string(line) == "successes:"
		c.explaining = true
	case ends(line, " --- FAILED"):
		c.failTest(rustTestName(line[:len(line)-len(" --- FAILED")]), at)
	case starts(line, "thread '") && ends(line, "has overflowed its stack"):
		c.waitFor(until(line[len("thread '"):], "'"), at)
		c.crash.note(clip(line))
	case has(line, "error: test failed, to rerun pass"):
		c.died()
	case len(c.waiting) > 0:
		c.verdict(line, at)
	}
}

func (c *cargo) waitFor(name []byte, at int64) {
	c.waiting = append(c.waiting[:0], name...)
	c.waitingAt = at
}

// waitingCase is the case of the test whose verdict is on the current line.
func (c *cargo) waitingCase() testcase.Case {
	test := c.caseOf(c.waiting)
	test.Output = []testcase.Span{{Start: c.waitingAt, End: c.log.line.End}}
	return test
}

func (c *cargo) verdict(line []byte, at int64) {
	switch {
	case string(line) == "ok", starts(line, "ok <"):
		c.named++
		c.record(c.waitingCase(), testcase.Passed)
	case string(line) == "FAILED", starts(line, "FAILED <"):
		f := c.failTest(c.waiting, c.waitingAt)
		if output := c.log.lines(c.waitingAt, at); len(output) > 1 { // with --nocapture, it came in between
			for _, text := range output[1:] {
				noteRust(f, []byte(text))
			}
		}
	case string(line) == "ignored", starts(line, "ignored, "):
		test := c.waitingCase()
		_, reason, _ := bytes.Cut(line, []byte(", "))
		test.Message = clip(reason)
		c.record(test, testcase.Skipped)
	default:
		return
	}
	c.waiting = c.waiting[:0]
}

// died handles a test binary that ended without its totals.
func (c *cargo) died() {
	if len(c.waiting) > 0 {
		c.failTest(c.waiting, c.waitingAt)
	}
	c.crash.note()
	c.settle(c.live, c.named)
	c.close()
	*c = cargo{session: c.session, explained: true}
}

func (c *cargo) failTest(name []byte, at int64) *failure {
	f := c.fail(c.caseOf(name), at)
	f.Func = rustFunc(f.Name)
	f.File = cmp.Or(f.File, c.target)
	f.test.cover(testcase.Span{Start: at, End: c.log.line.End})
	return f
}

func rustFunc(name string) string {
	if strings.Contains(name, " ") {
		return "" // a doctest
	}
	return name[strings.LastIndexByte(name, ':')+1:]
}

func (c *cargo) captured(line []byte, at int64) {
	switch {
	case starts(line, "---- ") && ends(line, " stdout ----") && len(line) > len("----  stdout ----"):
		c.block = nil
		name := rustTestName(line[len("---- ") : len(line)-len(" stdout ----")])
		if f := c.find(c.caseOf(name)); f != nil && f.detail == nil {
			c.block = f
			f.Offset = at
			f.test.cover(c.log.line)
		}
	case string(line) == "failures:":
		c.block = nil
		c.inSuccesses = false
	case c.inSuccesses:
	case c.block != nil:
		c.block.test.cover(c.log.line)
		noteRust(c.block, line)
	case starts(line, "    ") && c.live.Failed == 0: // older terse output names failures only here
		c.failTest(rustTestName(line[4:]), at)
		c.live.Failed = 0
	}
}

// noteRust adds a line of a Rust test's output, of which the panic matters most.
func noteRust(f *failure, raw []byte) {
	line := clip(raw)
	place := rustPanic().FindStringSubmatch(line)
	switch {
	case place != nil:
		f.forgetText()
		f.panickedIn = place[1]
		f.panicLine = lineNumber(place[2])
	case strings.Contains(line, "Couldn't compile the test."):
		f.missingName = true
	case !strings.Contains(line, "RUST_BACKTRACE="):
		if f.Message == "" && f.Func != "" && strings.HasPrefix(strings.TrimSpace(line), "assertion") {
			f.File = cmp.Or(f.File, f.panickedIn)
		}
		f.note(raw)
	}
	if f.File != "" && strings.HasSuffix(f.panickedIn, f.File) {
		f.test.Line = f.panicLine
	}
}

func (c *cargo) end() {
	if c.open && len(c.waiting) > 0 {
		c.unfinished = newFailure(c.waitingCase(), c.waitingAt)
		c.unfinished.Func = rustFunc(c.unfinished.Name)
	}
	c.close()
}
