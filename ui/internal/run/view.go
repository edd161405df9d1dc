package run

import (
	"cmp"
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	headingLines = 2
	divider      = " │ "
)

// logHeight is what the heading and the rule below it leave.
func logHeight(size pane.Size) int { return size.Height - headingLines - 1 }

func (p *Pane) columnWidth(width int) int {
	if len(p.columns) < 2 {
		return width
	}
	return (width - draw.Width(divider)) / 2
}

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	switch {
	case p.showsBisection():
		return p.bisection.Sections(size, focused)
	case len(p.columns) == 0 && len(p.host.Status.Runs)+len(p.host.Tryouts.Runs) > 0:
		return []draw.Section{{}} // its tests are being read
	case len(p.columns) == 0:
		return p.host.Empty(size, "Nothing has run yet.",
			"A run's log streams here, whoever started it. Afterwards its tests are listed, the failures first.",
			action.Watch, action.TryCommand, action.Prove)
	case p.showsTests():
		return p.withPosition(p.tests.Sections(p.split(size), focused), p.current)
	}
	width := p.columnWidth(size.Width)
	top := draw.Section{Lines: p.joinColumns(width, headingLines, func(c *column) []string { return p.heading(c, width) })}
	log := draw.Section{Lines: p.joinColumns(width, logHeight(size), func(c *column) []string { return c.log.Lines() })}
	if len(p.columns) > 1 {
		return []draw.Section{top, log}
	}
	only := p.columns[0]
	muted := p.host.Theme.Muted
	log.Title = muted.Paint("log")
	log.Aside = muted.Paint(draw.Dotted(only.log.Position(), only.followState()))
	if p.isLive() {
		p.listFailuresAbove(&top, &log, size.Width)
	}
	return p.withPosition([]draw.Section{top, log}, only.run)
}

func (p *Pane) withPosition(sections []draw.Section, run model.RunLog) []draw.Section {
	if index := p.indexOf(run); index >= 0 && sections[0].Aside == "" {
		sections[0].Aside = p.host.Theme.Muted.Paint(fmt.Sprintf("run %d of %d", index+1, len(p.runs())))
	}
	return sections
}

// listFailuresAbove lists the failures so far above a live log. They take their room from the log's oldest lines.
func (p *Pane) listFailuresAbove(top, log *draw.Section, width int) {
	theme := p.host.Theme
	view := p.columns[0].log
	failing := view.Failing()
	listed := min(len(failing), len(log.Lines)/3)
	for _, name := range failing[:listed] {
		top.Lines = append(top.Lines, theme.Bad.Paint(themes.Failed+" ")+draw.CutLeft(termtext.Line(name), width-2))
	}
	if written := view.Lines(); view.Following() {
		log.Lines = written[max(len(written)+listed-len(log.Lines), 0):]
	}
}

func (p *Pane) split(size pane.Size) pane.Split {
	theme := p.host.Theme
	run := p.current
	state := draw.Dotted(p.tests.Counts(), theme.Muted.Paint(factsOf(run)))
	second := p.commandLine(run)
	if command := p.tests.Table().Cmd; command != "" {
		second = theme.Muted.Paint("$ ") + termtext.Line(command)
	}
	if filter := p.tests.Filter(); filter != "" {
		second = theme.Warn.Paint("only tests with “"+termtext.Line(filter)+"”") + "  " + second
	}
	heading := []string{draw.Cut(p.badge(run, theme.Muted)+" "+state, size.Width), draw.Cut(second, size.Width)}
	return p.host.Split(size, heading, p.tests.Len())
}

// followState is "" for a log that will not grow.
func (c *column) followState() string {
	writtenByAnotherProgram := c.run.Record == nil && c.run.Cmd == ""
	switch {
	case !c.run.IsRunning() && !writtenByAnotherProgram:
		return ""
	case c.log.Following():
		return "following"
	}
	return "held"
}

func (p *Pane) joinColumns(width, height int, linesOf func(*column) []string) []string {
	joined := draw.Fill(linesOf(p.columns[0]), height)
	for _, c := range p.columns[1:] {
		for i, line := range draw.Fill(linesOf(c), height) {
			joined[i] = draw.Fit(joined[i], width) + ansi.ResetStyle + p.host.Theme.Border.Paint(divider) + line
		}
	}
	return joined
}

func (p *Pane) heading(c *column, width int) []string {
	ink, state := p.describe(c)
	return []string{draw.Cut(p.badge(c.run, ink)+" "+state, width), draw.Cut(p.commandLine(c.run), width)}
}

