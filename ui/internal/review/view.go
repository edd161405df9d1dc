package review

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	headingLines = 1
	// tallEnough is the height from which the notes are shown below the diff.
	tallEnough = 28
)

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	switch {
	case !p.loaded:
		return []draw.Section{{}}
	case p.problem != nil:
		return p.host.Empty(size, "The change cannot be shown.", pane.Sentence(p.problem.Error()))
	case p.diff.Len() == 0 && !p.sinceFailed:
		return p.host.Empty(size, "Nothing differs from the base yet.", "The diff appears here as you edit, for a partner to mark blockers and give a verdict.")
	}
	theme := p.host.Theme
	look := draw.Look{Theme: theme, Width: size.Width, Height: p.diffHeight(size), Focused: focused}
	lines := p.diff.View(look, func(r row) string { return p.line(r, size.Width-draw.PointerWidth) })
	top := draw.Section{Lines: append([]string{p.heading(size.Width)}, draw.Fill(lines, look.Height)...)}
	if len(lines) < p.diff.Len() {
		top.Aside = theme.Muted.Paint(fmt.Sprintf("%d%%", 100*(p.diff.Cursor()+1)/p.diff.Len()))
	}
	if p.notesHeight(size) == 0 {
		return []draw.Section{top}
	}
	notes, position := p.notes.Window(p.noteLines(size.Width), p.notesHeight(size)-1)
	return []draw.Section{top, {Title: theme.Strong.Paint("To check"), Aside: p.host.DetailPosition(position), Lines: notes}}
}

// notesHeight includes the rule.
func (p *Pane) notesHeight(size pane.Size) int {
	shown := size.Height >= tallEnough
	if p.notesToggled {
		shown = !shown
	}
	if !shown {
		return 0
	}
	return max(size.Height/3, min(size.Height/2+1, 9))
}

func (p *Pane) diffHeight(size pane.Size) int {
	return size.Height - headingLines - p.notesHeight(size)
}

func (p *Pane) heading(width int) string {
	theme := p.host.Theme
	var added, removed int
	for _, file := range p.sheet.Files {
		plus, minus := file.Counts()
		added += plus
		removed += minus
	}
	from := "against " + git.Short(p.sheet.From)
	if p.sinceFailed && p.sheet.FailedAt != "" {
		from = "since the failed review, " + git.Short(p.sheet.From)
	}
	files := theme.Strong.Paint(phrase.Count(len(p.sheet.Files), "file"))
	return draw.Spread(phrase.Join("  ", files, p.lineCounts(added, removed), theme.Muted.Paint(from)), p.reviewState(), width)
}

func (p *Pane) reviewState() string {
	theme := p.host.Theme
	switch {
	case len(p.blockers) > 0:
		return theme.Bad.Paint(phrase.Count(len(p.blockers), "blocker") + " to record")
	case len(p.sheet.Uncommitted) > 0:
		return theme.Warn.Paint("not committed")
	case p.sheet.Last != nil:
		return "last verdict " + theme.Judge(p.sheet.Last.Approved).Paint(termtext.Line(string(p.sheet.Last.Verdict)))
	}
	return ""
}

func (p *Pane) lineCounts(added, removed int) string {
	return p.host.Theme.Good.Paint(fmt.Sprintf("+%d", added)) + " " + p.host.Theme.Bad.Paint(fmt.Sprintf("-%d", removed))
}

func (p *Pane) line(r row, width int) string {
	var text string
	switch r.kind {
	case gapRow:
		return ""
	case hunkRow:
		return p.host.Theme.Muted.Paint("     " + themes.Folded + " " + termtext.Line(r.function))
	case fileRow:
		text = p.fileLine(r.file)
	case lineRow:
		text = p.codeLine(r)
	}
	return p.tint(r).Paint(draw.Spread(text, draw.Cut(p.remark(r), width/2), width))
}

func (p *Pane) codeLine(r row) string {
	theme := p.host.Theme
	number := fmt.Sprintf("%4d", r.line.New)
	sign := " "
	code := r.code.Paint(theme)
	switch r.line.Op {
	case diff.Add:
		sign = theme.Good.With(theme.Strong).Paint("+")
	case diff.Remove:
		number = "    "
		sign = theme.Bad.With(theme.Strong).Paint("-")
		code = theme.Bad.Paint(r.code.Text())
	}
	return theme.Muted.Paint(number) + " " + sign + " " + ansi.TruncateLeft(code, p.column, "")
}

// tint is the background of an added or removed line.
func (p *Pane) tint(r row) themes.Ink {
	if r.kind != lineRow || r.index == p.diff.Cursor() || !p.host.TrueColour {
		return themes.Ink{}
	}
	switch r.line.Op {
	case diff.Add:
		return p.host.Theme.Added
	case diff.Remove:
		return p.host.Theme.Removed
	}
	return themes.Ink{}
}

func (p *Pane) fileLine(file *diff.File) string {
	theme := p.host.Theme
	remark := ""
	switch {
	case file.Binary:
		remark = "binary"
	case file.Status == diff.Renamed || file.Status == diff.Copied:
		remark = string(file.Status) + " from " + file.OldPath
	case file.Status != diff.Modified:
		remark = string(file.Status)
	}
	return phrase.Join("  ", theme.Accent.With(theme.Strong).Paint(termtext.Line(file.Path)), p.lineCounts(file.Counts()), theme.Muted.Paint(termtext.Line(remark)))
}

// remark is a blocker on the row's line, or the warning that no test notices the line.
func (p *Pane) remark(r row) string {
	theme := p.host.Theme
	// Removed lines share the number of the line before them. Only the first row with a number gets the remark.
	if r.index > 0 {
		above := p.diff.Rows()[r.index-1]
		if above.kind == lineRow && above.file == r.file && above.number == r.number {
			return ""
		}
	}
	if own := markAt(p.blockers, r); own >= 0 {
		return theme.Bad.With(theme.Strong).Paint(themes.Failed + " " + termtext.Line(p.blockers[own].Text))
	}
	// The lines of an earlier review are right only while the code is what it saw.
	if last := markAt(p.sheet.Marks, r); last >= 0 && p.sheet.FailedAt == "" {
		return theme.Bad.Paint(themes.Failed + " " + termtext.Line(p.sheet.Marks[last].Text))
	}
	if r.kind == lineRow && slices.ContainsFunc(p.sheet.Unnoticed, func(hunk model.Hunk) bool { return hunk.File == r.file.Path && hunk.Line == r.number }) {
		return theme.Warn.Paint(themes.Doubted + " no test notices this")
	}
	return ""
}
