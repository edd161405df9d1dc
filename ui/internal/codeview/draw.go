package codeview

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// contextLines are kept in view above and below the cursor.
const contextLines = 2

// Section draws the source under a rule that names it.
func (v *View) Section(width, height int) draw.Section {
	section := draw.Section{Title: v.title(width)}
	if v.problem != "" {
		section.Lines = draw.Wrap(v.host.Theme.Muted, v.problem, width)
	} else if v.isLoaded() {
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
	here := v.Cursor()
	file := ink.Paint(draw.CutLeft(termtext.Line(here.String()), width/2))
	return draw.Dotted(file, theme.Warn.Paint(termtext.Line(here.revisionLabel())), termtext.Line(here.Symbol))
}

func (v *View) lines(width, height int) []string {
	count := len(v.source.lines)
	var lines []string
	if v.place.Line > count {
		warning := fmt.Sprintf("The file has only %s; it may have changed since.", phrase.Count(count, "line"))
		lines = draw.Wrap(v.host.Theme.Warn, warning, width)
	}
	v.height = max(height-len(lines), 0)
	v.placeWindow(count)
	digits := len(fmt.Sprint(count))
	for i := v.top; i < min(v.top+v.height, count); i++ {
		lines = append(lines, v.line(i, digits, width))
	}
	return lines
}

// placeWindow sets top, so that the window is inside the file and a focused cursor is inside the window.
func (v *View) placeWindow(count int) {
	cursor := v.cursorIndex()
	// The marked line can be in the middle even near the end of the file, so that a form below does not cover it.
	last := count - v.height
	if v.place.Line <= count {
		last = max(last, v.place.Line-1-v.height/2)
	}
	if v.centre {
		v.top = cursor - v.height/2
		v.centre = false
	}
	if v.host.SourceFocused {
		context := min(contextLines, (v.height-1)/2)
		v.top = max(min(v.top, cursor-context), cursor+context-v.height+1)
	}
	v.top = max(min(v.top, last), 0)
}

func (v *View) line(index, digits, width int) string {
	theme := v.host.Theme
	pointer := " "
	numberInk := theme.Muted
	code := ansi.TruncateLeft(v.source.lines[index].Paint(theme), v.column, "")
	isMarked := index+1 == v.place.Line
	if isMarked {
		pointer = themes.Pointer
		numberInk = theme.Bad.With(theme.Strong)
		code = theme.Strong.Paint(code)
	}
	flag := " "
	if v.marks[v.place.File][index+1] {
		flag = theme.Warn.Paint(themes.Running)
	}
	gutter := fmt.Sprintf("%s %*d", pointer, digits, index+1)
	switch {
	case v.host.SourceFocused && index == v.cursorIndex():
		return theme.Marked.Paint(draw.Fit(theme.Accent.With(theme.Inverse).Paint(gutter)+flag+" "+theme.Strong.Paint(code), width))
	case isMarked && !v.host.SourceFocused:
		return theme.Marked.Paint(draw.Fit(numberInk.Paint(gutter)+flag+" "+code, width))
	}
	return numberInk.Paint(gutter) + flag + " " + code
}
