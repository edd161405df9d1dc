package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
)

// printer writes readable results. Whatever goes through it is made safe for a terminal, and is coloured only on one,
// in the terminal's own palette.
type printer struct {
	out    io.Writer
	colour bool
	err    error
}

func newPrinter(out *os.File) *printer {
	return &printer{out: out, colour: isTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// line prints the non-empty parts with a space between them.
func (p *printer) line(parts ...string) {
	text := strings.TrimRight(phrase.Join(" ", parts...), " \n")
	if p.colour {
		text = termtext.Coloured(text)
	} else {
		text = termtext.Plain(text)
	}
	if strings.Contains(text, "\x1b") {
		text += ansi.ResetStyle
	}
	_, err := io.WriteString(p.out, text+"\n")
	if p.err == nil {
		p.err = err
	}
}

func (p *printer) linef(format string, args ...any) { p.line(fmt.Sprintf(format, args...)) }

// table prints rows with their columns aligned.
func (p *printer) table(rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row[:max(len(row)-1, 0)] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell)
			if i < len(row)-1 && widths[i] > 0 {
				line.WriteString(strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2))
			}
		}
		p.line(line.String())
	}
}

func (p *printer) paint(style ansi.Style, text string) string {
	if !p.colour || text == "" {
		return text
	}
	return style.Styled(text)
}

func (p *printer) good(text string) string {
	return p.paint(ansi.Style{}.ForegroundColor(ansi.Green), text)
}

func (p *printer) bad(text string) string {
	return p.paint(ansi.Style{}.ForegroundColor(ansi.Red), text)
}

func (p *printer) warn(text string) string {
	return p.paint(ansi.Style{}.ForegroundColor(ansi.Yellow), text)
}

func (p *printer) accent(text string) string {
	return p.paint(ansi.Style{}.ForegroundColor(ansi.Cyan), text)
}

func (p *printer) muted(text string) string { return p.paint(ansi.Style{}.Faint(), text) }

func (p *printer) strong(text string) string { return p.paint(ansi.Style{}.Bold(), text) }

// judged paints text as good or bad.
func (p *printer) judged(good bool, text string) string {
	if good {
		return p.good(text)
	}
	return p.bad(text)
}

// nearby shortens a path below the current directory.
func nearby(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
