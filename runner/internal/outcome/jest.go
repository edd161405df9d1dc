package outcome

import (
	"bytes"
	"strings"
)

// jest reads Jest's default reporter. It names passing tests only with
// --verbose, or when it runs a single file.
type jest struct {
	*tally
	open    bool
	file    string
	listing bool // within the tree of tests under a file's name
	groups  groups
	named   int
	failure jsFailure
	broken  *failure // the text under "Test suite failed to run"
}

func (j *jest) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	switch {
	case indent <= 1 && (starts(text, "PASS ") || starts(text, "FAIL ")):
		j.header(text[len("PASS "):])
	case starts(line, "No tests found, exiting with code"):
		j.found("jest")
	case starts(line, "Test Suites: "):
		j.closeBlock()
		j.found("jest")
		j.open = true
	case !j.open:
	case starts(line, "Tests: "):
		j.settle(Counts{countOf(line, "passed"), countOf(line, "failed"), countOf(line, "skipped", "todo")}, j.named)
	case starts(line, "Snapshots: "):
		noteWrittenSnapshots(j.tally, line)
		*j = jest{tally: j.tally}
	case indent == 2 && starts(text, "● "):
		j.block(text[len("● "):], at)
	case j.listing && indent >= 2:
		j.entry(text, indent, at)
	default:
		j.listing = false
		j.failure.line(clip(text))
	}
	if j.open {
		return holding
	}
	return idle
}

// noteWrittenSnapshots discounts a run that wrote the snapshots it compares with.
func noteWrittenSnapshots(t *tally, totals []byte) {
	if countOf(totals, "written", "updated") > 0 {
		t.hollow.note("The run wrote its own snapshots, so it compared nothing with them.", clip(totals))
	}
}

// header reads "PASS [project] path [(5.1 s)]".
func (j *jest) header(text []byte) {
	text = bytes.TrimSpace(until(text, " ("))
	if file := text[bytes.LastIndexByte(text, ' ')+1:]; jsFile().Match(file) {
		j.closeBlock()
		j.found("jest")
		j.open, j.listing, j.file = true, true, strings.TrimPrefix(clip(file), "./")
		j.groups = groups{{title: j.file, indent: -1}}
	}
}

func (j *jest) entry(text []byte, indent int, at int64) {
	symbol, title, _ := bytes.Cut(text, []byte(" "))
	j.groups.leave(indent)
	switch string(symbol) {
	case "✓", "√":
		j.named++
		j.pass(j.groups.name(withoutDuration(title)))
	case "✕", "×":
		j.fail(clip(j.groups.name(withoutDuration(title))), at)
	case "○", "✎":
		_, title, _ = bytes.Cut(title, []byte(" ")) // "skipped" or "todo"
		j.skip(j.groups.name(title))
	default:
		j.groups.enter(text, indent)
	}
}

func (j *jest) block(title []byte, at int64) {
	j.closeBlock()
	j.listing = false
	switch string(title) {
	case "Console":
	case "Test suite failed to run":
		j.broken = &failure{Failure: Failure{Name: j.file}}
		j.failure.failure = j.broken
	default:
		titles := strings.Split(clip(title), " › ")
		if f := j.fail(j.file+groupSeparator+strings.Join(titles, groupSeparator), at); f.detail == nil {
			f.File, f.Func, f.Offset = j.file, titles[len(titles)-1], at
			j.failure.failure = f
		}
	}
}

func (j *jest) closeBlock() {
	noteBrokenFile(j.tally, j.broken)
	j.failure, j.broken = jsFailure{}, nil
}

// noteBrokenFile judges a test file that Jest or Vitest could not run.
func noteBrokenFile(t *tally, f *failure) {
	switch {
	case f == nil:
	case strings.Contains(f.Message, "must contain at least one test"), strings.Contains(f.Message, "No test suite found"), strings.Contains(f.Message, "No test found"):
		t.hollow.note(f.excerpt())
	default:
		t.buildError.note(f.excerpt())
	}
}

func (j *jest) end() { j.closeBlock() }