// badge names a run. Red's is red even when red went well: a green badge that says "red" would confuse.
func (p *Pane) badge(run model.RunLog, ink themes.Ink) string {
	theme := p.host.Theme
	switch model.GateID(run.Name) {
	case model.GateRed:
		ink = theme.Bad
	case model.GateGreen:
		ink = theme.Good
	}
	return draw.Badge(theme, ink, termtext.Line(run.Name))
}

func (p *Pane) commandLine(run model.RunLog) string {
	switch {
	case run.Cmd != "":
		return p.host.Theme.Muted.Paint("$ ") + termtext.Line(run.Cmd)
	case run.Record != nil:
		return model.GistOf(run.Record).Text
	}
	return p.host.Theme.Muted.Paint("Another program writes this log; its command shows once it is recorded.")
}

// describe says how a run is going, or how it went, and gives the ink for its badge.
func (p *Pane) describe(c *column) (themes.Ink, string) {
	theme := p.host.Theme
	switch {
	case c.run.IsRunning():
		running := themes.Running + " running " + phrase.Duration(time.Since(c.run.Started()))
		return theme.Accent, draw.Dotted(theme.Accent.Paint(running), p.counts(c.log.Counts()))
	case c.run.Tryout != nil:
		ink := theme.Judge(c.run.Tryout.Outcome == runner.Passed)
		return ink, draw.Dotted(ink.Paint(resultOf(c.run)), theme.Muted.Paint(factsOf(c.run)))
	case c.run.Record == nil:
		silence := min(time.Since(c.run.Written), time.Since(p.lastOutput))
		return theme.Accent, draw.Dotted(resultOf(c.run), p.counts(c.log.Counts()), theme.Muted.Paint("last output "+phrase.Ago(silence)))
	}
	return p.describeRecorded(c.run)
}

func (p *Pane) describeRecorded(run model.RunLog) (themes.Ink, string) {
	theme := p.host.Theme
	record := run.Record
	ink := theme.Muted
	glyph := ""
	if gist := model.GistOf(record); gist.Result != "" {
		ink = theme.Judge(gist.Good)
		glyph = themes.Failed + " "
		if gist.Good {
			glyph = themes.Held + " "
		}
	}
	result := ink.Paint(glyph + termtext.Line(resultOf(run)))
	ranToTheEnd := record.Outcome == string(runner.Passed) || record.Outcome == string(runner.Failed)
	if tests := record.Tests; ranToTheEnd && tests != nil && tests.Passed+tests.Failed > 0 {
		result = ink.Paint(glyph) + p.counts(runner.Counts{Passed: tests.Passed, Failed: tests.Failed, Skipped: tests.Skipped})
	}
	return ink, draw.Dotted(result, theme.Muted.Paint(facts(record)))
}

// resultOf is how a run that is not in progress ended.
func resultOf(run model.RunLog) string {
	switch {
	case run.Record != nil:
		return cmp.Or(model.GistOf(run.Record).Result, run.Record.Outcome)
	case run.Tryout != nil:
		return run.Tryout.Summary
	case run.Cmd != "":
		return "ended"
	}
	return "no record yet"
}

func factsOf(run model.RunLog) string {
	switch {
	case run.Record != nil:
		return facts(run.Record)
	case run.Tryout == nil:
		return ""
	}
	took := phrase.Duration(time.Duration(run.Tryout.DurationMs) * time.Millisecond)
	return draw.Dotted(took, phrase.Ago(time.Since(run.Ended())), "not recorded")
}

func facts(record *ledger.Record) string {
	var exitOnly, took, where string
	if record.Kind == ledger.KindTest && record.Outcome != "" && record.Tests == nil {
		exitOnly = model.ExitCodeOnly
	}
	if record.DurationMs > 0 {
		took = phrase.Duration(time.Duration(record.DurationMs) * time.Millisecond)
	}
	if record.Proof != "" {
		where = "in a scratch checkout"
	}
	return draw.Dotted(exitOnly, took, phrase.Ago(time.Since(record.Time())), where)
}

func (p *Pane) counts(counts runner.Counts) string {
	part := func(ink themes.Ink, n int, what string) string {
		if n == 0 {
			return ""
		}
		return ink.Paint(fmt.Sprintf("%d %s", n, what))
	}
	theme := p.host.Theme
	return phrase.Join(", ", part(theme.Bad, counts.Failed, "failed"), part(theme.Good, counts.Passed, "passed"), part(theme.Warn, counts.Skipped, "skipped"))
}
