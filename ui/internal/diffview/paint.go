package diffview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// paint draws a row. The selected one has its margin highlighted.
func (v *View) paint(r row, selected bool) string {
	theme := v.host.Theme
	marginInk := theme.Muted
	if selected {
		marginInk = theme.Accent.With(theme.Inverse)
	}
	blankMargin := marginInk.Paint(strings.Repeat(" ", r.file.numberWidth))
	switch r.kind {
	case fileRow:
		return v.paintName(r.file, selected)
	case hunkRow:
		return blankMargin + " " + theme.Accent.Paint(themes.Folded+" "+termtext.Line(r.text))
	case noteRow:
		return blankMargin + " " + v.paintNote(r)
	case codeRow:
		return v.paintCell(r.file, r.right, marginInk, v.rowWidth(), numberInOneColumn)
	case pairRow:
		left := v.paintCell(r.file, r.left, marginInk, v.columnWidth(), oldNumber)
		right := v.paintCell(r.file, r.right, marginInk, v.columnWidth(), newNumber)
		return left + theme.Border.Paint("│") + right
	}
	return blankMargin
}

// paintName draws a file's name, what happened to it, and a rule to the edge.
func (v *View) paintName(f *file, selected bool) string {
	theme := v.host.Theme
	nameInk := theme.Strong
	if selected {
		nameInk = theme.Accent.With(theme.Inverse).With(theme.Strong)
	}
	facts := phrase.Join("  ", draw.LineCounts(theme, f.added, f.removed), theme.Muted.Paint(termtext.Line(whatHappened(f.File))))
	if v.uncommitted[Place{File: f.Path}] {
		facts += "  " + theme.Warn.Paint("• not committed")
	}
	name := draw.CutLeft(termtext.Line(f.Path), max(v.rowWidth()-draw.Width(facts)-2, v.rowWidth()/2))
	heading := phrase.Join("  ", nameInk.Paint(name), facts) + " "
	return heading + theme.Border.Paint(strings.Repeat("─", max(v.rowWidth()-draw.Width(heading), 0)))
}

// whatHappened says what a file's lines do not show.
func whatHappened(f *diff.File) string {
	var facts []string
	switch f.Status {
	case diff.Renamed, diff.Copied:
		facts = append(facts, string(f.Status)+" from "+f.OldPath)
	case diff.Added, diff.Deleted:
		facts = append(facts, string(f.Status))
	}
	if f.Binary {
		facts = append(facts, "binary")
	}
	if f.OldMode != "" && f.NewMode != "" && f.OldMode != f.NewMode {
		facts = append(facts, "mode "+f.OldMode+" → "+f.NewMode)
	}
	return strings.Join(facts, ", ")
}

func (v *View) paintNote(r row) string {
	theme := v.host.Theme
	var glyph string
	var ink themes.Ink
	switch r.note.Tone {
	case Warning:
		glyph, ink = themes.Doubted, theme.Warn
	case Problem:
		glyph, ink = themes.Failed, theme.Bad.With(theme.Strong)
	case Settled:
		glyph, ink = themes.Held, theme.Muted
	}
	if r.continues {
		glyph = " "
	}
	return ink.With(theme.Inverse).Paint(glyph) + " " + ink.Paint(r.text)
}

// The number that a column shows for a line.
func oldNumber(l *line) int { return l.Old }
func newNumber(l *line) int { return l.New }

func numberInOneColumn(l *line) int {
	if l.Op == diff.Remove {
		return l.Old
	}
	return l.New
}

// paintCell draws a line's number, its sign and its code, exactly width cells wide.
func (v *View) paintCell(f *file, c cell, marginInk themes.Ink, width int, numberOf func(*line) int) string {
	theme := v.host.Theme
	number := ""
	if c.line != nil && c.part.From == 0 {
		number = strconv.Itoa(numberOf(c.line))
	}
	margin := marginInk.Paint(fmt.Sprintf("%*s", f.numberWidth, number))
	if c.line == nil {
		return draw.Fit(margin, width)
	}
	dot := " "
	if c.line.Op == diff.Add && c.part.From == 0 && v.uncommitted[Place{f.Path, c.line.New}] {
		dot = theme.Warn.Paint("•")
	}
	inks := v.inksFor(c.line.Op)
	text := inks.sign.Paint(string(c.line.Op)) + " " + v.paintCode(c, inks)
	if c.part.To == len(c.line.text) {
		text += theme.Muted.Paint(lineEnd(c.line))
	}
	return margin + dot + inks.line.Paint(draw.Fit(text, width-f.numberWidth-1))
}

// lineEnd shows a change to the end of a line, which could not be seen otherwise.
func lineEnd(l *line) string {
	switch {
	case l.NoNewline && l.Op != diff.Context:
		return " (no newline)"
	case l.other != nil && strings.HasSuffix(l.Text, "\r") && !strings.HasSuffix(l.other.Text, "\r"):
		return " (CRLF)"
	}
	return ""
}

// inks are how one kind of line is drawn.
type inks struct {
	line, sign, changedWord themes.Ink
	// hasSyntax is false where the line's own colour is in the letters, so that syntax colours would hide it.
	hasSyntax bool
}

// inksFor tints the background of changed lines where the theme and the terminal can. Elsewhere their letters are
// green or red, and the lines around them have no colour, since a green string would look like an added one.
func (v *View) inksFor(op diff.Op) inks {
	theme := v.host.Theme
	canTint := v.host.TrueColour && theme.Added != themes.Ink{} && theme.Removed != themes.Ink{}
	colour := theme.Judge(op == diff.Add)
	sign := colour.With(theme.Strong)
	switch {
	case op == diff.Context && canTint:
		return inks{hasSyntax: true}
	case op == diff.Context:
		return inks{}
	case !canTint:
		return inks{line: colour, sign: sign, changedWord: theme.Inverse}
	case op == diff.Add:
		return inks{line: theme.Added, sign: sign, changedWord: theme.AddedWord, hasSyntax: true}
	}
	return inks{line: theme.Removed, sign: sign, changedWord: theme.RemovedWord, hasSyntax: true}
}

// paintCode draws a cell's part of its line, with the changed words marked.
func (v *View) paintCode(c cell, inks inks) string {
	var out strings.Builder
	at := c.part.From
	for _, changed := range c.line.changedWords() {
		changed = overlap(changed, c.part)
		if changed.From < changed.To {
			out.WriteString(v.paintTokens(c.line, diff.Span{From: at, To: changed.From}, inks))
			out.WriteString(inks.changedWord.Paint(v.paintTokens(c.line, changed, inks)))
			at = changed.To
		}
	}
	out.WriteString(v.paintTokens(c.line, diff.Span{From: at, To: c.part.To}, inks))
	return out.String()
}

// paintTokens draws some bytes of a line in their syntax colours.
func (v *View) paintTokens(l *line, wanted diff.Span, inks inks) string {
	if !inks.hasSyntax {
		return l.text[wanted.From:wanted.To]
	}
	var out strings.Builder
	start := 0
	for _, token := range l.code {
		end := start + len(token.Value)
		if part := overlap(diff.Span{From: start, To: end}, wanted); part.From < part.To {
			out.WriteString(v.host.Theme.Token(token.Type).Paint(l.text[part.From:part.To]))
		}
		start = end
	}
	return out.String()
}

// overlap is empty, or even reversed, for spans that do not meet.
func overlap(a, b diff.Span) diff.Span {
	return diff.Span{From: max(a.From, b.From), To: min(a.To, b.To)}
}
