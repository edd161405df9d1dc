package pr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, _ bool) []draw.Section {
	switch {
	case !p.loaded:
		return []draw.Section{{}}
	case p.problem != nil:
		return p.host.Empty(size, "The PR body cannot be rendered.", p.host.Explain(p.problem))
	case p.host.Status.RecordCount < 2:
		return p.host.Empty(size, "There is no evidence to show yet.", "The pull request's body is written from the ledger and the diff, and appears here as the drill goes on.")
	}
	theme := p.host.Theme
	top := draw.Section{Lines: draw.Clip(p.heading(size.Width), size.Width, max(size.Height/3, 1))}
	lines, position := p.scroll.Window(p.lines, size.Height-len(top.Lines)-1)
	if found := p.match - p.scroll.Top; found >= 0 && found < len(lines) {
		lines = slices.Clone(lines)
		lines[found] = theme.Selected(draw.Fit(lines[found], size.Width))
	}
	return []draw.Section{top, {Title: p.state(), Aside: theme.Muted.Paint(position), Lines: lines}}
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	lines := draw.Wrap(theme.Strong, cmp.Or(p.pr.Title, "(no title yet)"), width)
	lines = append(lines, p.destinationLines(width)...)
	if len(p.host.Status.Uncommitted) > 0 {
		lines = append(lines, draw.Wrap(theme.Warn, "The body is about the last commit, without the edits made since.", width)...)
	}
	for _, warning := range p.pr.Warnings {
		lines = append(lines, draw.Wrap(theme.Warn, warning, width)...)
	}
	if p.pr.Lint != nil {
		lines = append(lines, p.host.LintLines(p.pr.Lint.Issues, width)...)
	}
	return lines
}

// destinationLines read such as "fix/empty-cart → main in github.com/acme/shop".
func (p *Pane) destinationLines(width int) []string {
	theme := p.host.Theme
	to := p.destination
	var lines []string
	if to.Head != "" {
		route := to.Head + " → " + cmp.Or(to.Base, "the default branch")
		if to.Repository != "" {
			route += " in " + to.Repository
		}
		lines = draw.Wrap(theme.Accent, route, width)
	}
	return append(lines, draw.Wrap(theme.Warn, strings.Join(to.Remarks, " "), width)...)
}

func (p *Pane) state() string {
	theme := p.host.Theme
	recorded := theme.Warn.Paint(themes.Open + " preview, not recorded")
	if p.pr.UpToDate {
		recorded = theme.Good.Paint(themes.Held + " recorded")
	}
	lint := "not linted"
	if p.pr.Lint != nil {
		lint = theme.Judge(p.pr.Lint.OK).Paint(fmt.Sprintf("lint %d", p.pr.Lint.Score))
	}
	return draw.Dotted(recorded, lint)
}
