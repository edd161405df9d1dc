// Package draw lays styled text out in cells: lines of an exact width, boxes, lists and overlays. It does no I/O.
package draw

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
)

// Width measures text in cells.
func Width(text string) int { return ansi.StringWidth(text) }

// Cut shortens a line to width, with an ellipsis.
func Cut(line string, width int) string {
	if len(line) <= width {
		return line
	}
	return ansi.Truncate(line, max(width, 0), themes.Ellipsis)
}

// CutLeft shortens a plain line, such as a path, at its start.
func CutLeft(line string, width int) string {
	if excess := Width(line) - width; excess > 0 && width > 0 {
		return ansi.TruncateLeft(line, excess+1, themes.Ellipsis)
	}
	return line
}

// Fit makes a line exactly width cells wide.
func Fit(line string, width int) string {
	have := Width(line)
	if have > width {
		line = Cut(line, width)
		have = Width(line)
	}
	return line + strings.Repeat(" ", max(width-have, 0))
}

// Spread puts left and right at the two ends of a line. If both do not fit, left is cut.
func Spread(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	return Fit(Fit(left, width-Width(right)-1)+" "+right, width)
}

// Badge is a short text on a block of colour.
func Badge(theme *themes.Theme, ink themes.Ink, text string) string {
	return ink.With(theme.Inverse).With(theme.Strong).Paint(" " + text + " ")
}

// LineCounts is how many lines a change adds and removes, such as "+2 −1". A zero is left out.
func LineCounts(theme *themes.Theme, added, removed int) string {
	var counts []string
	if added > 0 {
		counts = append(counts, theme.Good.Paint("+"+strconv.Itoa(added)))
	}
	if removed > 0 {
		counts = append(counts, theme.Bad.Paint("−"+strconv.Itoa(removed)))
	}
	return strings.Join(counts, " ")
}

// Dotted puts the cockpit's usual separator between the parts that are not empty.
func Dotted(parts ...string) string { return phrase.Join(" "+themes.Dot+" ", parts...) }

// Wrap makes text from outside safe, breaks it into lines of at most width, and paints each.
func Wrap(ink themes.Ink, text string, width int) []string {
	if text == "" {
		return nil
	}
	width = max(width, 1)
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(termtext.Plain(text), "\n"), "\n") {
		wrapped := ansi.Wrap(termtext.ExpandTabs(line), width, "/")
		// Around a hyphen, wrapping by words alone can leave a line too long.
		wrapped = ansi.Hardwrap(wrapped, width, true)
		for part := range strings.SplitSeq(wrapped, "\n") {
			lines = append(lines, ink.Paint(part))
		}
	}
	return lines
}

// Prose is Wrap without an ink.
func Prose(text string, width int) []string { return Wrap(themes.Ink{}, text, width) }

// Hang wraps text beside a label, with the later lines indented under the first.
func Hang(label string, ink themes.Ink, text string, width int) []string {
	indent := Width(label)
	lines := Wrap(ink, text, width-indent)
	for i := range lines {
		lines[i] = label + lines[i]
		label = strings.Repeat(" ", indent)
	}
	return lines
}

// Clip keeps at most height lines, and shows that more were cut.
func Clip(lines []string, width, height int) []string {
	if len(lines) <= height {
		return lines
	}
	if height <= 0 {
		return nil
	}
	kept := Fill(lines, height)
	kept[height-1] = Cut(kept[height-1]+themes.Ellipsis, width)
	return kept
}

// Fill returns exactly height lines.
func Fill(lines []string, height int) []string {
	filled := make([]string, max(height, 0))
	copy(filled, lines)
	return filled
}

// Overlay draws the top lines over the base ones, from a column and a row.
func Overlay(base, top []string, column, row int) {
	for i, line := range top {
		if row+i >= 0 && row+i < len(base) {
			base[row+i] = overlayLine(base[row+i], line, column)
		}
	}
}

func overlayLine(base, top string, column int) string {
	end := column + Width(top)
	before := Fit(ansi.Truncate(base, column, ""), column)
	after := ansi.TruncateLeft(base, end, "")
	// A wide character that the right edge cuts in two is replaced by a space.
	if Width(after) > Width(base)-end {
		after = " " + ansi.TruncateLeft(base, end+1, "")
	}
	return before + ansi.ResetStyle + top + after
}
