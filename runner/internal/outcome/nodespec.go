package outcome

import "bytes"

// nodeSpec reads the spec reporter of `node --test`: the default on a
// terminal, and everywhere since Node 23.
type nodeSpec struct {
	*tally
	log     *window
	groups  groups
	recap   bool   // past "failing tests:", where each failure comes again with its text
	file    string // of the next failure in the recap
	next    int    // the first failure that the recap has not reached
	failure jsFailure
}

func (n *nodeSpec) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	switch {
	case starts(line, "ℹ tests "):
		n.found("node --test")
		n.settle(n.live, n.live.Passed)
		n.groups, n.recap = nil, false
	case string(line) == "✖ failing tests:":
		n.recap = true
	case n.recap:
		return n.readRecap(line, at)
	case len(text) > 4 && text[0] >= 0xe2 && text[3] == ' ':
		n.mark(string(text[:3]), text[4:], indent, at)
	}
	if len(n.groups) > 0 || n.recap {
		return listening
	}
	return idle
}

func (n *nodeSpec) mark(symbol string, text []byte, indent int, at int64) {
	end := bytes.LastIndex(text, []byte("ms)"))
	if end < 0 {
		if symbol == "▶" {
			n.groups.enter(text, indent)
		}
		return
	}
	title, directive := withoutDuration(text[:end+3]), text[end+3:]
	var verdict Kind
	switch {
	case len(title) == end+3 || !has(text[len(title):], "."):
		return // Node's durations have decimals; this is another tool's tick
	case symbol == "﹣", symbol == "⚠", starts(directive, " # "):
		verdict = NoTests
	case symbol == "✔", symbol == "▶":
		verdict = Passed
	case symbol == "✖":
		verdict = Failed
	default:
		return
	}
	n.found("node --test")
	if !isFileResult(n.groups, title, indent) {
		nodeResult(n.tally, &n.groups, title, indent, verdict, at)
	} else if verdict == Failed {
		noteLoadError(n.tally, n.log, title, at)
	}
}

func (n *nodeSpec) readRecap(line []byte, at int64) claim {
	switch {
	case starts(line, "test at "):
		n.file, n.failure = clip(until(line[len("test at "):], ":")), jsFailure{}
	case starts(line, "✖ "):
		title := string(withoutDuration(line[len("✖ "):]))
		for i := n.next; i < len(n.failures) && n.failure.failure == nil; i++ {
			if f := n.failures[i]; f.Func == title {
				f.File, f.Offset = n.file, at
				n.failure, n.next = jsFailure{failure: f}, i+1
			}
		}
	case starts(line, "  "):
		n.failure.line(clip(line))
	case len(line) > 0 && !starts(line, "⚠ "):
		n.recap = false
		return idle
	}
	return listening
}

func (n *nodeSpec) end() {}
