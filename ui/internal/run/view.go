package run

import (
	"fmt"
	"path/filepath"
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

func (p *Pane) columnWidth(width int) int {
	if len(p.sides) < 2 {
		return width
	}
	return (width - draw.Width(divider)) / 2
}

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, _ bool) []draw.Section {
	if len(p.sides) == 0 {
		return p.host.Empty(size, "Nothing has run yet.",
			"Runs stream here as they happen: yours, those from another shell, and a coding agent's.", action.Prove, action.RunRed)
	}
	theme, first := p.host.Theme, p.sides[0]
	top := draw.Section{Lines: p.columns(size.Width, headingLines, p.heading)}
	log := draw.Section{
		Title: theme.Muted.Paint(termtext.Line(filepath.Base(first.Path))),
		Lines: p.columns(size.Width, size.Height-headingLines-1, func(s *side, _ int) []string { return s.log.Lines() }),
	}
	if len(p.sides) > 1 {
		log.Title = ""
		return []draw.Section{top, log}
	}
	mode := ""
	if first.Job != nil || first.Record == nil && first.Cmd == "" {
		mode = map[bool]string{true: "following", false: "held"}[first.log.Following()]
	}
	log.Aside = theme.Muted.Paint(draw.Dotted(first.log.Position(), mode))
	if index := p.index(); index >= 0 {
		top.Aside = theme.Muted.Paint(fmt.Sprintf("run %d of %d", index+1, len(p.runs())))
	}
	return []draw.Section{top, log}
}

func (p *Pane) columns(width, height int, lines func(*side, int) []string) []string {
	width = p.columnWidth(width)
	joined := draw.Fill(lines(p.sides[0], width), height)
	for _, s := range p.sides[1:] {
		for i, line := range draw.Fill(lines(s, width), height) {
			joined[i] = draw.Fit(joined[i], width) + ansi.ResetStyle + p.host.Theme.Border.Paint(divider) + line
		}
	}
	return joined
}

func (p *Pane) heading(s *side, width int) []string {
	theme := p.host.Theme
	ink, state := p.standing(s)
	if own, named := map[model.GateID]themes.Ink{model.GateRed: theme.Bad, model.GateGreen: theme.Good}[model.GateID(s.Name)]; named {
		ink = own // a green badge that says red would need a second look
	}
	badge := ink.With(theme.Inverse).With(theme.Strong).Paint(" " + termtext.Line(s.Name) + " ")
	command := theme.Muted.Paint("$ ") + termtext.Line(s.Cmd)
	if s.Cmd == "" && s.Record == nil {
		command = theme.Muted.Paint("Another program writes this log; its command shows once it is recorded.")
	} else if s.Cmd == "" {
		command = model.GistOf(s.Record).Text
	}
	return []string{draw.Cut(badge+" "+state, width), draw.Cut(command, width)}
}

// standing words how a run is going, or how it went.
func (p *Pane) standing(s *side) (themes.Ink, string) {
	theme, record := p.host.Theme, s.Record
	switch {
	case s.Job != nil:
		return theme.Accent, draw.Dotted(theme.Accent.Paint(themes.Running+" running "+phrase.Duration(time.Since(s.Job.StartedAt))), p.counts(s.log.Counts()))
	case record == nil:
		written := s.Written
		if p.grew.After(written) {
			written = p.grew
		}
		return theme.Accent, draw.Dotted(resultOf(s.RunLog), p.counts(s.log.Counts()), theme.Muted.Paint("last output "+phrase.Ago(time.Since(written))))
	}
	ink, mark := theme.Muted, ""
	if gist := model.GistOf(record); gist.Result != "" {
		ink, mark = theme.Judge(gist.Good), map[bool]string{true: themes.Held, false: themes.Failed}[gist.Good]+" "
	}
	result := ink.Paint(mark + termtext.Line(resultOf(s.RunLog)))
	if tests := record.Tests; tests != nil && tests.Passed+tests.Failed > 0 && (record.Outcome == string(runner.Passed) || record.Outcome == string(runner.Failed)) {
		result = ink.Paint(mark) + p.counts(runner.Counts{Passed: tests.Passed, Failed: tests.Failed, Skipped: tests.Skipped})
	}
	return ink, draw.Dotted(result, theme.Muted.Paint(facts(record)))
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
