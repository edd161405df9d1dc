package outcome

import (
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// mocha reads Mocha. Nothing marks the start of its list of tests, so whatever looks like one is kept until the
// totals show that it was Mocha's.
type mocha struct {
	session
	next mochaList // for totals that are still to come

	open      bool // past the totals
	list      mochaList
	total     Counts
	titles    []string // of the failure whose heading is being read
	headingAt int64
	text      jsFailure
}

// mochaList is the lines that look like Mocha's passing and skipped tests.
type mochaList struct {
	groups groups
	cases  spool
	counts Counts
}

func (m *mocha) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	n, rest, counted := number(text)
	counted = counted && indent == 2
	switch {
	case counted && starts(rest, " passing (") && ends(rest, ")"):
		list := m.next
		m.end()
		m.found("mocha")
		m.open = true
		m.list = list
		m.next = mochaList{}
		m.total.Passed = n
	case !m.open:
		m.next.read(text, indent, m.log.line)
		return idle
	case counted && string(rest) == " pending":
		m.total.Skipped = n
	case counted && string(rest) == " failing":
		m.total.Failed = n
	case counted && starts(rest, ") "):
		m.titles = []string{}
		m.headingAt = at
		m.text = jsFailure{}
		m.title(rest[2:])
	case m.titles != nil:
		m.title(text)
	case indent == 0 && len(text) > 0 && m.total.Failed == 0:
		m.end()
		return idle
	default:
		m.next.read(text, indent, m.log.line)
		m.stack(line)
	}
	return listening
}

// read takes "✔ title" and "- title" under indented groups.
func (l *mochaList) read(text []byte, indent int, span testcase.Span) {
	if indent < 2 || indent%2 != 0 || len(text) == 0 {
		return
	}
	l.groups.leave(indent)
	var c testcase.Case
	switch {
	case starts(text, "✔ "), starts(text, "✓ "):
		c = l.groups.caseOf(cutDuration(text[len("✔ "):]))
		c.Status = testcase.Passed
		l.counts.Passed++
	case starts(text, "- "):
		c = l.groups.caseOf(text[len("- "):], 0)
		c.Status = testcase.Skipped
		l.counts.Skipped++
	default:
		l.groups.enter(text, indent)
		return
	}
	c.Output = []testcase.Span{span}
	l.cases.add(&c)
}

// recordList records as many of the list's last tests as the totals have, and returns how many of them passed.
// Earlier lines were another program's.
func (m *mocha) recordList() (named int) {
	surplus := map[testcase.Status]int{
		testcase.Passed:  m.list.counts.Passed - m.total.Passed,
		testcase.Skipped: m.list.counts.Skipped - m.total.Skipped,
	}
	m.drain(&m.list.cases, func(c testcase.Case) {
		if surplus[c.Status] > 0 {
			surplus[c.Status]--
			return
		}
		if c.Status == testcase.Passed {
			named++
		}
		m.record(c, c.Status)
	})
	return named
}

// title reads a failure's heading: a line per group, and the test's with a colon.
func (m *mocha) title(text []byte) {
	const deepest = 50
	title, isLast := strings.CutSuffix(string(text), ":")
	m.titles = append(m.titles, title)
	if !isLast && len(m.titles) < deepest {
		return
	}
	title = clip([]byte(title))
	if strings.HasPrefix(title, `"before`) || strings.HasPrefix(title, `"after`) {
		m.total.Failed--
		m.whyInvalid.note("A hook failed: " + title)
	} else {
		f := newFailure(jsCase(m.titles), m.headingAt)
		f.Func = title
		f.test.cover(testcase.Span{Start: m.headingAt, End: m.log.line.End})
		m.add(f)
		m.countFailure(f)
		m.text.failure = f
	}
	m.titles = nil
}

// stack reads a failure's text. Mocha calls a test on its Context.
func (m *mocha) stack(line []byte) {
	if m.text.failure == nil {
		return
	}
	text, indent := unindent(line)
	if m.text.sawFrame && indent == 0 && len(text) > 0 {
		m.text = jsFailure{} // the next program's output
		return
	}
	if starts(text, "at Context.") {
		if frame := jsFrame().FindStringSubmatch(clip(text)); frame != nil {
			m.text.File = cmp.Or(m.text.File, frame[1])
		}
	}
	// Mocha indents its own lines by this much, but not the further lines of an error's message.
	const ownIndent = 6
	if indent >= ownIndent {
		line = line[ownIndent:]
	}
	m.text.readFromLog(line, m.log)
}

func (m *mocha) end() {
	if m.open {
		m.settle(m.total, m.recordList())
	}
	m.close()
	*m = mocha{session: m.session, next: m.next}
}
