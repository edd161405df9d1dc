package outcome

import (
	"bytes"
	"strconv"
	"strings"
)

// tap reads the Test Anything Protocol: `node --test` on a pipe, tape, bats, Perl.
type tap struct {
	*tally
	log     *window
	open    bool
	groups  groups
	heading []byte // tape names a test in a comment, and reports each assertion
	planned int
	seen    int

	yaml       bool
	yamlIndent int
	inText     bool // within a block that holds the message or the stack
	failure    jsFailure
	passed     bool // the last result counted as a passing test
}

func (p *tap) read(line []byte, at int64) claim {
	if !p.open && !p.opens(line) {
		return idle
	}
	text, indent := unindent(line)
	switch {
	case p.yaml:
		p.details(text, indent)
	case string(text) == "---" && indent > 0:
		p.yaml, p.yamlIndent, p.inText = true, indent, false
	case starts(text, "ok "), starts(text, "not ok "), string(text) == "ok", string(text) == "not ok":
		p.result(text, indent, at)
	case starts(text, "# Subtest: "):
		p.groups.enter(tapUnescape(text[len("# Subtest: "):]), indent)
		p.failure, p.heading = jsFailure{}, nil
	case starts(line, "1.."):
		p.planned, _, _ = number(line[3:])
		if p.seen > 0 || p.planned == 0 {
			p.end()
			return idle
		}
	case starts(line, "# ") && !starts(line, "#  ") && p.planned == 0:
		p.heading = append(p.heading[:0], line[2:]...)
	case starts(text, "#"):
		p.failure.line(clip(text[1:]))
	case p.planned > 0 && p.seen >= p.planned && len(text) > 0:
		p.end()
		return idle
	}
	if p.planned > 0 && p.seen >= p.planned {
		return listening // only the last result's details may follow
	}
	return holding
}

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

func tapUnescape(title []byte) []byte {
	if bytes.IndexByte(title, '\\') < 0 {
		return title
	}
	return []byte(strings.NewReplacer(`\#`, "#", `\\`, `\`).Replace(string(title)))
}

func (p *tap) result(text []byte, indent int, at int64) {
	verdict := Passed
	if rest, failed := after(text, "not "); failed {
		verdict, text = Failed, rest
	}
	n, title, _ := number(bytes.TrimLeft(text[len("ok"):], " "))
	title, directive, _ := bytes.Cut(title, []byte(" # "))
	if word := strings.ToUpper(string(until(directive, " "))); strings.HasPrefix(word, "SKIP") || word == "TODO" {
		verdict = NoTests
	}
	title, dashed := after(title, " - ")
	title = tapUnescape(bytes.TrimSpace(title))
	if !dashed && len(p.heading) > 0 {
		title = p.heading
	} else if len(title) == 0 {
		title = []byte("test " + strconv.Itoa(n))
	}
	if indent == 0 {
		p.seen++
	}
	p.failure, p.passed = jsFailure{}, false
	if isFileResult(p.groups, title, indent) {
		if p.groups = nil; verdict == Failed {
			noteLoadError(p.tally, p.log, title, at)
		}
		return
	}
	before := p.live.Passed
	p.failure.failure = nodeResult(p.tally, &p.groups, title, indent, verdict, at)
	p.passed = p.live.Passed > before
}

// details reads the YAML block under a result.
func (p *tap) details(text []byte, indent int) {
	if string(text) == "..." && indent == p.yamlIndent {
		p.yaml = false
		return
	}
	key, value, _ := bytes.Cut(text, []byte(": "))
	value = bytes.Trim(value, " ")
	if len(value) > 1 && (value[0] == '\'' || value[0] == '"') {
		value = value[1 : len(value)-1]
	}
	isKey := indent == p.yamlIndent || indent == p.yamlIndent+2 && len(p.heading) > 0
	switch {
	case !isKey:
		if p.inText {
			p.failure.line(clip(text))
		}
		return
	case string(key) == "type" && string(value) == "suite" && p.passed:
		p.live.Passed-- // a group without tests
	case string(key) == "signal" && starts(value, "SIG"):
		p.crash.note("A test file died of " + clip(value))
	case p.failure.failure == nil:
	case string(key) == "location", string(key) == "at":
		if m := jsFrame().FindSubmatch(value); m != nil {
			p.failure.File = string(m[1])
		}
	case string(key) == "error" && !starts(value, "|"):
		p.failure.line(clip(value))
	case len(p.heading) > 0 && (string(key) == "expected" || string(key) == "actual"):
		p.failure.note(strings.TrimSuffix(clip(text), " |-"))
	}
	p.inText = string(key) == "error" || string(key) == "stack" || len(p.heading) > 0 && starts(value, "|")
}

func (p *tap) end() {
	if !p.open {
		return
	}
	if p.seen > 0 && p.seen < p.planned {
		p.crash.note() // it died before the end of its plan
	}
	p.settle(p.live, p.live.Passed)
	*p = tap{tally: p.tally, log: p.log}
}
