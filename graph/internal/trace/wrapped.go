package trace

import (
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// A wrappable is a kind of frame that a terminal or a mail program may have broken into several lines.
type wrappable struct {
	begins func(line string) bool
	whole  func() *regexp.Regexp
}

func startsWith(word string) func(string) bool {
	return func(line string) bool { return line == word || strings.HasPrefix(line, word+" ") }
}

var wrappables = []wrappable{
	{startsWith("File"), lazyre.New(`^File "[^"]+", line \d+, in [\w.<>]+$`)},
	{startsWith("at"), lazyre.New(`^at (?:.+ \([^()\s].*:\d+:\d+\)|[\w$./<>@-]+\([\w$]+\.\w+:\d+\)|(?:/|\./|file:|[A-Z]:)\S+:\d+:\d+)$`)},
	{startsWith("from"), lazyre.New("^from \\S+:\\d+:in [`'][^']+'$")},
	// Go's places, and Rich's.
	{isAbsolutePath, lazyre.New(`^(?:[A-Z]:)?[/\\][^:]+(?:\.go:\d+ \+0x[0-9a-f]+|\.py:\d+ in [\w.<>]+)$`)},
	// Go's calls.
	{func(line string) bool { return strings.Contains(line, "(0x") || strings.Contains(line, "({0x") }, lazyre.New(`^\S+\([{}.?, x0-9a-f]+\)$`)},
}

func isAbsolutePath(line string) bool { return line[0] == '/' || hasAnyPrefix(line[1:], `:\`, ":/") }

// maxPieces is how many lines one frame may be broken into.
const maxPieces = 3

// joinWrapped joins the lines that are a whole frame only together.
func joinWrapped(lines []string) []string {
	joined := make([]string, 0, len(lines))
	for i := 0; i < len(lines); {
		frame, pieces := joinFrame(lines[i:min(len(lines), i+maxPieces)])
		joined = append(joined, frame)
		i += pieces
	}
	return joined
}

// joinFrame returns the first line as it was printed, and how many lines that took.
func joinFrame(lines []string) (string, int) {
	kind := slices.IndexFunc(wrappables, func(w wrappable) bool { return w.begins(lines[0]) })
	if kind < 0 || len(lines) == 1 || !mayContinue(lines[1]) || wrappables[kind].whole().MatchString(lines[0]) {
		return lines[0], 1
	}
	// A break may or may not have taken the place of a space.
	starts := []string{lines[0]}
	for n := 1; n < len(lines) && mayContinue(lines[n]); n++ {
		var longer []string
		for _, start := range starts {
			longer = append(longer, start+lines[n], start+" "+lines[n])
		}
		if whole := slices.IndexFunc(longer, wrappables[kind].whole().MatchString); whole >= 0 {
			return longer[whole], n + 1
		}
		starts = longer
	}
	return lines[0], 1
}

func mayContinue(line string) bool { return !hasAnyPrefix(line, "at ", "File ", "from ") }
