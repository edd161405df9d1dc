package outcome

import (
	"bytes"
	"encoding/json"
	"strings"
)

// vitest reads Vitest. It names passing tests only with the verbose or JSON reporter.
type vitest struct {
	*tally
	open    bool
	file    string // whose tests are listed below it
	named   int
	pending []*failure // consecutive FAIL lines share the text that follows
	failure jsFailure
	broken  *failure
}

func (v *vitest) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	switch {
	case !v.open && starts(line, `{"numTotalTestSuites":`):
		v.readJSON(line, at)
	case !v.open:
		if v.open = starts(line, " RUN  v") || starts(line, " DEV  v"); v.open {
			v.found("vitest")
		}
	case starts(line, " FAIL  "):
		v.header(bytes.TrimSpace(line[len(" FAIL  "):]), at)
	case starts(text, "⎯"):
		v.closeBlock()
	case starts(line, "  Snapshots  "):
		noteWrittenSnapshots(v.tally, text)
	case starts(line, "      Tests  "):
		v.closeBlock()
		v.settle(Counts{countOf(text, "passed"), countOf(text, "failed"), countOf(text, "skipped", "todo")}, v.named)
		*v = vitest{tally: v.tally}
	case v.failure.failure != nil:
		v.failure.line(clip(text))
	case indent == 1 || indent == 3:
		v.entry(text, indent, at)
	}
	if v.open {
		return holding
	}
	return idle
}

// withoutProject drops the "|project| " that a workspace puts before a file.
func withoutProject(title []byte) []byte {
	if _, rest, ok := bytes.Cut(title, []byte("| ")); ok && starts(title, "|") {
		return rest
	}
	return title
}

func (v *vitest) entry(text []byte, indent int, at int64) {
	symbol, title, _ := bytes.Cut(text, []byte(" "))
	name := withoutDuration(withoutProject(title))
	switch {
	case indent == 3:
		name = append([]byte(v.file+groupSeparator), name...)
	case !has(name, groupSeparator):
		v.file = clip(bytes.TrimSpace(until(name, " (")))
		return
	}
	switch string(symbol) {
	case "✓":
		v.named++
		v.pass(name)
	case "↓":
		v.skip(name)
	case "×":
		if indent == 1 { // under a file, later versions leave out the groups
			v.fail(clip(name), at)
		}
	}
}

func (v *vitest) header(title []byte, at int64) {
	if v.failure.failure != nil && v.failure.detail != nil {
		v.closeBlock()
	}
	titles := strings.Split(clip(withoutProject(title)), groupSeparator)
	if len(titles) == 1 {
		v.broken = &failure{Failure: Failure{Name: string(until([]byte(titles[0]), " ["))}}
		v.failure = jsFailure{failure: v.broken}
		return
	}
	f := v.fail(strings.Join(titles, groupSeparator), at)
	f.File, f.Func, f.Offset = titles[0], titles[len(titles)-1], at
	if v.failure = (jsFailure{failure: f}); len(v.pending) < maxFailures {
		v.pending = append(v.pending, f)
	}
}

func (v *vitest) closeBlock() {
	for _, f := range v.pending {
		f.Message, f.detail, f.missingName = v.failure.Message, v.failure.detail, v.failure.missingName
	}
	noteBrokenFile(v.tally, v.broken)
	v.failure, v.broken, v.pending = jsFailure{}, nil, nil
}

// readJSON reads --reporter=json. Of a report too long to hold, the totals at its start remain.
func (v *vitest) readJSON(line []byte, at int64) {
	var report struct {
		TestResults []struct {
			Name, Message    string
			AssertionResults []struct {
				AncestorTitles, FailureMessages []string
				Title, Status                   string
			}
		}
	}
	_ = json.Unmarshal(line, &report)
	v.found("vitest")
	for _, file := range report.TestResults {
		if len(file.AssertionResults) == 0 && file.Message != "" {
			broken := &failure{Failure: Failure{Name: file.Name}}
			broken.note(clip([]byte(file.Message)))
			noteBrokenFile(v.tally, broken)
		}
		for _, test := range file.AssertionResults {
			name := strings.Join(append(append([]string{file.Name}, test.AncestorTitles...), test.Title), groupSeparator)
			switch test.Status {
			case "passed":
				v.named++
				v.pass([]byte(name))
			case "failed":
				f := jsFailure{failure: v.fail(name, at)}
				f.File, f.Func = file.Name, test.Title
				for text := range strings.Lines(strings.Join(test.FailureMessages, "\n")) {
					f.line(clip([]byte(text)))
				}
			}
		}
	}
	total := func(key string) int {
		_, value, _ := bytes.Cut(line, []byte(`"`+key+`":`))
		n, _, _ := number(value)
		return n
	}
	v.settle(Counts{total("numPassedTests"), total("numFailedTests"), total("numPendingTests") + total("numTodoTests")}, v.named)
	v.named = 0
}

func (v *vitest) end() { v.closeBlock() }
