package testterm

import (
	"cmp"
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
)

const cellWidth, cellHeight, padding = 8.4, 18.0, 12.0

// strokes has the border glyphs as paths through a cell from (0,0) to (2,2). Fonts leave gaps between such glyphs.
var strokes = map[string]string{
	"─": "M0 1H2", "│": "M1 0V2", "├": "M1 0V2M1 1H2", "┤": "M1 0V2M0 1H1", "┼": "M1 0V2M0 1H2",
	"╭": "M2 1Q1 1 1 2", "╮": "M0 1Q1 1 1 2", "╰": "M1 0Q1 1 2 1", "╯": "M1 0Q1 1 0 1",
}

// SVG is a picture of the screen, in the colours that the program set.
func (term *Terminal) SVG() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" font-family="Menlo,'DejaVu Sans Mono',Consolas,monospace" font-size="14">`+"\n",
		float64(term.screen.Width())*cellWidth+2*padding, float64(term.screen.Height())*cellHeight+2*padding)
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", hex(term.screen.BackgroundColor()))
	for y := range term.screen.Height() {
		for x := 0; x < term.screen.Width(); {
			x += term.drawRun(&out, x, y)
		}
		out.WriteString("\n")
	}
	return out.String() + "</svg>\n"
}

// drawRun draws a word, a gap or a stretch of border, and returns its length.
func (term *Terminal) drawRun(out *strings.Builder, x, y int) int {
	first := term.screen.CellAt(x, y)
	text := ""
	length := 0
	repeats := first.Content == " " || strokes[first.Content] != ""
	for ; x+length < term.screen.Width(); length++ {
		cell := term.screen.CellAt(x+length, y)
		inWord := cell.Content != " " && strokes[cell.Content] == ""
		if length > 0 && (!cell.Style.Equal(&first.Style) || repeats && (cell.Content != first.Content || cell.Content != " " && cell.Content != "─") || !repeats && !inWord) {
			break
		}
		text += cell.Content
	}
	ink := cmp.Or(first.Style.Fg, term.screen.ForegroundColor())
	paper := first.Style.Bg
	if first.Style.Attrs&uv.AttrReverse != 0 {
		ink, paper = cmp.Or(paper, term.screen.BackgroundColor()), ink
	}
	left := padding + float64(x)*cellWidth
	top := padding + float64(y)*cellHeight
	width := float64(length) * cellWidth
	if paper != nil {
		fmt.Fprintf(out, `<rect x="%.1f" y="%.0f" width="%.1f" height="%.0f" fill="%s"/>`, left, top, width+0.5, cellHeight, hex(paper))
	}
	switch stroke := strokes[first.Content]; {
	case stroke != "":
		fmt.Fprintf(out, `<path d="%s" transform="matrix(%.1f 0 0 %.0f %.1f %.0f)" fill="none" stroke="%s" stroke-width="%.2f"/>`,
			stroke, width/2, cellHeight/2, left, top, hex(ink), map[bool]float64{true: 0.12, false: 0.2}[first.Content == "─"])
	case !repeats:
		weight := map[bool]string{true: ` font-weight="bold"`}[first.Style.Attrs&uv.AttrBold != 0]
		fmt.Fprintf(out, `<text x="%.1f" y="%.0f" fill="%s"%s>%s</text>`, left, top+14, hex(ink), weight, html.EscapeString(text))
	}
	return length
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
