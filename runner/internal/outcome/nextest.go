package outcome

import (
	"bytes"
	"slices"
)

// nextest reads `cargo nextest run`. Tests keep the names that `cargo test` gives them.
type nextest struct {
	*tally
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
		*n = nextest{tally: n.tally}
		return idle
	case len(line) > 14 && line[12] == ' ' && line[13] == '[' && has(line, "] "):
		n.status(bytes.TrimSpace(line[:12]), line[bytes.Index(line, []byte("] "))+2:], at)
	case n.block != nil && (n.block.panickedIn != "" || has(text, "panicked at") || starts(text, "Error: ") || starts(text, "(test aborted")):
		if !starts(text, "─") && !starts(text, "Cancel") {
			noteRust(n.block, clip(text))
		}
	}
	return holding
}

// status reads "PASS [   0.007s] (1/2) binary test".
func (n *nextest) status(status, rest []byte, at int64) {
	n.block = nil
	fields := bytes.Fields(rest)
	if len(fields) < 2 {
		return
	}
	name := fields[len(fields)-1]
	switch {
	case ends(status, "PASS"), ends(status, "LEAK"):
		// A retry that passes takes back the failed tries.
		n.failures = slices.DeleteFunc(n.failures, func(f *failure) bool { return starts(status, "TRY") && f.Name == string(name) })
		n.named++
		n.pass(name)
	case string(status) == "SKIP":
		n.skip(name)
	case ends(status, "FAIL"), has(status, "SIG"), has(status, "ABORT"), ends(status, "TIMEOUT"):
		n.block = n.fail(clip(name), at)
		n.block.Func = rustFunc(n.block.Name)
		if ends(status, "TIMEOUT") {
			n.timeout.note(n.block.Name + " timed out")
		} else if !ends(status, "FAIL") {
			n.crash.note()
		}
	}
}

func (n *nextest) end() {}
