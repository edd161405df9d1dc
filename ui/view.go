package ui

import (
	"fmt"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const tabGap = " " + themes.Dot + " "

const widestDialog = 96

func (r *root) View() tea.View {
	if r.cachedView != nil {
		return *r.cachedView
	}
	screen, ascii, mouse := strings.Join(r.screen(), "\n"), r.options.ASCII, r.options.Mouse
	if d := r.host.Drill; d != nil {
		ascii, mouse = ascii || d.Config().ASCII, mouse || d.Config().Mouse
	}
	if ascii {
		screen = themes.ASCII(screen)
	}
	view := tea.NewView(screen)
	view.AltScreen = true
	if os.Getenv("NO_COLOR") == "" {
		view.BackgroundColor, view.ForegroundColor = r.host.Theme.Background, r.host.Theme.Foreground
	}
	if mouse {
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
		return nil
	default:
		body = r.panes(r.layout())
	}
	lines := slices.Concat([]string{r.header()}, body, []string{r.footer()})
	r.overlay(lines)
	return lines
}

func (r *root) problemBox() draw.Box {
	theme := r.host.Theme
	lines := slices.Concat(
		[]string{""}, draw.Prose(pane.Sentence(r.problem.Error()), r.width-draw.Margin),
		[]string{""}, draw.Wrap(theme.Muted, "The cockpit goes on by itself once that is mended.", r.width-draw.Margin),
	)
	if r.corruptLine() != nil {
		lines = append(lines, "", r.hint(r.host.Keys.Get(action.Edit), "  Open that line in the editor"), r.hint(r.host.Keys.Get(action.SwitchTask), "  Switch task"))
	}
	return draw.Box{Ink: theme.Bad, Caption: r.caption(), Sections: []draw.Section{{Title: theme.Strong.Paint("The drill cannot be read"), Lines: lines}}}
}

func (r *root) panes(l layout) []string {
	theme, asking := r.host.Theme, r.host.Dialog() != nil
	ladderFocused, tabFocused := !r.host.TabFocused && !asking, r.host.TabFocused && !asking
	ink := map[bool]themes.Ink{true: theme.Accent, false: theme.Border}

	tab := draw.Box{Ink: ink[tabFocused], Caption: r.caption(), Bare: l.arrangement == tabAlone, Sections: r.paneOf(r.host.Tab).View(l.tabSize(), tabFocused)}
	tab.Sections[0].Title = strings.Join(r.tabLabels(l.tab.Dx()), theme.Border.Paint(tabGap))
	lines := tab.Render(l.tab.Dx(), l.tab.Dy())

	switch l.arrangement {
	case stacked:
		strip := draw.Section{Title: theme.Strong.Paint("Gates"), Lines: r.ladder.Strip(r.width-draw.Margin, ladderFocused)}
		top := draw.Box{Ink: ink[ladderFocused], Sections: []draw.Section{strip}}.Render(r.width, l.ladder.Dy()+1)
		lines[0] = strings.NewReplacer("╭", "├", "╮", "┤").Replace(lines[0])
		return append(top[:l.ladder.Dy()], lines...)
	case sideBySide:
		inside := pane.Size{Width: l.ladder.Dx() - draw.Margin, Height: l.ladder.Dy() - 2}
		left := draw.Box{Ink: ink[ladderFocused], Sections: r.ladder.View(inside, ladderFocused)}.Render(l.ladder.Dx(), l.ladder.Dy())
		for i := range lines {
			lines[i] = left[i] + lines[i]
		}
	}
	return lines
}

// tabLabels names every tab where there is room, and otherwise only the one in view.
func (r *root) tabLabels(width int) []string {
	const roomForNames = 66
	theme := r.host.Theme
	labels := make([]string, len(r.tabs))
	for i, t := range r.tabs {
		label := r.host.Keys.Get(t.show).Key()
		if width >= roomForNames || t.scope == r.host.Tab {
			label = phrase.Join(" ", label, string(t.scope))
		}
		if labels[i] = theme.Muted.Paint(label); t.scope == r.host.Tab {
			labels[i] = theme.Accent.With(theme.Strong).With(theme.Underlined).Paint(label)
		}
		if t.scope == action.Run && len(r.host.Status.Running) > 0 {
			labels[i] += theme.Accent.Paint(themes.Running)
		}
	}
	return labels
}

// overlay lays the dialog over the bottom of the screen, so that what it asks about stays in view above it.
func (r *root) overlay(lines []string) {
	asking := r.host.Dialog()
	if asking == nil {
		return
	}
	width := min(r.width, widestDialog)
	column := (r.width - width) / 2
	if l := r.layout(); l.arrangement == sideBySide {
		width = min(l.tab.Dx(), widestDialog+widestDialog/4)
		column = l.tab.Min.X + (l.tab.Dx()-width)/2
	} else if r.width < sideBySideWidth {
		width, column = r.width, 0
	}
	box := asking.View(r.host.Theme, width-draw.Margin, r.height-2)
	height := min(box.Height(), r.height-2)
	draw.Overlay(lines, box.Render(width, height), column, r.height-1-height)
}
