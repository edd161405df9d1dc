package outcome

import (
	"bytes"
	"cmp"
	"strings"
)

// mocha reads Mocha. Its listing has no telltale start, so that is read back
// from the log once the totals appear.
type mocha struct {
	*tally
	log     *window
	open    bool
	total   Counts
	named   int
	titles  []string // of the failure whose heading is being read
	at      int64
	failure jsFailure
}

func (m *mocha) read(line []byte, at int64) claim {
	text, indent := unindent(line)
	n, rest, counted := number(text)
	counted = counted && indent == 2
	switch {
	case counted && starts(rest, " passing (") && ends(rest, ")"):
		m.end()
		m.found("mocha")
		m.open, m.total.Passed = true, n
		m.readListing(at)
	case !m.open:
		return idle
	case counted && string(rest) == " pending":
		m.total.Skipped = n
	case counted && string(rest) == " failing":
		m.total.Failed = n
	case counted && starts(rest, ") "):
		m.titles, m.at, m.failure = []string{}, at, jsFailure{}
		m.title(rest[2:])
	case m.titles != nil:
		m.title(text)
	case indent == 0 && len(text) > 0 && m.total.Failed == 0:
		m.end()
		return idle
	default:
		m.stack(clip(text))
	}
	return listening
}

// readListing names the passing tests: "✔ title" under indented groups.
func (m *mocha) readListing(before int64) {
	var open groups
	for _, line := range m.log.lines(before-lookBack, before) {
		text, indent := unindent([]byte(line))
		symbol, title, _ := bytes.Cut(text, []byte(" "))
		if indent < 2 || indent%2 != 0 || len(text) == 0 {
			continue
		}
		open.leave(indent)
		switch string(symbol) {
		case "✔", "✓":
			m.named++
			m.list(open.name(withoutDuration(title)))
		case "-":
			m.skip(open.name(title))
		default:
			open.enter(text, indent)
		}
	}
}

// title reads a failure's heading: a line per group, and the test's with a colon.
func (m *mocha) title(text []byte) {
	const deepest = 50
	title, last := strings.CutSuffix(clip(text), ":")
	if m.titles = append(m.titles, title); !last && len(m.titles) < deepest {
		return
	}
	if strings.HasPrefix(title, `"before`) || strings.HasPrefix(title, `"after`) {
		m.total.Failed--
		m.hollow.note("A hook failed: " + title)
	} else {
		m.failure.failure = m.fail(strings.Join(m.titles, groupSeparator), m.at)
		m.failure.Func = title
	}
	m.titles = nil
}

// stack reads a failure's text. Mocha calls a test on its Context.
func (m *mocha) stack(text string) {
	if m.failure.failure != nil && strings.HasPrefix(text, "at Context.") {
		if frame := jsFrame().FindStringSubmatch(text); frame != nil {
			m.failure.File = cmp.Or(m.failure.File, frame[1])
		}
	}
	m.failure.line(text)
}

func (m *mocha) end() {
	if m.open {
		m.settle(m.total, m.named)
	}
	*m = mocha{tally: m.tally, log: m.log}
}
