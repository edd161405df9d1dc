package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Form asks its fields' questions; with none it asks for confirmation. Enter submits the whole form.
type Form struct {
	Title string
	// Text explains what submitting will do.
	Text   string
	Fields []*Field
	// Verb names what Enter does.
	Verb   string
	Submit func() tea.Cmd
	// Advice, if set, comments on the answers as they are typed.
	Advice func() string
	// Changed, if set, is called after each key that went to a field.
	Changed func()
	// Problem is why the last submission failed.
	Problem string

	// focus is the index of the field that has the keys.
	focus   int
	touched bool
	// cursorLine is the line that is kept in view.
	cursorLine int
	scroll     draw.Scroll
}

// scrollLines is how far a key scrolls a form that has only text.
const scrollLines = 3

// Touched reports whether the user has answered anything.
func (f *Form) Touched() bool { return f.touched }

// Update implements Dialog.
func (f *Form) Update(msg tea.Msg) func() tea.Cmd {
	switch key := keyOf(msg); {
	case key == "esc", key == "ctrl+c", f.isConfirmation() && (key == "n" || key == "q"):
		return dismissed
	case key == "enter", f.isConfirmation() && key == "y":
		f.Problem = ""
		return f.Submit
	case key == "up" && f.recall(1), key == "down" && f.recall(-1):
		f.touched = true
	case key == "tab", key == "down":
		f.move(1)
	case key == "shift+tab", key == "up":
		f.move(-1)
	case !f.isConfirmation():
		f.touched = true
		f.Fields[f.focus].update(msg)
		if f.Changed != nil {
			f.Changed()
		}
	}
	return nil
}

func (f *Form) isConfirmation() bool { return len(f.Fields) == 0 }

func (f *Form) recall(by int) bool { return !f.isConfirmation() && f.Fields[f.focus].recall(by) }

func (f *Form) move(direction int) {
	if f.isConfirmation() {
		f.cursorLine += direction * scrollLines
		return
	}
	f.focus = wrapAround(f.focus+direction, len(f.Fields))
}

// View implements Dialog.
func (f *Form) View(theme *themes.Theme, width, height int) draw.Box {
	lines := draw.Prose(f.Text, width)
	if len(lines) > 0 && !f.isConfirmation() {
		lines = append(lines, "")
	}
	lines = f.appendFields(lines, theme, width)
	remarks := f.remarks(theme, width, height/3)

	f.cursorLine = max(min(f.cursorLine, len(lines)-1), 0)
	from, to := f.scroll.Reveal(f.cursorLine, len(lines), height-2-len(remarks))
	section := draw.Section{Title: theme.Strong.Paint(termtext.Line(f.Title)), Lines: slices.Concat(lines[from:to], remarks)}
	if to < len(lines) {
		section.Aside = "↓ more"
	}
	return draw.Box{Ink: theme.Accent, Sections: []draw.Section{section}, Caption: caption(theme, f.hints()...)}
}

// appendFields also notes which line the cursor is on.
func (f *Form) appendFields(lines []string, theme *themes.Theme, width int) []string {
	labelWidth := 0
	for _, field := range f.Fields {
		labelWidth = max(labelWidth, draw.Width(field.label))
	}
	labelWidth = min(labelWidth, width/2)
	indent := draw.PointerWidth + labelWidth + 2

	for i, field := range f.Fields {
		body, cursorLine := field.lines(theme, width-indent, i == f.focus)
		name := draw.Fit(draw.CutLeft(field.label, labelWidth), labelWidth)
		label := "  " + theme.Muted.Paint(name)
		if i == f.focus {
			label = theme.Accent.Paint(themes.Pointer + " " + name)
			f.cursorLine = len(lines) + cursorLine
		}
		lines = append(lines, label+"  "+body[0])
		for _, line := range body[1:] {
			lines = append(lines, strings.Repeat(" ", indent)+line)
		}
	}
	return lines
}

// remarks are the problem and the advice, after a blank line.
func (f *Form) remarks(theme *themes.Theme, width, height int) []string {
	lines := draw.Wrap(theme.Bad, f.Problem, width)
	if f.Advice != nil {
		lines = append(lines, draw.Wrap(theme.Warn, f.Advice(), width)...)
	}
	lines = draw.Clip(lines, width, height)
	if len(lines) == 0 {
		return nil
	}
	return append([]string{""}, lines...)
}

func (f *Form) hints() []hint {
	hints := []hint{{"enter", f.Verb}}
	if len(f.Fields) > 1 {
		hints = append(hints, hint{"tab", "next"})
	}
	if !f.isConfirmation() {
		if field := f.Fields[f.focus]; field.choices != nil {
			hints = append(hints, hint{"space", "change"})
		} else if len(field.offers) > 0 {
			hints = append(hints, hint{"ctrl+n", "suggestion"})
		}
		if len(f.Fields[f.focus].history) > 1 {
			hints = append(hints, hint{"up", "history"})
		}
	}
	return append(hints, hint{"esc", "cancel"})
}
