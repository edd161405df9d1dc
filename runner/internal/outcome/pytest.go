package outcome

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	pytestTotals   = lazyre.New(`^(?:\d+ [a-z]+(?: [a-z]+)?(?:, \d+ [a-z]+(?: [a-z]+)?)*|no tests ran) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?$`)
	pytestWords    = lazyre.New(`\b(?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|no tests ran)\b`)
	pytestLocation = lazyre.New(`^(\S+\.py):\d+:`)
)

// pytest reads pytest at any verbosity.
type pytest struct {
	*tally
	open       bool
	section    string // the title of the "=== … ===" part being read
	blocks     []*pytestBlock
	block      *pytestBlock
	waiting    []byte // a test whose verdict its own output pushed to a later line
	waitingAt  int64
	named      int // passes named as they ran
	summarised int // passes named in the short summary
}

// pytestBlock is one traceback, under a "___ title ___" line.
type pytestBlock struct {
	failure
	raisedIn, exception string
	inError, captured   bool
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
	case p.section == "short test summary info":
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
	if p.open || slices.Contains([]string{"test session starts", "short test summary info"}, string(title)) {
		p.found("pytest")
		p.open = true
	}
	if p.open || string(title) == "FAILURES" || string(title) == "ERRORS" {
		p.open, p.section, p.block = true, clip(title), nil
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
		p.hollow.note("A test could not be set up:", clip(line))
	}
	*p = pytest{tally: p.tally}
	return true
}

// progress reads the lines printed while tests run.
func (p *pytest) progress(line []byte, at int64) {
	if !p.open {
		return
	}
	if i := bytes.Index(line, []byte("Fatal Python error: ")); i >= 0 {
		if p.verbose(line[:i], at); len(p.waiting) > 0 {
			p.failTest(p.waiting, p.waitingAt).note(clip(line[i:]))
		}
		p.crash.note(clip(line))
		return
	}
	counted := ends(line, "%]")
	if counted {
		line = bytes.TrimRight(line[:max(bytes.LastIndexByte(line, '['), 0)], " ")
	}
	if !p.verbose(line, at) && counted {
		marks := line[bytes.LastIndexByte(line, ' ')+1:]
		p.live.add(Counts{bytes.Count(marks, []byte(".")), bytes.Count(marks, []byte("F")), bytes.Count(marks, []byte("s"))})
	}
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
		p.waiting, p.waitingAt = append(p.waiting[:0], id...), at
		if _, verdict, inherited := bytes.Cut(rest, []byte(".py ")); inherited && starts(rest, "<- ") {
			rest = verdict
		}
		line = rest
	}
	if len(p.waiting) > 0 && p.verdict(p.waiting, until(line, " "), p.waitingAt) {
		p.waiting = p.waiting[:0]
		return true
	}
	return false
}

func (p *pytest) verdict(id, verdict []byte, at int64) bool {
	switch string(verdict) {
	case "PASSED":
		p.named++
		p.pass(id)
	case "FAILED":
		p.failTest(id, at)
	case "SKIPPED", "XFAIL":
		p.skip(id)
	case "ERROR", "XPASS", "RERUN":
	default:
		return false
	}
	return true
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
	f := p.fail(clip(id), at)
	plain := until(id, "[")
	f.File, f.Func = clip(until(plain, "::")), clip(plain[bytes.LastIndexByte(plain, ':')+1:])
	return f
}

func (p *pytest) summary(line []byte, at int64) {
	if id, ok := after(line, "PASSED "); ok {
		p.summarised++
		p.list(id)
		p.live.Passed = max(p.live.Passed, p.summarised)
		return
	}
	if starts(line, "SUBFAIL") { // "SUBFAILED(n=2) id - message"
		if i := bytes.Index(line, []byte("::")); i > 0 {
			line = append([]byte("FAILED "), line[bytes.LastIndexByte(line[:i], ' ')+1:]...)
		}
	}
	if rest, ok := after(line, "FAILED "); ok {
		id, message := cutNodeID(rest, " - ")
		counted := p.live.Failed
		f := p.failTest(id, at)
		p.live.Failed = max(counted, min(p.live.Failed, len(p.failures))) // its progress mark may have counted it
		f.Message = cmp.Or(f.Message, clip(message))
	}
}

func (p *pytest) traceback(line []byte, at int64) {
	b := p.block
	switch {
	case starts(line, "_") && ends(line, "_") && has(line, "_ ") && len(bytes.Trim(line, "_ ")) > 0:
		title := bytes.TrimSpace(bytes.Trim(line, "_"))
		p.block = &pytestBlock{failure: failure{Failure: Failure{Name: clip(title), Offset: at}}}
		if len(p.blocks) < maxFailures {
			p.blocks = append(p.blocks, p.block)
		}
	case b == nil || b.captured:
	case starts(line, "---") && has(line, " Captured "):
		b.captured = true
	case starts(line, "E "):
		if !b.inError { // of chained exceptions, the last one is the failure
			b.detail, b.Message, b.exception = nil, "", clip(bytes.TrimSpace(line[1:]))
		}
		b.inError = true
		b.note(clip(line[1:]))
	default:
		b.inError = false
		if has(line, ".py:") {
			if m := pytestLocation().FindSubmatch(line); m != nil {
				b.raisedIn = string(m[1])
			}
		}
	}
}

// attachBlocks gives each failing test its traceback, and judges the errors
// that happened outside any test.
func (p *pytest) attachBlocks() {
	for _, b := range p.blocks {
		if strings.HasPrefix(b.Name, "ERROR collecting") || strings.HasPrefix(b.Name, "ERROR at ") && pythonMissingName(b.exception, false) {
			p.buildError.note(b.excerpt())
		} else if strings.HasPrefix(b.Name, "ERROR at ") {
			p.hollow.note(b.excerpt())
		}
	}
	for _, f := range p.failures {
		_, title, isTest := strings.Cut(f.Name, "::")
		plain, params, _ := strings.Cut(title, "[")
		if title = strings.ReplaceAll(plain, "::", "."); params != "" {
			title += "[" + params
		}
		i := slices.IndexFunc(p.blocks, func(b *pytestBlock) bool { return b.Name == title })
		switch {
		case !isTest || f.detail != nil:
		case i < 0:
			f.missingName = pythonMissingName(f.Message, false)
			f.note(f.Message)
		default:
			b := p.blocks[i]
			f.Offset, f.detail, f.Message = b.Offset, b.detail, cmp.Or(b.Message, f.Message)
			f.missingName = pythonMissingName(b.exception, path.Base(b.raisedIn) == path.Base(f.File))
			p.blocks = slices.Delete(p.blocks, i, i+1)
		}
	}
}

// end covers -qq, which prints no totals.
func (p *pytest) end() {
	if p.open && p.runner == "pytest" {
		p.attachBlocks()
		p.settle(p.live, max(p.named, p.summarised))
	}
}
