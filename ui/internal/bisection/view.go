package bisection

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// top is the heading and the probes. Above a diff, only the two probes that name its commit remain.
func (v *View) top(size pane.Size) []string {
	progress := v.job.Bisecting
	probes := slices.SortedFunc(slices.Values(progress.Probes), func(a, b model.BisectProbe) int { return a.Depth - b.Depth })
	if v.showsDiff() {
		probes = slices.DeleteFunc(probes, func(p model.BisectProbe) bool { return p.Depth != progress.Oldest && p.Depth != progress.Oldest+1 })
	}
	lines := append(v.heading(size.Width), "")
	var rows []string
	boundary := 0
	for _, probe := range probes {
		rows = append(rows, v.probeRow(probe, size.Width))
		if probe.Depth == progress.Oldest {
			boundary = len(rows)
		}
	}
	if v.IsRunning() && len(rows) > 0 {
		left := fmt.Sprintf("%s it is one of %s", themes.Running, phrase.Count(progress.Left, "commit"))
		rows = slices.Insert(rows, boundary, v.host.Theme.Accent.Paint(left))
	}
	room := max(size.Height-len(lines), 0)
	first := max(min(boundary-room/2, len(rows)-room), 0)
	lines = append(lines, rows[first:]...)
	for i, line := range lines {
		lines[i] = draw.Cut(line, size.Width)
	}
	return draw.Clip(lines, size.Width, size.Height)
}

func (v *View) heading(width int) []string {
	theme := v.host.Theme
	title := draw.Badge(theme, theme.Accent, "bisect") + " "
	title += theme.Strong.Paint(draw.CutLeft(termtext.Line(cmp.Or(v.job.Bisecting.Test, v.job.Cmd)), max(width-draw.Width(title), 1)))
	if v.answer == nil {
		doing := "Running the test on older commits."
		if len(v.job.Bisecting.Probes) == 0 {
			doing = "Learning how the test fails today."
		}
		return []string{title, doing + theme.Muted.Paint("  "+v.host.Key(action.Cancel)+" cancels")}
	}
	lines := append([]string{title}, draw.Wrap(theme.Warn, termtext.Line(pane.Sentence(v.answer.Line)), width)...)
	if v.answer.Shallow {
		lines = append(lines, "This clone is shallow; `git fetch --unshallow` gets the older commits.")
	}
	return append(lines, theme.Muted.Paint(draw.Dotted(phrase.Count(v.answer.Runs, "run"), v.host.Key(action.Back)+" goes back to the tests")))
}

func (v *View) probeRow(probe model.BisectProbe, width int) string {
	const longestSubject = 44
	theme := v.host.Theme
	glyph, ink := themes.Open, theme.Muted
	switch probe.Verdict {
	case model.ProbeSameFailure:
		glyph, ink = themes.Failed, theme.Bad
	case model.ProbePasses:
		glyph, ink = themes.Held, theme.Good
	}
	place := theme.Muted.Paint(fmt.Sprintf("%4d back", probe.Depth))
	subject := draw.Fit(termtext.Line(probe.Subject), min(width/3, longestSubject))
	return fmt.Sprintf("%s %s %s  %s  %s", ink.Paint(glyph), termtext.Line(git.Short(probe.Commit)), place, subject, ink.Paint(termtext.Line(probe.Outcome())))
}

func (v *View) diffSection(size pane.Size, focused bool) draw.Section {
	theme := v.host.Theme
	lines := v.diff.Lines(size, focused)
	added, removed := v.diff.Counts()
	return draw.Section{
		Title: theme.Strong.Paint(draw.Cut(termtext.Line(git.Short(v.answer.Commit)+" "+v.answer.Subject), size.Width*2/3)),
		Aside: phrase.Join(" ", draw.LineCounts(theme, added, removed), theme.Muted.Paint(v.diff.Position())),
		Lines: lines,
	}
}
