package outcome

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var rustPanic = lazyre.New(`^\s*thread '.*?'(?: \(\d+\))? panicked at (\S+?):\d+:\d+:?`)

// cargo reads `cargo test`: one "running N tests" … "test result:" per test binary.
type cargo struct {
	*tally
	log       *window
	target    string // the source file of the binary under way, if it holds only tests
	open      bool
	reporting bool // past "failures:", where captured output is shown
	waiting   []byte
	waitingAt int64
	named     int
	block     *failure
	compiler  int64 // where the first compiler error starts, plus one
	explained bool  // the binary that just ended said why it failed
}

// rustTestName drops what is not part of a test's identity. A doctest's line
// moves with the fix.
func rustTestName(name []byte) []byte {
	return until(until(name, " - should panic"), " (line ")
}

func (c *cargo) read(line []byte, at int64) claim {
	switch {
	case starts(line, "running ") && !c.open && (ends(line, " tests") || ends(line, " test")):
		if _, rest, ok := number(line[len("running "):]); ok && starts(rest, " test") {
			c.found("cargo test")
			c.open, c.explained = true, false
		}
	case c.open && starts(line, "test result: "):
		c.block = nil
		c.settle(Counts{countOf(line, "passed"), countOf(line, "failed"), countOf(line, "ignored")}, c.named)
		*c = cargo{tally: c.tally, log: c.log, explained: has(line, "FAILED")}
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
			c.waiting, c.waitingAt, line = append(c.waiting[:0], rustTestName(name)...), at, verdict
		}
	}
	switch {
	case string(line) == "failures:", string(line) == "successes:":
		c.reporting = true
	case ends(line, " --- FAILED"):
		c.failTest(rustTestName(line[:len(line)-len(" --- FAILED")]), at)
	case starts(line, "thread '") && ends(line, "has overflowed its stack"):
		c.waiting, c.waitingAt = append(c.waiting[:0], until(line[len("thread '"):], "'")...), at
		c.crash.note(clip(line))
	case has(line, "error: test failed, to rerun pass"):
		c.died()
	case len(c.waiting) > 0:
		c.verdict(line, at)
	}
}

func (c *cargo) verdict(line []byte, at int64) {
	switch {
	case string(line) == "ok", starts(line, "ok <"):
		c.named++
		c.pass(c.waiting)
	case string(line) == "FAILED", starts(line, "FAILED <"):
		f := c.failTest(c.waiting, c.waitingAt)
		if output := c.log.lines(c.waitingAt, at); len(output) > 1 { // with --nocapture, it came in between
			for _, text := range output[1:] {
				noteRust(f, text)
			}
		}
	case string(line) == "ignored", starts(line, "ignored, "):
		c.skip(c.waiting)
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
	*c = cargo{tally: c.tally, log: c.log, explained: true}
}

func (c *cargo) failTest(name []byte, at int64) *failure {
	f := c.fail(clip(name), at)
	f.Func, f.File = rustFunc(f.Name), cmp.Or(f.File, c.target)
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
		for _, f := range c.failures {
			if f.Name == string(name) && f.detail == nil {
				c.block, f.Offset = f, at
			}
		}
	case string(line) == "failures:":
		c.block = nil
	case c.block != nil:
		noteRust(c.block, clip(line))
	case starts(line, "    ") && c.live.Failed == 0: // older terse output names failures only here
		c.failTest(rustTestName(line[4:]), at)
		c.live.Failed = 0
	}
}

// noteRust adds a line of a Rust test's output, of which the panic matters most.
func noteRust(f *failure, line string) {
	switch m := rustPanic().FindStringSubmatch(line); {
	case m != nil:
		f.detail, f.Message, f.panickedIn = nil, "", m[1]
	case strings.Contains(line, "Couldn't compile the test."):
		f.missingName = true
	case !strings.Contains(line, "RUST_BACKTRACE="):
		if f.Message == "" && f.Func != "" && strings.HasPrefix(strings.TrimSpace(line), "assertion") {
			f.File = cmp.Or(f.File, f.panickedIn)
		}
		f.note(line)
	}
}

func (c *cargo) end() {
	if c.open && len(c.waiting) > 0 {
		c.unfinished = &failure{Failure: Failure{Name: clip(c.waiting), Func: rustFunc(clip(c.waiting)), Offset: c.waitingAt}}
	}
}
