package testcase

import (
	"regexp"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Part is a range of bytes in a message.
type Part struct{ Start, End int }

// Contrast is where a message states the expected and the actual value, and the part of each that differs from the other.
type Contrast struct {
	Expected, Actual               Part
	ExpectedDiffers, ActualDiffers Part
}

const (
	expectedLabel = `\b(?i:want(?:ed)?|expected|right)\b[:=]?[ \t]+`
	actualLabel   = `\b(?i:(?:but )?(?:got|was)|have|actual|received|left)\b[ \t]*[:=]?[ \t]+`
	// between is what may stand between the first value and the second label.
	between = `[,;]?\s+(?:E\s+)?`
)

// contrasts are the ways in which assertions state both values. The first that matches counts.
var contrasts = []func() *regexp.Regexp{
	lazyre.New(`(?m)` + expectedLabel + `(?P<expected>.+?)` + between + actualLabel + `(?P<actual>.+)$`),
	lazyre.New(`(?m)` + actualLabel + `(?P<actual>.+?)` + between + expectedLabel + `(?P<expected>.+)$`),
	lazyre.New(`(?m) = (?P<actual>.+?)` + between + expectedLabel + `(?P<expected>.+)$`),
	lazyre.New(`(?m)\bassert (?P<actual>.+?) == (?P<expected>.+)$`),
	lazyre.New(`(?m)AssertionError: (?P<actual>.+?) !==? (?P<expected>.+?)(?: : .*)?$`),
	lazyre.New(`(?m)\bexpected (?P<actual>.+?) to (?:be|(?:deeply |strictly )?equal) (?P<expected>.+?)(?: //.*)?$`),
}

// FindContrast looks for an expected and an actual value in a failure's message.
func FindContrast(message string) (contrast Contrast, found bool) {
	for _, lazy := range contrasts {
		pattern := lazy()
		match := pattern.FindStringSubmatchIndex(message)
		if match == nil {
			continue
		}
		part := func(name string) Part {
			group := 2 * pattern.SubexpIndex(name)
			return Part{match[group], match[group+1]}
		}
		contrast = Contrast{Expected: part("expected"), Actual: part("actual")}
		before, after := sharedEnds(contrast.Expected.in(message), contrast.Actual.in(message))
		contrast.ExpectedDiffers = Part{contrast.Expected.Start + before, contrast.Expected.End - after}
		contrast.ActualDiffers = Part{contrast.Actual.Start + before, contrast.Actual.End - after}
		return contrast, true
	}
	return contrast, false
}

var diffLegend = lazyre.New(`(?i)([-+])(?:--|\+\+)? ?(?:want|expected)\b`)

// SignOfExpected is the sign, "-" or "+", of the expected lines in a message that has a diff. Otherwise it is "".
func SignOfExpected(message string) string {
	if legend := diffLegend().FindStringSubmatch(message); legend != nil {
		return legend[1]
	}
	return ""
}

func (p Part) in(message string) string { return message[p.Start:p.End] }

// sharedEnds counts the bytes of the whole characters that two texts share at their start and at their end.
func sharedEnds(a, b string) (start, end int) {
	shortest := min(len(a), len(b))
	for start < shortest && a[start] == b[start] {
		start++
	}
	for start > 0 && start < len(a) && !utf8.RuneStart(a[start]) {
		start--
	}
	for end < shortest-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for end > 0 && !utf8.RuneStart(a[len(a)-end]) {
		end--
	}
	return start, end
}
