package timeline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// A record is wrapped each time that it is drawn, and may be megabytes long. Copying gives all of it.
const (
	longestField   = 4000
	mostFieldLines = 4000
)

func (p *Pane) listHeight(size pane.Size) int {
	most := size.Height / 2
	if p.showBrief { // the list may have what a short brief leaves
		most = max(size.Height/4, size.Height-len(p.briefLines(size.Width))-1)
	}
	return max(min(p.rows.Len(), most), 1)
}

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	theme := p.host.Theme
	switch {
	case len(p.host.Status.Records) == 0:
		return p.host.Empty(size, "The ledger is empty.", "Every claim of a drill is a record here: what ran, on which code, and the hash of its log.", action.StartTask, action.SwitchTask)
	case p.rows.Len() == 0:
		return p.host.Empty(size, "No record has “"+termtext.Line(p.filter)+"”.", "", action.Search)
	}
	look := draw.Look{Theme: theme, Width: size.Width, Height: p.listHeight(size), Focused: focused}
	top := draw.Section{
		Aside: theme.Muted.Paint(draw.Dotted(termtext.Line(p.filter), p.rows.Position())),
		Lines: p.rows.View(look, func(r row) string { return p.line(r, size.Width-draw.PointerWidth) }),
	}
	title, lines := p.detailLines(size.Width)
	lines, position := p.detail.Window(lines, size.Height-len(top.Lines)-1)
	return []draw.Section{top, {Title: theme.Strong.Paint(title), Aside: p.host.DetailPosition(position), Lines: lines}}
}

func (p *Pane) detailLines(width int) (title string, lines []string) {
	selected, ok := p.rows.Selected()
	if p.showBrief || !ok {
		return "Brief", p.briefLines(width)
	}
	return fmt.Sprintf("Line %d", selected.record.Line()), p.fields(selected.record, width)
}

func (p *Pane) line(r row, width int) string {
	const timeWidth, titleWidth, resultWidth = 6, 9, 9
	theme := p.host.Theme
	title := theme.Strong.Paint(draw.Fit(r.Title, titleWidth))
	fold := " "
	count := ""
	switch {
	case r.isPart:
		fold = theme.Border.Paint("│")
		title = draw.Fit(r.Title, titleWidth)
	case r.canFold() && p.unfolded[firstLine(r.event)]:
		fold = theme.Accent.Paint(themes.Unfolded)
	case r.canFold():
		fold = theme.Accent.Paint("+")
		count = theme.Accent.Paint(phrase.Count(len(r.event.Records), "record"))
	}
	left := theme.Muted.Paint(draw.Fit(shortTime(r.record.Time()), timeWidth)) + fold + " " + title
	if r.Result != "" {
		left += theme.Judge(r.Good).Paint(draw.Fit(r.Result, max(draw.Width(r.Result), resultWidth))) + " "
	}
	return draw.Spread(left+r.Text, phrase.Join("  ", count, p.logState(r)), width)
}

// shortTime is the time of day for something recent, and otherwise the date.
func shortTime(when time.Time) string {
	switch {
	case when.IsZero():
		return ""
	case time.Since(when) > 20*time.Hour:
		return when.Local().Format("Jan 2")
	}
	return when.Local().Format("15:04")
}

// logState says whether a row's logs are as they were recorded. One bad log among a folded row's is enough to mark it.
func (p *Pane) logState(r row) string {
	state := ""
	for _, record := range r.records() {
		problem, checked := p.logProblems[record.Line()]
		if problem != "" {
			return p.host.Theme.Bad.Paint(themes.Failed + " " + string(problem))
		}
		if checked {
			state = p.host.Theme.Muted.Paint(themes.Held + " log")
		}
	}
	return state
}

func (p *Pane) briefLines(width int) []string {
	var lines []string
	_, body, titled := strings.Cut(p.brief, "\n") // the first line repeats the cockpit's header
	if !titled {
		body = p.brief
	}
	body = strings.TrimLeft(body, "\n")
	if body == "" {
		keys := p.host.Key(action.AddNote) + " adds a note for whoever takes over, and " + p.host.Key(action.Todo) + " a todo."
		return draw.Wrap(p.host.Theme.Muted, "There is no goal, note or todo yet. "+keys, width)
	}
	for line := range strings.Lines(body) {
		text := strings.TrimSpace(line)
		isHeading := text == strings.TrimSuffix(line, "\n") // the other lines are indented
		if isHeading {
			lines = append(lines, draw.Wrap(p.host.Theme.Accent, text, width)...)
		} else {
			lines = append(lines, draw.Hang("  ", themes.Ink{}, text, width)...)
		}
	}
	return lines
}

// fields shows the line as stored, so that fields from other writers are there too.
func (p *Pane) fields(record *ledger.Record, width int) []string {
	var lines []string
	var add func(name string, value gjson.Result)
	add = func(name string, value gjson.Result) {
		if value.IsObject() && strings.Count(name, ".") < 2 {
			value.ForEach(func(key, inner gjson.Result) bool {
				add(strings.TrimPrefix(name+"."+key.Str, "."), inner)
				return len(lines) < mostFieldLines
			})
			return
		}
		if !slices.Contains([]string{"v", "task"}, name) {
			label := p.host.Theme.Muted.Paint(draw.Fit(termtext.Line(name), 15)) + " "
			lines = append(lines, draw.Hang(label, themes.Ink{}, phrase.Cut(p.host.Relative(textOf(value)), longestField), width)...)
		}
	}
	add("", gjson.Parse(record.Raw()))
	return lines
}

func textOf(value gjson.Result) string {
	if !value.IsArray() {
		return value.String()
	}
	var items []string
	for _, item := range value.Array() {
		items = append(items, item.String())
	}
	return strings.Join(items, "\n")
}
