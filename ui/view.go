package ui

import (
	"fmt"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	tabGap = " " + themes.Dot + " "
	// namedTabsWidth is what the tab bar needs to name every tab.
	namedTabsWidth = 66

	widestDialog        = 96
	widestDialogOverTab = 120
)

// joinCorners makes a box's top border the bottom border of the box above it too.
var joinCorners = strings.NewReplacer("╭", "├", "╮", "┤")

// View implements tea.Model.
func (r *root) View() tea.View {
	if r.cachedView != nil {
		return *r.cachedView
	}
	config := &model.Config{}
	if r.host.Drill != nil {
		config = r.host.Drill.Config()
	}
	screen := strings.Join(r.screen(), "\n")
	if r.options.ASCII || config.ASCII {
		screen = themes.ASCII(screen)
	}
	view := tea.NewView(screen)
	view.AltScreen = true
	if os.Getenv("NO_COLOR") == "" {
		view.BackgroundColor = r.host.Theme.Background
		view.ForegroundColor = r.host.Theme.Foreground
	}
	if r.options.Mouse || config.Mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	r.cachedView = &view
	return view
}

func (r *root) screen() []string {
	var body []string
	switch {
	case r.tooSmall():
		message := fmt.Sprintf("The window is too small: drill-tui needs %d×%d.", minWidth, minHeight)
		return draw.Clip(draw.Prose(message, r.width), r.width, r.height)
	case r.problem != nil:
		body = r.problemBox().Render(r.width, r.height-2)
	case !r.loaded:
		return r.firstScreen()
	default:
		body = r.panes(r.layout())
	}
	lines := slices.Concat([]string{r.header()}, body, []string{r.footer()})
	if r.host.Asking() {
		r.drawDialog(lines)
	}
	return lines
}

// firstScreen is shown until the first audit has ended, which in a large repository takes a while. It claims nothing.
func (r *root) firstScreen() []string {
	theme := r.host.Theme
	header := draw.Spread(draw.Badge(theme, theme.Accent, "drill"), draw.Badge(theme, theme.Warn, checking), r.width)
	section := draw.Section{Title: theme.Strong.Paint("Gates"), Lines: []string{theme.Muted.Paint("Checking the evidence against the code…")}}
	box := draw.Box{Ink: theme.Border, Sections: []draw.Section{section}}
	return append([]string{header}, box.Render(r.width, r.height-2)...)
}

func (r *root) problemBox() draw.Box {
	theme := r.host.Theme
	width := r.width - draw.Margin
	lines := slices.Concat(
		[]string{""}, draw.Prose(r.host.Explain(r.problem), width),
		[]string{""}, draw.Wrap(theme.Muted, "The cockpit continues by itself once that is fixed.", width),
	)
	if r.corruptLine() != nil {
		lines = append(lines, "", r.hint(action.Edit, "  Open that line in the editor"), r.hint(action.SwitchTask, "  Switch task"))
	}
	section := draw.Section{Title: theme.Strong.Paint("The drill cannot be read"), Lines: lines}
	return draw.Box{Ink: theme.Bad, Caption: r.caption(), Sections: []draw.Section{section}}
}

func (r *root) panes(l layout) []string {
	lines := r.tabBox(l).Render(l.tab.Dx(), l.tab.Dy())
	focused := !r.host.TabFocused && !r.host.Asking()
	box := draw.Box{Ink: r.borderInk(focused)}
	switch l.arrangement {
	case stacked:
		box.Sections = []draw.Section{{Title: r.host.Theme.Strong.Paint("Gates"), Lines: r.ladder.Strip(r.width-draw.Margin, focused)}}
		withoutBottom := box.Render(r.width, l.ladder.Dy()+1)[:l.ladder.Dy()]
		lines[0] = joinCorners.Replace(lines[0])
		return append(withoutBottom, lines...)
	case sideBySide:
		box.Sections = r.ladder.View(sizeInside(l.ladder), focused)
		for i, left := range box.Render(l.ladder.Dx(), l.ladder.Dy()) {
			lines[i] = left + lines[i]
		}
	}
	return lines
}

func (r *root) tabBox(l layout) draw.Box {
	focused := r.host.TabFocused && !r.host.Asking()
	sections := r.paneOf(r.host.Tab).View(l.tabSize(), focused && !r.host.SourceFocused)
	sections[0].Title = strings.Join(r.tabLabels(l.tab.Dx()), r.host.Theme.Border.Paint(tabGap))
	return draw.Box{Ink: r.borderInk(focused), Caption: r.caption(), Bare: l.arrangement == tabAlone, Sections: sections}
}

func (r *root) borderInk(focused bool) themes.Ink {
	if focused {
		return r.host.Theme.Accent
	}
	return r.host.Theme.Border
}

// tabLabels names every tab where there is room, and otherwise only the one in view.
func (r *root) tabLabels(width int) []string {
	theme := r.host.Theme
	labels := make([]string, len(r.tabs))
	for i, t := range r.tabs {
		inView := t.scope == r.host.Tab
		label := r.host.Keys.Get(t.show).Key()
		if inView || width >= namedTabsWidth {
			label = phrase.Join(" ", label, string(t.scope))
		}
		ink := theme.Muted
		if inView {
			ink = theme.Accent.With(theme.Strong).With(theme.Underlined)
		}
		labels[i] = ink.Paint(label)
		if t.scope == action.Run && len(r.host.Status.Running) > 0 {
			labels[i] += theme.Accent.Paint(themes.Running)
		}
	}
	return labels
}

// drawDialog covers the bottom of the screen, so that what the dialog asks about stays in view above it.
func (r *root) drawDialog(lines []string) {
	column, width := r.dialogColumns()
	box := r.host.Dialog().View(r.host.Theme, width-draw.Margin, r.height-2)
	height := min(box.Height(), r.height-2)
	draw.Overlay(lines, box.Render(width, height), column, r.height-1-height)
}

func (r *root) dialogColumns() (first, width int) {
	l := r.layout()
	switch {
	case l.arrangement == sideBySide:
		width = min(l.tab.Dx(), widestDialogOverTab)
		return l.tab.Min.X + (l.tab.Dx()-width)/2, width
	case r.width < sideBySideWidth:
		return 0, r.width
	}
	return (r.width - widestDialog) / 2, widestDialog
}
