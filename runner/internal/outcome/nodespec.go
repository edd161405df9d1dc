package outcome

import (
	"bytes"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// nodeSpec reads the spec reporter of `node --test`: the default on a
// terminal, and everywhere since Node 23.
type nodeSpec struct {
	session
	groups  groups
	totaled bool   // past the totals, so that a further result belongs to another session
	recap   bool   // past "failing tests:", where each failure comes again with its text
	place   []byte // "file:line:column" of the next failure in the recap
	next    int    // the first failure that the recap has not reached
	text    jsFailure
}

func (n *nodeSpec) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	switch {
	case starts(line, "ℹ tests "):
		n.found("node --test")
		n.settle(n.live, n.live.Passed)
		n.groups = nil
		n.recap = false
		n.totaled = true
	case string(line) == "✖ failing tests:":
		n.recap = true
	case n.recap:
		n.readRecap(line, at)
	case len(text) > 4 && text[0] >= 0xe2 && text[3] == ' ' && !starts(text, "ℹ"):
		if n.totaled {
			n.end()
		}
		n.mark(string(text[:3]), text[4:], indent, at)
	}
	if len(n.groups) > 0 || n.recap {
		return listening
	}
	return idle
}

// mark reads a line such as "✔ title (1.5ms) # reason".
func (n *nodeSpec) mark(symbol string, text []byte, indent int, at int64) {
	end := bytes.LastIndex(text, []byte("ms)"))
	if end < 0 {
		if symbol == "▶" {
			n.groups.enter(text, indent)
		}
		return
	}
	end += len("ms)")
	title, duration := cutDuration(text[:end])
	reason, hasReason := after(text[end:], " # ")
	var status testcase.Status
	switch {
	case len(title) == end || !has(text[len(title):], "."):
		return // Node's durations have decimals; this is another tool's tick
	case symbol == "﹣", symbol == "⚠", hasReason:
		status = testcase.Skipped
	case symbol == "✔", symbol == "▶":
		status = testcase.Passed
	case symbol == "✖":
		status = testcase.Failed
	default:
		return
	}
	n.found("node --test")
	if isFileResult(n.groups, title, indent) {
		if status == testcase.Failed {
			noteLoadError(n.tally, title, at)
		}
		return
	}
	c, isTest := nodeResult(n.tally, &n.groups, title, indent, status)
	c.Duration = duration
	switch {
	case !isTest:
	case status == testcase.Failed:
		f := newFailure(c, at)
		f.Func = clip(title)
		f.test.cover(n.log.line)
		n.add(f)
		n.countFailure(f)
	default:
		if hasReason {
			c.Message = clip(reason)
		}
		n.record(c, status)
	}
}

func (n *nodeSpec) readRecap(line []byte, at int64) {
	switch {
	case starts(line, "test at "):
		n.place = append(n.place[:0], line[len("test at "):]...)
		n.text = jsFailure{}
	case starts(line, "✖ "):
		title, _ := cutDuration(line[len("✖ "):])
		n.explain(clip(title), at)
	case starts(line, "  "), len(line) == 0:
		n.text.readFromLog(line, n.log)
	case !starts(line, "⚠ "):
		n.end()
	}
}

// explain starts to read the text of the next failure that has this title.
func (n *nodeSpec) explain(title string, at int64) {
	for i := n.next; i < len(n.failed) && n.text.failure == nil; i++ {
		f := n.failed[i]
		if f.Func != title {
			continue
		}
		file, line, _ := bytes.Cut(n.place, []byte(":"))
		f.File = clip(file)
		f.Offset = at
		f.test.Line, _, _ = number(line)
		f.test.cover(n.log.line)
		n.text = jsFailure{failure: f}
		n.next = i + 1
	}
}

func (n *nodeSpec) end() {
	n.close()
	*n = nodeSpec{session: n.session}
}
