package ladder

import (
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	// ruleHeight is what a section takes beside its lines.
	ruleHeight = 1
	// fewestFiles are kept in view, however long the selected gate's explanation is.
	fewestFiles = 2
)

// View implements pane.Pane. Each section takes what it needs of the room that those above it have left, and the
// branch's commits fill the rest.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	keptForFiles := ruleHeight + min(p.files.Len(), fewestFiles)
	sections := []draw.Section{p.gatesSection(pane.Size{Width: size.Width, Height: size.Height - keptForFiles}, focused)}
	room := size.Height - len(sections[0].Lines)
	add := func(title string, section draw.Section) {
		if len(section.Lines) > 0 && room > ruleHeight {
			section.Title = p.host.Theme.Strong.Paint(title)
			section.Lines = section.Lines[:min(len(section.Lines), room-ruleHeight)]
			sections = append(sections, section)
			room -= ruleHeight + len(section.Lines)
		}
	}

	filesHeight := min(room-ruleHeight, max(room*2/3, fewestFiles))
	if p.files.Len() > 0 && filesHeight > 0 {
		p.filesRow = len(sections[0].Lines) + ruleHeight
		add("Files", p.filesSection(pane.Size{Width: size.Width, Height: filesHeight}, focused))
	} else {
		p.hideFiles()
	}
	add("Warnings", draw.Section{Lines: draw.Clip(p.warnings(size.Width), size.Width, room/2)})
	add("Latest", draw.Section{Lines: p.latest(size.Width, room)})
	add("Commits", draw.Section{Lines: p.commitLines(room)})
	return sections
}

// gatesSection is the gates, and under them why the selection stands as it does and what Enter will do.
func (p *Pane) gatesSection(size pane.Size, focused bool) draw.Section {
	// Most explanations fit in this many lines. Keeping them free stops the files from jumping as the cursor moves.
	const usualWhyHeight = 3
	theme := p.host.Theme
	look := draw.Look{Theme: theme, Width: size.Width, Height: p.gates.Len(), Focused: focused, NoCursor: p.host.OnFiles}
	rows := p.gates.View(look, func(gate model.Gate) string { return p.gateRow(gate, size.Width-draw.PointerWidth) })

	step := p.stepLines(size.Width)
	room := size.Height - len(rows) - len(step)
	why := p.why(size.Width)
	if room > usualWhyHeight {
		why = append([]string{""}, draw.Fill(why, max(len(why), usualWhyHeight))...)
	}
	return draw.Section{
		Title: theme.Strong.Paint("Gates"),
		Aside: theme.Muted.Paint("* required"),
		Lines: slices.Concat(rows, draw.Clip(why, size.Width, room), step),
	}
}

func (p *Pane) filesSection(size pane.Size, focused bool) draw.Section {
	theme := p.host.Theme
	look := draw.Look{Theme: theme, Width: size.Width, Height: size.Height, Focused: focused, NoCursor: !p.host.OnFiles}
	section := draw.Section{
		Lines: p.files.View(look, func(file model.ChangedFile) string { return p.fileRow(file, size.Width-draw.PointerWidth) }),
	}
	if len(section.Lines) < p.files.Len() {
		section.Aside = theme.Muted.Paint(p.files.Position())
	}
	return section
}

func (p *Pane) warnings(width int) []string {
	theme := p.host.Theme
	var lines []string
	for _, warning := range p.host.Status.Warnings {
		lines = append(lines, draw.Hang(theme.Warn.Paint(themes.Doubted)+" ", theme.Muted, warning, width)...)
	}
	return lines
}

// latest shows what was recorded last, the newest first, so that a partner's or an agent's work is seen from any tab.
func (p *Pane) latest(width, height int) []string {
	const titleWidth = 9
	theme := p.host.Theme
	var lines []string
	for _, event := range slices.Backward(p.events[max(len(p.events)-height, 0):]) {
		text := phrase.Join(" ", theme.Judge(event.Good).Paint(event.Result), theme.Muted.Paint(event.Text))
		lines = append(lines, draw.Spread(draw.Fit(event.Title, titleWidth)+text, theme.Muted.Paint(ageOf(event.Last())), width))
	}
	return lines
}

// commitLines has the change's own commits stand out from the base's.
func (p *Pane) commitLines(height int) []string {
	theme := p.host.Theme
	var lines []string
	for _, commit := range p.commits[:max(min(len(p.commits), height), 0)] {
		if commit.IsOwn {
			lines = append(lines, theme.Accent.Paint(themes.Running+" "+git.Short(commit.ID))+" "+commit.Subject)
		} else {
			lines = append(lines, theme.Muted.Paint(themes.Open+" "+git.Short(commit.ID)+" "+commit.Subject))
		}
	}
	return lines
}
