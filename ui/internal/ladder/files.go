package ladder

import (
	"context"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// outlineKey is the parts of the status that the change's outline depends on.
type outlineKey struct {
	drill               *model.Drill
	taskDir, head, tree string
	records             int
}

// loadOutline reads the files and the commits again, if they may have changed.
func (p *Pane) loadOutline() tea.Cmd {
	status := &p.host.Status
	key := outlineKey{p.host.Drill, status.Info.Dir, status.Head, status.Tree, status.RecordCount}
	if key == p.outlined {
		return nil
	}
	p.outlined = key
	read := func(ctx context.Context, d *model.Drill) (model.ChangeOutline, error) { return d.OutlineChange(ctx) }
	return pane.Replace(p.host, &p.loading, read, func(outline model.ChangeOutline, err error) tea.Cmd {
		if err != nil { // the Review tab says why; the next status tries again
			p.outlined = outlineKey{}
		}
		p.showFiles(outline.Files)
		p.commits = outline.Commits
		return nil
	})
}

// showFiles keeps the cursor on its file.
func (p *Pane) showFiles(files []model.ChangedFile) {
	was, _ := p.files.Selected()
	p.files.SetRows(files)
	if index := slices.IndexFunc(files, func(file model.ChangedFile) bool { return file.Path == was.Path }); index >= 0 {
		p.files.Select(index)
	}
	if len(files) == 0 {
		p.hideFiles()
	}
}

// hideFiles takes the cursor back to the gates, when no file is in view.
func (p *Pane) hideFiles() {
	p.filesRow = 0
	p.host.SelectFiles(false)
}

func (p *Pane) announceFile() tea.Cmd {
	file, ok := p.files.Selected()
	if !ok || !p.host.OnFiles {
		return nil
	}
	return pane.Send(pane.FileSelected(file.Path))
}

func (p *Pane) doOnFile(id action.ID) tea.Cmd {
	file, _ := p.files.Selected()
	switch id {
	case action.OpenDiff:
		return pane.Send(pane.FileDiff(file.Path))
	case action.Edit:
		return p.host.Edit(file.Path, file.FirstLine)
	}
	return flow.WithTask(p.host, func() tea.Cmd { return p.switchSide(file) })
}

func otherSide(side model.Side) model.Side {
	if side == model.SideTest {
		return model.SideFix
	}
	return model.SideTest
}

func (p *Pane) switchSide(file model.ChangedFile) tea.Cmd {
	side := otherSide(file.Side)
	choose := func(ctx context.Context, d *model.Drill) (model.ChangeOutline, error) {
		if err := d.ChooseSide(ctx, file, side); err != nil {
			return model.ChangeOutline{}, err
		}
		return d.OutlineChange(ctx) // a second key must find the new side
	}
	return pane.Work(p.host, "Switching the side", choose, func(outline model.ChangeOutline) tea.Cmd {
		p.showFiles(outline.Files)
		return p.host.Recorded("The next proof counts " + file.Path + " as " + string(side) + ".")
	})
}

func (p *Pane) blockedOnFile(id action.ID) string {
	file, _ := p.files.Selected()
	switch {
	case !p.host.OnFiles:
		return "select a file below the gates first"
	case id == action.Edit && file.Status == diff.Deleted:
		return "this file was deleted"
	case id == action.SwitchSide && file.Side == model.SideBoth:
		return "this file holds both code and tests, and a proof takes them apart"
	}
	return ""
}

// sideMeanings say what a proof does with a file.
var sideMeanings = map[model.Side]string{
	model.SideFix:  "Part of the fix: red runs without it, and green with it.",
	model.SideTest: "Part of the tests: both red and green run with it.",
	model.SideBoth: "Code and tests in one file: red runs with only its tests.",
}

// fileRow draws a file's side, its name, a dot if it is not committed, and its line counts.
func (p *Pane) fileRow(file model.ChangedFile, width int) string {
	const sideWidth = 5
	theme := p.host.Theme
	sideInk := theme.Accent
	if file.Side == model.SideTest {
		sideInk = theme.Muted
	}
	dot := ""
	if slices.Contains(p.host.Status.Uncommitted, file.Path) {
		dot = theme.Warn.Paint("•")
	}
	counts := draw.LineCounts(theme, file.Added, file.Removed)
	room := width - sideWidth - draw.Width(dot+counts) - 1
	name := termtext.Line(file.Path)
	if draw.Width(name) > room {
		name = draw.CutLeft(path.Base(name), room)
	}
	return draw.Spread(sideInk.Paint(draw.Fit(string(file.Side), sideWidth))+name+dot, counts, width)
}
