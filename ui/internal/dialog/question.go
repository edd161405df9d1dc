package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Question is a choice that has no default. Enter does nothing until the user has moved to an answer.
type Question struct {
	title, text string
	answers     draw.List[Item]
	hasMoved    bool
}

// NewQuestion returns a question with no answer selected.
func NewQuestion(title, text string, answers []Item) *Question {
	q := &Question{title: title, text: text}
	q.answers.SetRows(answers)
	return q
}

// Update implements Dialog.
func (q *Question) Update(msg tea.Msg) func() tea.Cmd {
	switch keyOf(msg) {
	case "esc", "ctrl+c", "q":
		return dismissed
	case "down", "j", "tab":
		q.move(1)
	case "up", "k", "shift+tab":
		q.move(-1)
	case "enter":
		if answer, ok := q.answers.Selected(); ok && q.hasMoved {
			return answer.Pick
		}
	}
	return nil
}

// move goes to the first answer the first time.
func (q *Question) move(by int) {
	if q.hasMoved {
		q.answers.Move(by)
	}
	q.hasMoved = true
}

// View implements Dialog.
func (q *Question) View(theme *themes.Theme, width, height int) draw.Box {
	line := func(answer Item) string { return answer.line(theme, width) }
	hints := []hint{{"↓", "choose an answer"}, {"esc", "only look"}}
	var rows []string
	if q.hasMoved {
		rows = q.answers.View(draw.Look{Theme: theme, Width: width, Height: q.answers.Len(), Focused: true}, line)
		hints = []hint{{"enter", "confirm"}, {"↑↓", "move"}, {"esc", "cancel"}}
	} else {
		for _, answer := range q.answers.Rows() {
			rows = append(rows, theme.Muted.Paint(themes.Open)+" "+line(answer))
		}
	}
	const bordersAndGap = 3
	text := draw.Clip(draw.Prose(q.text, width), width, height-len(rows)-bordersAndGap)
	section := draw.Section{Title: theme.Strong.Paint(termtext.Line(q.title)), Lines: slices.Concat(text, []string{""}, rows)}
	return draw.Box{Ink: theme.Accent, Sections: []draw.Section{section}, Caption: caption(theme, hints...)}
}
