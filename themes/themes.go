// Package themes gives colours and glyphs their meaning: one palette for the cockpit's chrome, for source code and for
// Markdown. Colour is never the only sign of a state, so every theme also works with none.
package themes

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/alecthomas/chroma/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/termtext"
)

// Ink is a way of writing text. The zero Ink leaves text as it is.
type Ink struct{ open string }

// inkOf keeps only a style's opening sequence: a screen has thousands of spans, and lipgloss is too slow to render each.
func inkOf(style lipgloss.Style) Ink {
	open, _, _ := strings.Cut(style.Render("x"), "x")
	return Ink{open}
}

// Paint writes text in this ink. Parts of it that are already painted keep their own ink.
func (i Ink) Paint(text string) string {
	if i.open == "" || text == "" {
		return text
	}
	return i.open + strings.ReplaceAll(text, ansi.ResetStyle, ansi.ResetStyle+i.open) + ansi.ResetStyle
}

// With combines two inks.
func (i Ink) With(other Ink) Ink { return Ink{i.open + other.open} }

// Theme is a palette made ready for use.
type Theme struct {
	Name string
	// Background and Foreground are nil where the terminal's own stay.
	Background, Foreground color.Color

	Strong, Underlined, Muted, Accent, Good, Bad, Warn, Border Ink
	// Inverse turns another ink into a badge.
	Inverse Ink
	// Added, Removed and Marked tint whole lines, where the palette has such tints.
	Added, Removed, Marked Ink
	// AddedWord and RemovedWord are stronger tints, for the words that changed within such a line.
	AddedWord, RemovedWord Ink

	palette                                                     palette
	keyword, stringLiteral, number, comment, function, typeName Ink
}

func build(name string, p palette) *Theme {
	plain := lipgloss.NewStyle()
	ink := func(colour string) Ink { return inkOf(plain.Foreground(colourOf(colour))) }
	tint := func(colour string) Ink { return inkOf(plain.Background(colourOf(colour))) }
	orFaint := func(colour string) Ink {
		if colour == "" {
			return inkOf(plain.Faint(true))
		}
		return ink(colour)
	}
	theme := &Theme{
		Name:    name,
		palette: p,

		Strong:     inkOf(plain.Bold(true)),
		Inverse:    inkOf(plain.Reverse(true)),
		Underlined: Ink{ansi.Style{}.Underline(true).String()},

		Muted:  orFaint(p.muted),
		Border: orFaint(p.border),
		Accent: ink(p.accent),
		Good:   ink(p.good),
		Bad:    ink(p.bad),
		Warn:   ink(p.warn),

		Added:   tint(p.added),
		Removed: tint(p.removed),
		Marked:  tint(p.selection),

		AddedWord:   inkOf(plain.Bold(true).Background(deepen(p.added, p.good))),
		RemovedWord: inkOf(plain.Bold(true).Background(deepen(p.removed, p.bad))),

		keyword:       ink(p.keyword),
		stringLiteral: ink(p.stringLiteral),
		number:        ink(p.number),
		comment:       orFaint(p.comment),
		function:      ink(p.function),
		typeName:      ink(p.typeName),
	}
	if p.background != "" {
		theme.Background = colourOf(p.background)
	}
	if p.foreground != "" {
		theme.Foreground = colourOf(p.foreground)
	}
	return theme
}

func colourOf(written string) color.Color {
	if written == "" {
		return lipgloss.NoColor{}
	}
	return lipgloss.Color(written)
}

// deepen moves a tint a little towards a colour. No tint stays none.
func deepen(tint, towards string) color.Color {
	const steps = 6
	if tint == "" || towards == "" {
		return colourOf(tint)
	}
	return lipgloss.Blend1D(steps, colourOf(tint), colourOf(towards))[1]
}

// Selected shows a full-width row as the one that the keys act on.
func (t *Theme) Selected(row string) string {
	if t.palette.selection == "" {
		// No tint suits both a dark and a light terminal, and tmux may not say which this is.
		return t.Accent.With(t.Inverse).Paint(termtext.Strip(row))
	}
	return t.Marked.Paint(row)
}

// Judge is the ink for something that went well or badly.
func (t *Theme) Judge(good bool) Ink {
	if good {
		return t.Good
	}
	return t.Bad
}

// Token is the ink for a token of source code.
func (t *Theme) Token(kind chroma.TokenType) Ink {
	switch {
	case kind == chroma.KeywordType, kind == chroma.NameClass, kind == chroma.NameException, kind.InSubCategory(chroma.NameBuiltin):
		return t.typeName
	case kind.InCategory(chroma.Keyword), kind == chroma.OperatorWord, kind == chroma.NameTag, kind.InSubCategory(chroma.CommentPreproc):
		return t.keyword
	case kind.InCategory(chroma.Comment), kind == chroma.LiteralStringDoc:
		return t.comment
	case kind.InSubCategory(chroma.LiteralString):
		return t.stringLiteral
	case kind.InSubCategory(chroma.LiteralNumber), kind == chroma.NameConstant:
		return t.number
	case kind.InSubCategory(chroma.NameFunction), kind == chroma.NameDecorator:
		return t.function
	case kind == chroma.GenericHeading, kind == chroma.GenericSubheading:
		return t.Strong
	}
	return Ink{}
}
