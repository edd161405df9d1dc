// Package termtext makes text from outside safe to show on a terminal: at most its colours survive.
package termtext

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const tabWidth = 4

// Plain keeps only printable text, tabs and newlines. Of a line redrawn with CR, the last drawing stays.
func Plain(text string) string { return clean(text, false) }

// Coloured is Plain with the colour and emphasis sequences left in.
func Coloured(text string) string { return clean(text, true) }

// Line is Plain on one line, with single spaces.
func Line(text string) string {
	return strings.Join(strings.Fields(Plain(strings.ReplaceAll(text, "\r", " "))), " ")
}

// ExpandTabs replaces the tabs in one clean line, whose width a terminal would otherwise decide.
func ExpandTabs(line string) string {
	if !strings.Contains(line, "\t") {
		return line
	}
	var out strings.Builder
	column := 0
	for len(line) > 0 {
		_, size := utf8.DecodeRuneInString(line)
		switch line[0] {
		case '\t':
			gap := tabWidth - column%tabWidth
			out.WriteString(strings.Repeat(" ", gap))
			column += gap
		case escape:
			size = max(sequenceLength(line), 1)
			out.WriteString(line[:size])
		default:
			out.WriteString(line[:size])
			column++
		}
		line = line[size:]
	}
	return out.String()
}

func clean(text string, colours bool) string {
	if isPrintableASCII(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	lineStart := 0
	redraw := false
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == escape:
			size = sequenceLength(text)
			if size == 0 {
				size = len(text)
			} else if colours && isColour(text[:size]) {
				if redraw && !isReset(text[:size]) {
					out = out[:lineStart]
					redraw = false
				}
				out = append(out, text[:size]...)
			}
		case r == '\r':
			redraw = true
		case r == '\n':
			out = append(out, '\n')
			lineStart = len(out)
			redraw = false
		case isVisible(r):
			if redraw {
				out = out[:lineStart]
				redraw = false
			}
			out = utf8.AppendRune(out, r)
		}
		text = text[size:]
	}
	return string(out)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if b := text[i]; b >= 0x7f || b < ' ' && b != '\n' && b != '\t' {
			return false
		}
	}
	return true
}

// isVisible also rules out the marks that reorder text, which could make a line read as another.
func isVisible(r rune) bool {
	control := r < ' ' && r != '\t' || r >= 0x7f && r < 0xa0
	reordering := r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	return !control && !reordering && r != 0xfeff
}

// isColour accepts "select graphic rendition", except for concealing and blinking.
func isColour(sequence string) bool {
	parameters, opened := strings.CutPrefix(sequence, "\x1b[")
	parameters, closed := strings.CutSuffix(parameters, "m")
	if !opened || !closed || strings.Trim(parameters, "0123456789;:") != "" {
		return false
	}
	fields := strings.Split(parameters, ";")
	for i := 0; i < len(fields); i++ {
		switch strings.TrimLeft(fields[i], "0") {
		case "5", "6", "8":
			return false
		case "38", "48", "58":
			if i+1 < len(fields) && fields[i+1] == "2" {
				i += 2
			}
			i += 2
		}
	}
	return true
}

func isReset(sequence string) bool { return sequence == "\x1b[0m" || sequence == "\x1b[m" }

// Visible spells out whatever Plain would drop. It is for a command that someone is asked to approve, where hidden text matters.
func Visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\n' || isVisible(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}
