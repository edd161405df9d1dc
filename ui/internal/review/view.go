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
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// From this height on there is room for the checklist beside the diff.
const tallEnough = 28

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	switch {
	case !p.loaded:
		return []draw.Section{{}}
	case p.problem != nil:
		return p.host.Empty(size, "The change cannot be shown.", pane.Sentence(p.problem.Error()))
	case len(p.rows) == 0 && !p.since:
		return p.host.Empty(size, "Nothing differs from the base yet.", "The diff appears here as you edit, for a partner to mark blockers and give a verdict.")
	}
	theme, height := p.host.Theme, p.diffHeight(size)
	look := draw.Look{Theme: theme, Width: size.Width, Focused: focused}
	rows := p.list.Render(look, len(p.rows), height, func(i int) string { return p.line(i, size.Width-2) })
	top := draw.Section{Lines: append(p.heading(size.Width), draw.Fill(rows, height)...)}
	if len(rows) < len(p.rows) {
		top.Aside = theme.Muted.Paint(fmt.Sprintf("%d%%", 100*(p.list.Cursor+1)/len(p.rows)))
	}
	if p.notesHeight(size) == 0 {
		return []draw.Section{top}
	}
	notes, position := p.notes.Window(p.noteLines(size.Width), p.notesHeight(size)-1)
	if position != "" {
		position = p.host.Key(action.DetailDown) + " " + p.host.Key(action.DetailUp) + " scroll " + themes.Dot + " " + position
	}
	return []draw.Section{top, {Title: theme.Strong.Paint("To check"), Aside: theme.Muted.Paint(position), Lines: notes}}
}

// notesHeight includes the rule.
func (p *Pane) notesHeight(size pane.Size) int {
	if (size.Height >= tallEnough) == p.toggled {
		return 0
	}
	return max(size.Height/3, min(size.Height/2+1, 9))
}

func (p *Pane) diffHeight(size pane.Size) int {
	return size.Height - len(p.heading(size.Width)) - p.notesHeight(size)
}

func (p *Pane) heading(width int) []string {
	theme, sheet := p.host.Theme, p.sheet
	added, removed := 0, 0
	for _, file := range sheet.Files {
		plus, minus := file.Counts()
		added, removed = added+plus, removed+minus
	}
	from := "against " + git.Short(sheet.From)
	if p.since && sheet.FailedAt != "" {
		from = "since the failed review, " + git.Short(sheet.From)
	}
	change := phrase.Join("  ", theme.Strong.Paint(phrase.Count(len(sheet.Files), "file")), p.churn(added, removed), theme.Muted.Paint(from))
	var standing string
	switch {
	case len(p.blockers) > 0:
		standing = theme.Bad.Paint(phrase.Count(len(p.blockers), "blocker") + " to record")
	case len(sheet.Uncommitted) > 0:
		standing = theme.Warn.Paint("not committed")
	case sheet.Last != nil:
		standing = "last verdict " + theme.Judge(sheet.Last.Approved).Paint(termtext.Line(string(sheet.Last.Verdict)))
	}
	return []string{draw.Spread(change, standing, width)}
}

func (p *Pane) churn(added, removed int) string {
	return p.host.Theme.Good.Paint(fmt.Sprintf("+%d", added)) + " " + p.host.Theme.Bad.Paint(fmt.Sprintf("-%d", removed))
}

func (p *Pane) line(index, width int) string {
	theme, at := p.host.Theme, p.rows[index]
	var text string
	tint := themes.Ink{}
	switch at.kind {
	case gapRow:
		return ""
	case hunkRow:
		return theme.Muted.Paint("     " + themes.Folded + " " + termtext.Line(at.section))
	case fileRow:
		text = p.fileLine(at.file)
	case lineRow:
		number, sign, code := fmt.Sprintf("%4d", at.line.New), " ", at.code.Paint(theme)
		switch at.line.Op {
		case diff.Add:
			sign, tint = theme.Good.With(theme.Strong).Paint("+"), theme.Added
		case diff.Remove:
			number, sign, tint, code = "    ", theme.Bad.With(theme.Strong).Paint("-"), theme.Removed, theme.Bad.Paint(at.code.Text())
		}
		text = theme.Muted.Paint(number) + " " + sign + " " + ansi.TruncateLeft(code, p.column, "")
	}
	if index == p.list.Cursor || !p.host.TrueColour {
		tint = themes.Ink{}
	}
	return tint.Paint(draw.Spread(text, draw.Cut(p.remark(index), width/2), width))
}

func (p *Pane) fileLine(file *diff.File) string {
	theme, remark := p.host.Theme, ""
	switch {
	case file.Binary:
		remark = "binary"
	case file.Status == diff.Renamed || file.Status == diff.Copied:
		remark = string(file.Status) + " from " + file.OldPath
	case file.Status != diff.Modified:
		remark = string(file.Status)
	}
	return phrase.Join("  ", theme.Accent.With(theme.Strong).Paint(termtext.Line(file.Path)), p.churn(file.Counts()), theme.Muted.Paint(termtext.Line(remark)))
}

// remark is what stands beside the first row at a line: a blocker, or the word that no test notices it.
func (p *Pane) remark(index int) string {
	theme, at := p.host.Theme, p.rows[index]
	if before := p.rows[max(index-1, 0)]; index > 0 && before.kind == lineRow && before.file == at.file && before.number == at.number {
		return ""
	}
	if own := markAt(p.blockers, at); own >= 0 {
		return theme.Bad.With(theme.Strong).Paint(themes.Failed + " " + termtext.Line(p.blockers[own].Text))
	}
	// The lines of an earlier review mean something only in the code that it saw.
	if last := markAt(p.sheet.Marks, at); last >= 0 && p.sheet.FailedAt == "" {
		return theme.Bad.Paint(themes.Failed + " " + termtext.Line(p.sheet.Marks[last].Text))
	}
	if at.kind == lineRow && slices.ContainsFunc(p.sheet.Unnoticed, func(hunk model.Hunk) bool { return hunk.File == at.file.Path && hunk.Line == at.number }) {
		return theme.Warn.Paint(themes.Doubted + " no test notices this")
	}
	return ""
}
