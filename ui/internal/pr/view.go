package pr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/glamour/v2"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Prose is hard to read in longer lines.
const widestBody = 110

// rendering is everything that the drawn body depends on.
type rendering struct {
	markdown string
	width    int
	theme    *themes.Theme
	raw      bool
}

var foldTitle = lazyre.New(`(?m)^(?:<details>)?\s*<summary>(.*)</summary>$`)

func (r rendering) lines() []string {
	if r.raw {
		return draw.Prose(r.markdown, r.width)
	}
	// A terminal has no folds, and glamour would drop their titles with the tags.
	markdown := foldTitle().ReplaceAllString(termtext.Plain(r.markdown), "### "+themes.Unfolded+" $1")
	// Terminals disagree on the width of an emoji.
	markdown = strings.NewReplacer("<details>\n", "", "</details>\n", "", "✅", themes.Held, "⬜", themes.Open).Replace(markdown + "\n")
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(r.theme.Markdown()), glamour.WithWordWrap(min(r.width, widestBody)))
	if err == nil {
		markdown, err = renderer.Render(markdown)
	}
	if err != nil {
		return draw.Prose(r.markdown, r.width)
	}
	// An entity in the text can have become a control character by now.
	var lines []string
	for line := range strings.SplitSeq(termtext.Coloured(markdown), "\n") {
		blank := strings.TrimSpace(termtext.Plain(line)) == ""
		if !blank {
			lines = append(lines, termtext.ExpandTabs(line))
		} else if len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
	}
	return lines
}

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, _ bool) []draw.Section {
	switch {
	case !p.loaded:
		return []draw.Section{{}}
	case p.problem != nil:
		return p.host.Empty(size, "The PR body cannot be rendered.", pane.Sentence(p.problem.Error()))
	case p.host.Status.RecordCount < 2:
		return p.host.Empty(size, "There is no evidence to show yet.", "The pull request's body is written from the ledger and the diff, and appears here as the drill goes on.")
	}
	theme := p.host.Theme
	top := draw.Section{Lines: draw.Clip(p.heading(size.Width), size.Width, max(size.Height/3, 1))}
	lines, position := p.scroll.Window(p.lines, size.Height-len(top.Lines)-1)
	if found := p.found - p.scroll.Top; found >= 0 && found < len(lines) {
		lines = slices.Clone(lines)
		lines[found] = theme.Selected(draw.Fit(lines[found], size.Width))
	}
	return []draw.Section{top, {Title: p.standing(), Aside: theme.Muted.Paint(position), Lines: lines}}
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	lines := draw.Wrap(theme.Strong, cmp.Or(p.pr.Title, "(no title yet)"), width)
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

func (p *Pane) standing() string {
	theme := p.host.Theme
	recorded, lint := theme.Warn.Paint(themes.Open+" preview, not recorded"), "not linted"
	if p.pr.UpToDate {
		recorded = theme.Good.Paint(themes.Held + " recorded")
	}
	if p.pr.Lint != nil {
		lint = theme.Judge(p.pr.Lint.OK).Paint(fmt.Sprintf("lint %d", p.pr.Lint.Score))
	}
	return draw.Dotted(recorded, lint)
}
