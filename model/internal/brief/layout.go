package brief

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
)

// The budget of a brief.
const (
	MaxLines     = 120
	MaxBytes     = 6 << 10
	MaxLineRunes = 240
)

// Mark begins everything that drill-tui says to an agent unasked, so that none of it is quoted back.
const Mark = "[drill-tui]"

// A Section is a heading and its lines.
type Section struct {
	Heading string
	Lines   []string
	// Err replaces the lines: a section that could not be read says so.
	Err error
	// When the brief is too long, sections with a higher Rank are cut first.
	Rank int
}

// Render writes the title and the sections that have anything to say, within the budget.
func Render(title string, sections ...Section) string {
	sections = slices.DeleteFunc(slices.Clone(sections), func(s Section) bool { return len(s.Lines) == 0 && s.Err == nil })
	blocks := make([][]string, len(sections))
	order := make([]int, len(sections))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return sections[a].Rank - sections[b].Rank })

	first := Clip(Mark + " " + title)
	left := room{MaxLines - 1, MaxBytes - len(first) - 1}
	for n, i := range order {
		// Each section still to come keeps enough to show that it exists.
		later := len(order) - n - 1
		blocks[i] = sections[i].fit(room{left.lines - later*reserve.lines, left.bytes - later*reserve.bytes})
		left = left.minus(blocks[i]...)
	}
	return strings.Join(append([]string{first}, slices.Concat(blocks...)...), "\n") + "\n"
}

// room is what is left of the budget.
type room struct{ lines, bytes int }

// reserve is kept for each later section.
var reserve = room{lines: 5, bytes: 400}

func (r room) minus(lines ...string) room {
	for _, line := range lines {
		r.lines--
		r.bytes -= len(line) + 1
	}
	return r
}

func (r room) isExceeded() bool { return r.lines < 0 || r.bytes < 0 }

func (s Section) fit(available room) []string {
	lines := s.Lines
	if s.Err != nil {
		lines = []string{"unavailable: " + s.Err.Error()}
	}
	block := []string{"", s.Heading}
	available = available.minus(block...)
	for i, line := range lines {
		line = "  " + clip(line, MaxLineRunes-2)
		rest := fmt.Sprintf("  … %d more", len(lines)-i)
		if s.Err != nil {
			rest = "  unavailable"
		}
		if available.minus(line, rest).isExceeded() {
			return append(block, rest)
		}
		block = append(block, line)
		available = available.minus(line)
	}
	return block
}

// Clip makes text one plain line that fits a brief.
func Clip(text string) string { return clip(text, MaxLineRunes) }

func clip(text string, limit int) string { return phrase.Cut(termtext.Line(text), limit) }

// OwnWords returns the part of the text before any quoted message of drill-tui.
func OwnWords(text string) string {
	own, _, _ := strings.Cut(text, Mark)
	return strings.TrimSpace(own)
}
