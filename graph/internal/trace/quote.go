package trace

import (
	"strings"
)

// maxListing is how many lines of numbered source may go with one frame.
const maxListing = 40

// numberedQuote finds the frame's own line in the numbered source that many tools print next to it: below it as IPython,
// Rich, compilers and debuggers do, or above it as Jest does.
func (r *reader) numberedQuote(i int, f Frame) string {
	for _, step := range []int{1, -1} {
		others := 0 // lines that are not numbered source: a margin, a caret
		for j := i + step; others < 2 && (j-i)*step <= maxListing && r.line(j) != ""; j += step {
			n, code, hasBar := readNumberedSource(r.lines[j])
			switch {
			case n == 0 || step < 0 && !hasBar:
				others++
			case n != f.Line:
				others = 0
			case strings.Contains(code, afterLast(f.Path, "/")): // gdb, when it has no source
				return ""
			default:
				return code
			}
		}
	}
	return ""
}

// readNumberedSource reads "12 | code", "---> 12 code" and the like. The number is 0 for any other line.
func readNumberedSource(line string) (n int, code string, hasBar bool) {
	line = strings.TrimLeft(line, "-> ❱")
	rest := strings.TrimLeft(line, "0123456789")
	if len(rest) == len(line) || rest != "" && !hasAnyPrefix(rest, " ", "\t", "|") {
		return 0, "", false
	}
	code = strings.TrimLeft(rest, " \t")
	return number(line[:len(line)-len(rest)]), strings.TrimLeft(code, "|│ \t"), strings.HasPrefix(code, "|")
}

// isCaret reports whether the line only points at a part of the one above it.
func isCaret(line string) bool { return line != "" && strings.Trim(line, "^~ ") == "" }
