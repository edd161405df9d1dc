package logview

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// gutter is the width of the glyph before each row.
const gutter = 2

var fileAndLine = lazyre.New(`[\w./@-]+\.[a-zA-Z]{1,4}:\d+`)

// Lines draws the rows in view.
func (v *View) Lines() []string {
	theme := v.host.Theme
	switch {
	case v.problem != nil:
		return draw.Wrap(theme.Warn, "The log is gone or cannot be read.", v.size.Width)
	case len(v.rows) == 0:
		return []string{theme.Muted.Paint("  (no output)")}
	}
	query := v.pattern()
	lines := make([]string, len(v.rows))
	for i, r := range v.rows {
		lines[i] = v.paint(r, query)
	}
	return lines
}

// pattern finds the query in a row. It is nil when there is none.
func (v *View) pattern() *regexp.Regexp {
	if v.query == "" {
		return nil
	}
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(v.query, ""))
	if !isExact(v.query) {
		pattern = "(?i)" + pattern
	}
	return regexp.MustCompile(pattern)
}

func (v *View) paint(r row, query *regexp.Regexp) string {
	theme := v.host.Theme
	glyph, ink := resultGlyph(theme, r.text)
	text := r.text
	if v.column > 0 || len(text) > v.size.Width {
		text = ansi.Cut(text, v.column, v.column+v.size.Width)
	}
	switch plain := termtext.Strip(text); {
	case query != nil && query.MatchString(plain):
		text = query.ReplaceAllStringFunc(plain, theme.Warn.With(theme.Inverse).Paint)
	case plain != text: // it has colours of its own
	case strings.Contains(text, ":"):
		text = ink.Paint(fileAndLine().ReplaceAllStringFunc(text, theme.Accent.Paint))
	default:
		text = ink.Paint(text)
	}
	if r.offset == v.marked {
		return theme.Marked.Paint(draw.Fit(theme.Accent.Paint(themes.Pointer)+" "+theme.Strong.Paint(text), v.size.Width))
	}
	return ink.Paint(glyph) + " " + text
}

// resultGlyph shows whether a line reports a test that passed or failed. For any other line it is a space.
func resultGlyph(theme *themes.Theme, line string) (string, themes.Ink) {
	switch runner.Mark(termtext.Strip(line)) {
	case runner.Passed:
		return themes.Held, theme.Good
	case runner.Failed:
		return themes.Failed, theme.Bad
	}
	return " ", themes.Ink{}
}

// Text is what is in view, for copying.
func (v *View) Text() string {
	var text strings.Builder
	for i, r := range v.rows {
		if i > 0 && r.row == 0 {
			text.WriteString("\n")
		}
		text.WriteString(r.text)
	}
	return text.String()
}

// Position says where the window is.
func (v *View) Position() string {
	if v.column > 0 {
		return draw.Dotted(v.verticalPosition(), fmt.Sprint("column ", v.column+1))
	}
	return v.verticalPosition()
}

func (v *View) verticalPosition() string {
	switch {
	case len(v.rows) == 0:
		return ""
	case v.topLine > 0 && v.length-v.tally.bytesRead < tallyStep:
		return fmt.Sprintf("line %d of %d", v.topLine, max(v.tally.lines, v.topLine))
	}
	return fmt.Sprintf("%d%% of %d MiB", 100*v.rows[len(v.rows)-1].offset/max(v.length-1, 1), v.length>>20)
}
