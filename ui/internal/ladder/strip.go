package ladder

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	// oneLineWidth is what the rungs need to fit on one line.
	oneLineWidth = 76
	// detailLines is how many lines the strip gives to the selected gate.
	detailLines = 2
	widestGap   = 3
)

// StripHeight is how many lines Strip returns at that width.
func StripHeight(width int) int { return gateLines(width) + detailLines }

func gateLines(width int) int {
	if width < oneLineWidth {
		return 2
	}
	return 1
}

// Strip is the ladder for a narrow window: every gate by name, and two lines about the selected one.
func (p *Pane) Strip(width int, focused bool) []string {
	p.hideFiles()
	var lines []string
	for _, cells := range p.stripCells(width, focused) {
		lines = append(lines, strings.Join(cells, ""))
	}
	reason := phrase.Join(" ", p.reason(), p.remedy())
	why := draw.Fill(draw.Prose(termtext.Line(reason), width), detailLines)
	key, ink := p.stepKey()
	step := key + "  " + ink.Paint(p.Step().Label)
	return append(lines, why[0], draw.Spread(why[1], step, width))
}

// stripCells returns the lines of gates. Each cell is a gate with the gap before it.
func (p *Pane) stripCells(width int, focused bool) [][]string {
	var cells []string
	for _, gate := range p.gates.Rows() {
		cells = append(cells, p.stripCell(gate, focused))
	}
	lines := slices.Collect(slices.Chunk(cells, (len(cells)+gateLines(width)-1)/gateLines(width)))
	for _, line := range lines {
		spare := max(width-draw.Width(strings.Join(line, "")), 0)
		gap := strings.Repeat(" ", min(spare/(len(line)-1), widestGap))
		for i := 1; i < len(line); i++ {
			line[i] = gap + line[i]
		}
	}
	return lines
}

func (p *Pane) stripCell(gate model.Gate, focused bool) string {
	theme := p.host.Theme
	glyph, ink := p.glyph(gate)
	text := ink.Paint(glyph) + " " + name(gate)
	if gate.ID != p.selected().ID {
		return " " + text
	}
	cell := theme.Accent.Paint(themes.Pointer) + theme.Strong.Paint(text)
	if focused {
		return theme.Selected(cell)
	}
	return cell
}

// GateInStrip is the index of the gate at a place in the strip, or -1.
func (p *Pane) GateInStrip(column, row, width int) int {
	lines := p.stripCells(width, false)
	if row < 0 || row >= len(lines) {
		return -1
	}
	end := 0
	for i, cell := range lines[row] {
		end += draw.Width(cell)
		if column < end {
			return row*len(lines[0]) + i
		}
	}
	return -1
}
