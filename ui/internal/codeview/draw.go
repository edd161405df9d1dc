package codeview

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	// contextLines are kept in view above and below the cursor.
	contextLines = 2
	// rulePadding is what a rule needs beside its title and its aside.
	rulePadding = 6
)

// Section draws the source under a rule that names the cursor's line and says who last changed it.
func (v *View) Section(width, height int) draw.Section {
	theme := v.host.Theme
	section := draw.Section{Title: v.title(width)}
	if v.history != nil {
		section.Aside = theme.Muted.Paint(phrase.Count(v.history.commits, "commit"))
	} else {
		section.Aside = theme.Muted.Paint(v.blameText(width - draw.Width(section.Title) - rulePadding))
	}
	if v.problem != "" {
		section.Lines = draw.Wrap(theme.Muted, v.problem, width)
	} else {
		section.Lines = v.lines(width, height)
	}
	return section
}

func (v *View) title(width int) string {
	theme := v.host.Theme
	ink := theme.Strong
	if v.host.SourceFocused {
		ink = theme.Accent.With(theme.Strong)
	}
	name := func(place Place) string { return draw.CutLeft(termtext.Line(place.String()), width/2) }
	if v.history != nil {
		return ink.Paint("History of " + name(v.place))
	}
	here := v.Cursor()
	return draw.Dotted(ink.Paint(name(here)), theme.Warn.Paint(termtext.Line(here.revisionLabel())), termtext.Line(here.Symbol))
}

func (v *View) lines(width, height int) []string {
	count := v.length()
	if count == 0 {
		return nil
	}
	var lines []string
	if v.history == nil && v.place.Line > count {
		warning := fmt.Sprintf("The file has only %s; it may have changed since.", phrase.Count(count, "line"))
		lines = draw.Wrap(v.host.Theme.Warn, warning, width)
	}
	v.warningHeight = len(lines)
	v.placeWindow(count, max(height-len(lines), 0))
	for i := v.top; i < min(v.top+v.height, count); i++ {
		lines = append(lines, v.line(i, width))
	}
	return lines
}

// placeWindow sets top, so that the window is inside the file and a focused cursor is inside the window.
func (v *View) placeWindow(count, height int) {
	cursor := v.cursorIndex()
	if v.centre {
		v.top = cursor - height/2
	} else if row := cursor - v.top; 0 <= row && row < v.height {
		v.top = cursor - row*height/v.height // after a resize, the cursor is as far down the window as before
	}
	v.centre = false
	v.height = height
	if v.host.SourceFocused {
		context := min(contextLines, (height-1)/2)
		v.top = max(min(v.top, cursor-context), cursor+context-height+1)
	}
	last := count - height
	// The marked line can be in the middle even near the end of the file, so that a form below does not cover it.
	if v.history == nil && v.place.Line <= count {
		last = max(last, v.place.Line-1-height/2)
	}
	v.top = max(min(v.top, last), 0)
}

func (v *View) line(index, width int) string {
	var line string
	if v.history != nil {
		line = v.historyLine(index, width)
	} else {
		line = v.fileLine(index)
	}
	if index != v.cursorIndex() {
		return line
	}
	return v.host.Theme.Marked.Paint(draw.Fit(line, width))
}

func (v *View) fileLine(index int) string {
	theme := v.host.Theme
	pointer := " "
	numberInk := theme.Muted
	if index+1 == v.place.Line && !v.place.Approximate {
		pointer = themes.Pointer
		numberInk = theme.Bad.With(theme.Strong)
	}
	flag := " "
	if v.marks[v.place.File][index+1] && v.place.Revision == v.home().Revision {
		flag = theme.Warn.Paint(themes.Running)
	}
	code := v.scrolled(v.withMatches(v.source.lines[index]))
	if index == v.cursorIndex() {
		code = theme.Strong.Paint(code)
	}
	digits := len(fmt.Sprint(len(v.source.lines)))
	return v.gutter(index, numberInk, fmt.Sprintf("%s %*d", pointer, digits, index+1)) + flag + " " + code
}

// gutter paints the start of a line. That of the cursor's line stands out while the source has the focus, also without colours.
func (v *View) gutter(index int, ink themes.Ink, text string) string {
	if v.host.SourceFocused && index == v.cursorIndex() {
		ink = v.host.Theme.Accent.With(v.host.Theme.Inverse)
	}
	return ink.Paint(text)
}

// withMatches paints a line, and in it what the user searched for.
func (v *View) withMatches(line Line) string {
	theme := v.host.Theme
	painted := line.Paint(theme)
	query := v.finder.Query()
	if query == "" || !v.host.SourceFocused {
		return painted
	}
	var matches []lipgloss.Range
	column := 0
	pieces := strings.Split(strings.ToLower(line.Text()), query)
	for _, before := range pieces[:len(pieces)-1] {
		start := column + draw.Width(before)
		column = start + draw.Width(query)
		matches = append(matches, lipgloss.NewRange(start, column, lipgloss.NewStyle().Reverse(true)))
	}
	return lipgloss.StyleRanges(painted, matches...)
}

func (v *View) scrolled(code string) string { return ansi.TruncateLeft(code, v.column, "") }
