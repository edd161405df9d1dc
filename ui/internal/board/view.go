package board

import (
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	mostRows = 24
	// frameLines are the lines that are not rows: two borders, the filter, two rules and the selected task's details.
	frameLines = 6

	gap = "  "
	// The widths of the columns. The title has the rest.
	markWidth    = 2
	ladderWidth  = 8
	ageWidth     = 4
	verdictWidth = len("READY at a1b2c3d")
	// leastTitleWidth is what the title keeps in a narrow window, at the cost of the branch.
	leastTitleWidth = 20
)

// View implements dialog.Dialog.
func (b *board) View(theme *themes.Theme, width, height int) draw.Box {
	look := draw.Look{Theme: theme, Width: width, Height: min(height-frameLines, mostRows, max(len(b.all), 1)), Focused: true}
	columns := b.columnsFor(width - draw.PointerWidth)
	rows := b.matching.View(look, func(task model.TaskSummary) string { return b.row(theme, task, columns) })
	details := ""
	selected, ok := b.matching.Selected()
	switch {
	case ok:
		details = b.details(selected)
	case len(b.all) == 0:
		rows = []string{theme.Muted.Paint("  There are no tasks yet. A task keeps the proof of one fix.")}
	default:
		rows = []string{theme.Muted.Paint("  Nothing matches.")}
	}
	return draw.Box{Ink: theme.Accent, Caption: b.hints(theme), Sections: []draw.Section{
		{Title: theme.Strong.Paint("Tasks"), Lines: []string{b.filterLine(theme, width)}},
		{Aside: theme.Muted.Paint(b.matching.Position()), Lines: draw.Fill(rows, look.Height)},
		{Lines: []string{theme.Muted.Paint(details)}},
	}}
}

func (b *board) filterLine(theme *themes.Theme, width int) string {
	prompt := theme.Accent.Paint("> ")
	if b.filter.Value() == "" {
		return prompt + theme.Inverse.Paint("t") + theme.Muted.Paint("ype to filter")
	}
	return prompt + draw.CutLeft(termtext.Plain(b.filter.Value()), width-3) + theme.Inverse.Paint(" ")
}

// columns are the widths that depend on the window. A branch of 0 is left out.
type columns struct{ title, branch int }

func (b *board) columnsFor(width int) columns {
	room := width - markWidth - ladderWidth - ageWidth - verdictWidth - 3*len(gap)
	longestBranch := 0
	for _, task := range b.all {
		longestBranch = max(longestBranch, len(task.Branch))
	}
	branch := min(longestBranch, room*2/5)
	if branch <= 0 || room-branch-len(gap) < leastTitleWidth {
		return columns{title: max(room, 1)}
	}
	return columns{title: room - branch - len(gap), branch: branch}
}

func (b *board) row(theme *themes.Theme, task model.TaskSummary, widths columns) string {
	mark := "  "
	title := draw.Fit(task.Name(), widths.title)
	if task.ID == b.host.Status.Task {
		mark = theme.Accent.Paint(themes.Running) + " "
		title = theme.Strong.Paint(title)
	}
	cells := []string{mark + title, draw.Fit(ladder(theme, task), ladderWidth)}
	if widths.branch > 0 {
		cells = append(cells, theme.Accent.Paint(draw.Fit(termtext.Line(task.Branch), widths.branch)))
	}
	age := ""
	if !task.Updated.IsZero() {
		age = phrase.Age(time.Since(task.Updated))
	}
	cells = append(cells, theme.Muted.Paint(draw.Spread("", age, ageWidth)), verdict(theme, task))
	return strings.Join(cells, gap)
}

func ladder(theme *themes.Theme, task model.TaskSummary) string {
	var marks strings.Builder
	for _, rung := range task.Gates {
		if rung.State == model.StateHeld {
			marks.WriteString(theme.Good.Paint(themes.Held))
		} else {
			marks.WriteString(theme.Muted.Paint(themes.Open))
		}
	}
	return marks.String()
}

func verdict(theme *themes.Theme, task model.TaskSummary) string {
	switch {
	case task.Problem != "":
		return theme.Bad.Paint("cannot be read")
	case task.FinishedAt != "":
		return theme.Good.With(theme.Strong).Paint(termtext.Line(task.Progress()))
	case len(task.Missing) > 0:
		return theme.Warn.Paint("needs " + string(task.Missing[0]))
	}
	return theme.Warn.Paint("needs pr")
}

// details has what the selected task's row has no room for.
func (b *board) details(task model.TaskSummary) string {
	if task.Problem != "" {
		return termtext.Line(task.Problem)
	}
	issue := ""
	if task.Issue != "" {
		issue = "#" + strings.TrimPrefix(task.Issue, "#")
	}
	branch := ""
	if task.Branch != "" {
		branch = "on " + task.Branch
	}
	state := task.Progress()
	if task.FinishedAt != "" {
		state = "opens as it stood"
	}
	return termtext.Line(draw.Dotted("task "+task.ID, issue, state, branch))
}

func (b *board) hints(theme *themes.Theme) string {
	hint := func(key, does string) string { return theme.Accent.Paint(key) + " " + does }
	var hints []string
	switch {
	case b.host.Drill.ReadOnly():
		hints = []string{hint("enter", "open")}
	case len(b.all) == 0:
		hints = []string{hint("enter", "start a task")}
	default:
		hints = []string{hint("enter", "open"), hint(newKey, "new"), hint(renameKey, "rename"), hint(deleteKey, "delete")}
	}
	return strings.Join(append(hints, hint("esc", "close")), "   ")
}
