package outcome

import (
	"bytes"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// nextest reads `cargo nextest run`. Tests keep the names that `cargo test` gives them.
type nextest struct {
	session
	open  bool
	named int
	block *failure
}

func (n *nextest) read(line []byte, at int64) claim {
	text, _ := unindent(line)
	switch {
	case !n.open:
		n.open = starts(text, "Starting ") && has(text, " across ") && has(text, " binar")
		if !n.open {
			return idle
		}
		n.found("nextest")
	case starts(text, "Summary ["):
		n.settle(Counts{countOf(text, "passed"), countOf(text, "failed", "timed"), countOf(text, "skipped")}, n.named)
		n.end()
		return idle
	case len(line) > 14 && line[12] == ' ' && line[13] == '[' && has(line[14:], "] "):
		n.status(bytes.TrimSpace(line[:12]), line[14:], at)
	case n.block == nil, starts(text, "─"), starts(text, "Cancel"):
	default:
		n.block.test.cover(n.log.line)
		if n.block.panickedIn != "" || has(text, "panicked at") || starts(text, "Error: ") || starts(text, "(test aborted") {
			noteRust(n.block, line)
		}
	}
	return holding
}

// status reads "PASS" and "   0.007s] (1/2) binary test".
func (n *nextest) status(status, rest []byte, at int64) {
	n.block = nil
	seconds, rest, _ := bytes.Cut(rest, []byte("] "))
	fields := bytes.Fields(rest)
	if len(fields) < 2 {
		return
	}
	c := rustCase(nextestBinary(fields[len(fields)-2]), fields[len(fields)-1])
	c.Duration = parseDuration(until(seconds, "s"), time.Second)
	switch {
	case ends(status, "PASS"), ends(status, "LEAK"):
		n.pass(c, starts(status, "TRY"))
	case string(status) == "SKIP":
		n.record(c, testcase.Skipped)
	case ends(status, "FAIL"), has(status, "SIG"), has(status, "ABORT"), ends(status, "TIMEOUT"):
		n.block = n.fail(c, at)
		n.block.Func = rustFunc(c.Name)
		n.block.test.cover(n.log.line)
		if ends(status, "TIMEOUT") {
			n.timeout.note(c.Name + " timed out")
		} else if !ends(status, "FAIL") {
			n.crash.note()
		}
	}
}

// pass records a passing test. A retry that passes takes back the failed tries.
func (n *nextest) pass(c testcase.Case, isRetry bool) {
	n.named++
	if !isRetry {
		n.record(c, testcase.Passed)
		return
	}
	if f := n.find(c); f != nil {
		n.withdraw(f)
		c.Message = f.test.text.String()
		c.Output = addSpan(f.test.Output, n.log.line)
	}
	n.record(c, testcase.PassedOnRetry)
}

// nextestBinary turns "my-crate", "my-crate::cart" or "my-crate::bin/tool" into the name that `cargo test` shows.
func nextestBinary(id []byte) string {
	name := id[bytes.LastIndexAny(id, ":/")+1:]
	return strings.ReplaceAll(clip(name), "-", "_")
}

func (n *nextest) end() {
	n.close()
	*n = nextest{session: n.session}
}
