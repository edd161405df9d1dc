package testtree

import (
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	// columnWidth is that of the base's and of the fix's column.
	columnWidth = 5
	// slowTest is how long a test must take for its time to be shown.
	slowTest = 500 * time.Millisecond
	// A row ends with the gist of its failure, after a gap, where there is room for shortestGist cells of it.
	gistGap      = "  "
	shortestGist = 12
)

func (v *View) line(r row, width int) string {
	theme := v.host.Theme
	label := termtext.Line(r.Value.label)
	var remarks, columns string
	if r.Value.count > 0 {
		remarks = theme.Muted.Paint(phrase.Thousands(r.Value.count))
	}
	switch test := r.Value.test; {
	case r.Value.group != nil:
		label = inkOf(theme, r.Value.group.Kind).With(theme.Strong).Paint(label)
		if r.Node == v.tree.Rows()[0].Node {
			columns = v.columns(theme.Muted.Paint("base"), theme.Muted.Paint("fix"))
		}
	case test != nil && test == v.table.BuildError:
		return theme.Bad.With(theme.Strong).Paint(themes.Failed + " " + label)
	case test != nil:
		remarks = phrase.Join(" ", remarks, v.remarksOn(test))
		columns = v.columns(" "+glyphOf(theme, test.Base), " "+glyphOf(theme, test.Fix))
	}
	prefix := r.Prefix(theme)
	if remarks != "" {
		remarks = "  " + remarks
	}
	// The end of a test's name says the most.
	label = draw.CutLeft(label, max(width-draw.Width(prefix+remarks+columns)-1, width/3))
	left := prefix + label + remarks
	if room := width - draw.Width(left+columns) - len(gistGap+gistGap); room >= shortestGist && r.Value.test != nil {
		left += gistGap + theme.Muted.Paint(draw.Cut(gistOf(r.Value.test), room))
	}
	return draw.Spread(left, columns, width)
}

var leadingPlace = lazyre.New(`^\s*(?:Error Trace:\s+)?\S+:\d+(?:: |:?\s*$)`)

// gistOf is the start of a failure's message, without its place. It tells the rows of a table test apart, which often have only numbers.
func gistOf(test *model.TestRow) string {
	if test.Status != testcase.Failed {
		return ""
	}
	const mostLines = 4
	var lines []string
	for line := range strings.Lines(test.Message) {
		words := strings.Fields(leadingPlace().ReplaceAllString(line, ""))
		if len(words) == 0 {
			continue
		}
		line = strings.Join(words, " ")
		lines = append(lines, line)
		saysEnough := len(lines) == 1 && len(words) > 1 && !strings.HasSuffix(line, ":")
		if saysEnough || len(lines) == mostLines {
			break
		}
	}
	return termtext.Line(strings.Join(lines, " "))
}

// columns leaves out the side on which nothing has run.
func (v *View) columns(base, fix string) string {
	var text string
	if v.table.HasBase {
		text += draw.Fit(base, columnWidth+1)
	}
	if v.table.HasFix {
		text += draw.Fit(fix, columnWidth-1)
	}
	return text
}

func (v *View) remarksOn(test *model.TestRow) string {
	theme := v.host.Theme
	var isNew, isPinned, took string
	if test.IsNew {
		isNew = theme.Muted.Paint("new")
	}
	if test.IsPinned {
		isPinned = theme.Accent.Paint("pinned")
	}
	if test.Duration >= slowTest {
		took = theme.Muted.Paint(phrase.Duration(test.Duration))
	}
	return phrase.Join(theme.Muted.Paint(", "), isNew, isPinned, took)
}

func glyphOf(theme *themes.Theme, status testcase.Status) string {
	switch status {
	case testcase.Passed:
		return theme.Good.Paint(themes.Held)
	case testcase.Failed:
		return theme.Bad.Paint(themes.Failed)
	case testcase.PassedOnRetry:
		return theme.Warn.Paint(themes.Waived)
	case testcase.Skipped:
		return theme.Muted.Paint(themes.Open)
	}
	return ""
}

func inkOf(theme *themes.Theme, kind model.TestKind) themes.Ink {
	switch kind {
	case model.TestsFailing, model.TestsWeakened:
		return theme.Bad
	case model.TestsFixed, model.TestsPassed:
		return theme.Good
	case model.TestsSkipped:
		return theme.Muted
	}
	return theme.Warn
}

// Counts is the table in one line, such as "1 failed · 5 fail on base too · 1,346 passed".
func (v *View) Counts() string {
	theme := v.host.Theme
	var parts []string
	if v.table.BuildError != nil {
		parts = append(parts, theme.Bad.Paint("does not build"))
	}
	for _, group := range v.table.Groups {
		words := strings.ToLower(string(group.Kind))
		if group.Kind == model.TestsFailing {
			words = "failed"
		}
		parts = append(parts, inkOf(theme, group.Kind).Paint(phrase.Thousands(len(group.Rows))+" "+words))
	}
	return draw.Dotted(parts...)
}
