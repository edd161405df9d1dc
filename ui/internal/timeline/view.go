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
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// A field is wrapped on every frame, and may be megabytes long. Copying gives all of it.
const longestField = 4000

func (p *Pane) listHeight(size pane.Size) int {
	if p.onBrief {
		return max(min(len(p.rows), size.Height/4), 1)
	}
	return max(min(len(p.rows), size.Height/2), 1)
}

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	theme := p.host.Theme
	switch {
	case len(p.host.Status.Records) == 0:
		return p.host.Empty(size, "The ledger is empty.", "Every claim of a drill is a record here: what ran, on which code, and the hash of its log.", action.StartTask, action.SwitchTask)
	case len(p.rows) == 0:
		return p.host.Empty(size, "No record has “"+termtext.Line(p.filter)+"”.", "", action.Search)
	}
	look := draw.Look{Theme: theme, Width: size.Width, Focused: focused}
	top := draw.Section{Aside: theme.Muted.Paint(draw.Dotted(termtext.Line(p.filter), p.list.Position(len(p.rows))))}
	top.Lines = p.list.Render(look, len(p.rows), p.listHeight(size), func(i int) string { return p.line(p.rows[i], size.Width-2) })

	title, lines := "Brief", p.briefLines(size.Width)
	if record := p.selected(); !p.onBrief {
		title, lines = fmt.Sprintf("Line %d", record.Line()), p.fields(record, size.Width)
	}
	lines, position := p.detail.Window(lines, size.Height-len(top.Lines)-1)
	if position != "" {
		position = draw.Dotted(p.host.Key(action.DetailDown)+" "+p.host.Key(action.DetailUp)+" scroll", position)
	}
	return []draw.Section{top, {Title: theme.Strong.Paint(title), Aside: theme.Muted.Paint(position), Lines: lines}}
}

func (p *Pane) line(record *ledger.Record, width int) string {
	theme, gist := p.host.Theme, model.GistOf(record)
	when, layout := record.Time().Local(), "15:04"
	if time.Since(when) > 20*time.Hour {
		layout = "Jan 2"
	}
	stamp := ""
	if !when.IsZero() {
		stamp = when.Format(layout)
	}
	integrity := ""
	if problem, checked := p.logs[record.Line()]; problem != "" {
		integrity = theme.Bad.Paint(themes.Failed + " " + string(problem))
	} else if checked {
		integrity = theme.Muted.Paint(themes.Held + " log")
	}
	result := ""
	if gist.Result != "" {
		result = theme.Judge(gist.Good).Paint(draw.Fit(gist.Result, max(draw.Width(gist.Result), 9))) + " "
	}
	left := theme.Muted.Paint(draw.Fit(stamp, 7)) + theme.Strong.Paint(draw.Fit(gist.Title, 9)) + result + gist.Text
	return draw.Spread(left, integrity, width)
}

func (p *Pane) briefLines(width int) []string {
	var lines []string
	_, body, titled := strings.Cut(p.brief, "\n") // the header has what the title line says
	if !titled {
		body = p.brief
	}
	for line := range strings.Lines(body) {
		if text := strings.TrimSpace(line); text == strings.TrimSuffix(line, "\n") {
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
				return len(lines) < longestField
			})
			return
		}
		if !slices.Contains([]string{"v", "task"}, name) {
			label := p.host.Theme.Muted.Paint(draw.Fit(termtext.Line(name), 15)) + " "
			lines = append(lines, draw.Hang(label, themes.Ink{}, phrase.Cut(p.host.Nearby(textOf(value)), longestField), width)...)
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
