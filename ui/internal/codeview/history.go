package codeview

import (
	"context"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// shownBodyLines of a commit's message are shown under its subject.
const shownBodyLines = 6

// history is the commits that changed one line, as rows that the cursor walks like those of a file.
type history struct {
	commits int
	rows    []historyRow
}

type rowKind int

const (
	subjectRow rowKind = iota
	textRow
	diffRow
)

type historyRow struct {
	kind rowKind
	// place is the row's line in the file as its commit left it.
	place Place
	text  Line
	// byline is set on a subjectRow, and the rest on a diffRow.
	byline     string
	op         diff.Op
	isFollowed bool
}

func (v *View) openHistory() tea.Cmd {
	here := v.Cursor()
	find := func(ctx context.Context, d *model.Drill) (*history, error) {
		changes, err := d.LineHistory(ctx, here.version(), here.Line)
		found := &history{commits: len(changes)}
		for _, change := range changes {
			found.rows = append(found.rows, rowsOf(ctx, change)...)
		}
		return found, err
	}
	return await(v, "Reading the line's history", find, func(found *history) tea.Cmd {
		if found.commits == 0 {
			v.host.Say("No commit has changed this line.")
			return nil
		}
		return v.jump(page{place: here, history: found})
	})
}

func rowsOf(ctx context.Context, change model.LineChange) []historyRow {
	commit := change.Commit
	place := Place{File: change.File, Line: change.Line, Revision: commit.ID}
	byline := draw.Dotted(phrase.Ago(time.Since(commit.When)), termtext.Line(commit.Author))
	rows := []historyRow{{kind: subjectRow, place: place, text: plainLine(commit.Subject), byline: byline}}
	for _, text := range remarksOn(change) {
		rows = append(rows, historyRow{kind: textRow, place: place, text: plainLine(text)})
	}
	code := make([]string, len(change.Diff))
	for i, line := range change.Diff {
		code[i] = line.Text
	}
	for i, text := range Highlight(ctx, change.File, Plain(code)) {
		line := change.Diff[i]
		row := historyRow{kind: diffRow, place: place, text: text, op: line.Op, isFollowed: line.New == change.Line}
		if line.Op != diff.Remove {
			row.place.Line = line.New
		}
		rows = append(rows, row)
	}
	return append(rows, historyRow{kind: textRow, place: place})
}

func plainLine(text string) Line { return Plain([]string{text})[0] }

// remarksOn is the lines between a commit's subject and its diff.
func remarksOn(change model.LineChange) []string {
	var lines []string
	for line := range strings.Lines(change.Body) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimRight(line, "\n"))
		}
	}
	if len(lines) > shownBodyLines {
		lines = append(lines[:shownBodyLines], themes.Ellipsis)
	}
	if change.Commit.CutOff {
		lines = append(lines, "This shallow clone ends here; `git fetch --unshallow` gets the rest.")
	}
	return lines
}

func (v *View) historyLine(index, width int) string {
	const numberWidth = 5
	theme := v.host.Theme
	row := v.history.rows[index]
	switch row.kind {
	case subjectRow:
		subject := theme.Strong.Paint(row.text.Text())
		id := v.gutter(index, theme.Warn, git.Short(row.place.Revision))
		return draw.Spread(id+" "+subject, theme.Muted.Paint(draw.Cut(row.byline, width/2)), width)
	case textRow:
		return v.gutter(index, theme.Muted, strings.Repeat(" ", numberWidth+2)) + " " + theme.Muted.Paint(v.scrolled(row.text.Text()))
	}
	pointer := " "
	if row.isFollowed {
		pointer = themes.Pointer
	}
	number := fmt.Sprint(row.place.Line)
	code := row.text.Paint(theme)
	switch row.op {
	case diff.Add:
		code = theme.Good.Paint("+ " + v.scrolled(row.text.Text()))
	case diff.Remove:
		number = ""
		code = theme.Bad.Paint("- " + v.scrolled(row.text.Text()))
	default:
		code = "  " + v.scrolled(code)
	}
	return v.gutter(index, theme.Muted, fmt.Sprintf("%s %*s", pointer, numberWidth, number)) + " " + code
}
