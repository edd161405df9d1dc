package testtree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// message is what the selected test said.
type message struct {
	title string
	// text is safe for a terminal, and has no tabs.
	text     string
	contrast *testcase.Contrast
	// signOfExpected is set if the text has a diff.
	signOfExpected string

	// top is the first line in view, and hidden how many lines did not fit when it was last drawn.
	top, hidden int
}

func messageOf(test *model.TestRow) message {
	if test == nil {
		return message{}
	}
	var lines []string
	for line := range strings.Lines(termtext.Plain(test.Message)) {
		lines = append(lines, termtext.ExpandTabs(strings.TrimRight(line, "\n")))
	}
	m := message{title: titleOf(test), text: strings.Trim(strings.Join(lines, "\n"), "\n")}
	m.signOfExpected = testcase.SignOfExpected(m.text)
	if contrast, found := testcase.FindContrast(m.text); found {
		m.contrast = &contrast
	}
	return m
}

func titleOf(test *model.TestRow) string {
	switch {
	case test.Name == "":
		return "The error"
	case test.Status == testcase.Skipped:
		return "Skipped"
	case test.Status != testcase.Failed:
		return "Passed"
	case test.IsFromBase:
		return "Failed on the base"
	}
	return "Failed"
}

func (m *message) isEmpty() bool { return m.text == "" }

// scrollBy reports whether the message is too long for its room, and so can be scrolled.
func (m *message) scrollBy(lines int) bool {
	m.top = max(min(m.top+lines, m.hidden), 0)
	return m.hidden > 0
}

// section is no taller than the message needs.
func (m *message) section(host *pane.Host, size pane.Size) draw.Section {
	section := draw.Section{Title: host.Theme.Strong.Paint(m.title)}
	var lines []string
	for _, line := range m.paintedLines(host.Theme) {
		lines = append(lines, strings.Split(ansi.Wrap(line, max(size.Width, 1), ""), "\n")...)
	}
	m.hidden = max(len(lines)-max(size.Height, 0), 0)
	m.top = min(m.top, m.hidden)
	section.Lines = lines[m.top : len(lines)-m.hidden+m.top]
	if m.hidden > 0 {
		section.Aside = host.DetailPosition(fmt.Sprintf("%d–%d of %d", m.top+1, m.top+len(section.Lines), len(lines)))
	}
	return section
}

// paintedLines shows the expected value as good and the actual one as bad, with the part that differs set off.
func (m *message) paintedLines(theme *themes.Theme) (lines []string) {
	offset := 0
	for line := range strings.SplitSeq(m.text, "\n") {
		lines = append(lines, m.paint(theme, testcase.Part{Start: offset, End: offset + len(line)}))
		offset += len(line) + 1
	}
	return lines
}

func (m *message) paint(theme *themes.Theme, line testcase.Part) string {
	text := m.text[line.Start:line.End]
	content := strings.TrimSpace(text)
	if m.signOfExpected != "" && strings.IndexAny(content, "+-") == 0 {
		return theme.Judge(strings.HasPrefix(content, m.signOfExpected)).Paint(text)
	}
	if m.contrast == nil {
		return text
	}
	type value struct {
		whole, differs testcase.Part
		ink            themes.Ink
	}
	values := []value{{m.contrast.Expected, m.contrast.ExpectedDiffers, theme.Good}, {m.contrast.Actual, m.contrast.ActualDiffers, theme.Bad}}
	slices.SortFunc(values, func(a, b value) int { return a.whole.Start - b.whole.Start })

	var painted strings.Builder
	done := line.Start
	paintUpTo := func(end int, ink themes.Ink) {
		painted.WriteString(ink.Paint(m.text[done:end]))
		done = end
	}
	for _, v := range values {
		if v.whole.Start < done || v.whole.End > line.End {
			continue
		}
		paintUpTo(v.whole.Start, themes.Ink{})
		paintUpTo(v.differs.Start, v.ink)
		paintUpTo(v.differs.End, v.ink.With(theme.Strong).With(theme.Underlined))
		paintUpTo(v.whole.End, v.ink)
	}
	paintUpTo(line.End, themes.Ink{})
	return painted.String()
}
