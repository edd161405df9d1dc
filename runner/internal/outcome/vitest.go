package outcome

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// vitest reads Vitest. It names passing tests only with the verbose or JSON reporter.
type vitest struct {
	session
	open    bool
	file    string // whose tests are listed below it
	named   int
	sharing []*failure // consecutive FAIL lines share the text that follows, which the last of them reads
	text    jsFailure
	broken  *failure
}

func (v *vitest) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	switch {
	case !v.open && starts(line, `{"numTotalTestSuites":`):
		v.readJSON(line, at)
	case !v.open:
		v.open = starts(line, " RUN  v") || starts(line, " DEV  v")
		if v.open {
			v.found("vitest")
		}
	case starts(line, " FAIL  "):
		v.header(bytes.TrimRight(line[len(" FAIL  "):], " "), at)
	case starts(text, "⎯"):
		v.closeBlock()
	case starts(line, "  Snapshots  "):
		noteWrittenSnapshots(v.tally, text)
	case starts(line, "      Tests  "):
		v.settle(Counts{countOf(text, "passed"), countOf(text, "failed"), countOf(text, "skipped", "todo")}, v.named)
		v.end()
	case v.text.failure != nil:
		v.text.readFromLog(line, v.log)
	case indent == 1 || indent == 3:
		v.entry(text, indent, at)
	}
	if v.open {
		return holding
	}
	return idle
}

// vitestTries matches what follows the duration of a test that ran more than once.
var vitestTries = lazyre.New(`( \(retry x\d+\))?( \(repeat x\d+\))?$`)

// cutTries cuts " (retry x1)" and " (repeat x2)" off the end of a title.
func cutTries(text []byte) (title []byte, wasRetried bool) {
	if !ends(text, ")") {
		return text, false
	}
	match := vitestTries().FindSubmatch(text)
	return text[:len(text)-len(match[0])], len(match[1]) > 0
}

// withoutProject drops the label that a workspace puts before a file: "|project| ", or with colours " project  ".
func withoutProject(title []byte) []byte {
	if _, rest, ok := bytes.Cut(title, []byte("  ")); ok && starts(title, " ") {
		return rest
	}
	if _, rest, ok := bytes.Cut(title, []byte("| ")); ok && starts(title, "|") {
		return rest
	}
	return title
}

// vitestCase reads "file > group > title".
func vitestCase(name []byte, duration time.Duration) testcase.Case {
	c := newCase(name, strings.Split(string(name), groupSeparator))
	c.File = clip(until(name, groupSeparator))
	c.Duration = duration
	return c
}

func (v *vitest) entry(text []byte, indent int, at int64) {
	symbol, title, _ := bytes.Cut(text, []byte(" "))
	title, wasRetried := cutTries(title)
	name, duration := cutDuration(withoutProject(title))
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
		v.record(vitestCase(name, duration), passStatus(wasRetried))
	case "↓":
		v.record(vitestCase(name, duration), testcase.Skipped)
	case "×":
		if indent == 1 { // under a file, later versions leave out the groups
			f := v.fail(vitestCase(name, duration), at)
			f.test.cover(v.log.line)
		}
	}
}

func (v *vitest) header(title []byte, at int64) {
	if v.text.failure != nil && v.text.detail != nil {
		v.closeBlock()
	}
	v.explaining = true
	name := withoutProject(title)
	if !has(name, groupSeparator) {
		v.broken = &failure{Failure: Failure{Name: clip(until(name, " ["))}}
		v.text = jsFailure{failure: v.broken}
		return
	}
	c := vitestCase(name, 0)
	f := v.fail(c, at)
	f.File = c.File
	f.Func = clip([]byte(c.ID.Path[len(c.ID.Path)-1]))
	f.Offset = at
	f.test.cover(v.log.line)
	v.text = jsFailure{failure: f}
	if len(v.sharing) < maxOpenFailures {
		v.sharing = append(v.sharing, f)
	}
}

func (v *vitest) closeBlock() {
	last := v.text.failure
	for _, f := range v.sharing {
		if f == last {
			continue
		}
		f.Message = last.Message
		f.detail = last.detail
		f.missingName = last.missingName
		f.test.Message = last.test.text.String()
		if f.File == last.File {
			f.test.Line = last.test.Line
		}
		if n := len(last.test.Output); n > 0 {
			f.test.cover(last.test.Output[n-1])
		}
	}
	noteBrokenFile(v.tally, v.broken)
	v.text = jsFailure{}
	v.broken = nil
	v.sharing = nil
}

type vitestJSONTest struct {
	AncestorTitles, FailureMessages []string
	Title, Status                   string
	Duration                        float64 // milliseconds
	Location                        struct{ Line int }
}

// readJSON reads --reporter=json. Of a report too long to hold, the totals at its start remain.
func (v *vitest) readJSON(line []byte, at int64) {
	var report struct {
		TestResults []struct {
			Name, Message    string
			AssertionResults []vitestJSONTest
		}
	}
	_ = json.Unmarshal(line, &report)
	v.found("vitest")
	for _, file := range report.TestResults {
		if len(file.AssertionResults) == 0 && file.Message != "" {
			broken := &failure{Failure: Failure{Name: file.Name}}
			broken.note([]byte(file.Message))
			noteBrokenFile(v.tally, broken)
		}
		for _, test := range file.AssertionResults {
			v.addJSONTest(file.Name, test, at)
		}
	}
	total := func(key string) int {
		_, value, _ := bytes.Cut(line, []byte(`"`+key+`":`))
		n, _, _ := number(value)
		return n
	}
	v.settle(Counts{total("numPassedTests"), total("numFailedTests"), total("numPendingTests") + total("numTodoTests")}, v.named)
	v.end()
}

func (v *vitest) addJSONTest(file string, test vitestJSONTest, at int64) {
	titles := append([]string{file}, test.AncestorTitles...)
	c := jsCase(append(titles, test.Title))
	c.File = file
	c.Line = test.Location.Line
	c.Duration = time.Duration(test.Duration * float64(time.Millisecond))
	switch test.Status {
	case "passed":
		v.named++
		v.record(c, passStatus(len(test.FailureMessages) > 0))
	case "failed":
		text := jsFailure{failure: v.fail(c, at)}
		text.File = file
		text.Func = test.Title
		text.test.cover(v.log.line)
		for line := range strings.SplitSeq(strings.Join(test.FailureMessages, "\n"), "\n") {
			text.read([]byte(line))
		}
	default:
		v.record(c, testcase.Skipped)
	}
}

func (v *vitest) end() {
	v.closeBlock()
	v.close()
	*v = vitest{session: v.session}
}
