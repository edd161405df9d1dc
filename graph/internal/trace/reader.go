package trace

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A reader is the text, which of its lines have been read as frames, and the stacks so far.
type reader struct {
	lines  []string
	taken  []bool
	stacks []*Stack
}

// untaken yields the lines that no parser has taken.
func (r *reader) untaken() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, line := range r.lines {
			if !r.taken[i] && !yield(i, line) {
				return
			}
		}
	}
}

// line returns line i, or "" if there is none or a parser has taken it.
func (r *reader) line(i int) string {
	if i < 0 || i >= len(r.lines) || r.taken[i] {
		return ""
	}
	return r.lines[i]
}

// open starts a failure at line i.
func (r *reader) open(i int, message string) *Stack {
	s := &Stack{Title: message, Count: 1, message: message, at: i}
	r.stacks = append(r.stacks, s)
	return s
}

// join starts another stack of the failure that s belongs to, placed by step before or after it.
func (r *reader) join(s *Stack, step int, message string) *Stack {
	next := r.open(s.at, message)
	next.rank = s.rank
	next.order = s.order + step
	return next
}

// add puts the frame read from line i on s.
func (r *reader) add(s *Stack, i int, f Frame) {
	r.taken[i] = true
	if f.Quote == "" {
		f.Quote = r.numberedQuote(i, f)
	}
	s.Frames = append(s.Frames, f)
}

// maxHeadingDistance is how far above its frames a heading may be: assertion messages run long.
const maxHeadingDistance = 200

// above returns the nearest line above i that fits, or -1. It stops at a frame.
func (r *reader) above(i int, fits func(string) bool) int {
	for j := i - 1; j >= i-maxHeadingDistance && r.line(j) != ""; j-- {
		if fits(r.lines[j]) {
			return j
		}
	}
	return -1
}

// sentence returns first, which was read from line i. If it ends in a colon or a comma, a few more lines are added.
func (r *reader) sentence(first string, i, end int) string {
	if !strings.HasSuffix(first, ":") && !strings.HasSuffix(first, ",") {
		return first
	}
	for j := i + 1; j < min(end, i+4) && r.line(j) != ""; j++ {
		first += " " + r.lines[j]
	}
	return first
}

// startAt makes s start at f, the place that its heading named. The heading's path is used if it is the longer one.
func (s *Stack) startAt(f Frame) {
	for i, other := range s.Frames {
		long := slashed(f.Path)
		short := slashed(other.Path)
		if other.Line != f.Line {
			continue
		}
		if strings.HasSuffix(long, short) {
			for j := range s.Frames {
				if s.Frames[j].Path == other.Path && s.Frames[j].Package == other.Package {
					s.Frames[j].Path = f.Path
				}
			}
		} else if !strings.HasSuffix(short, long) {
			continue
		}
		s.Start = i
		return
	}
	s.Frames = slices.Insert(s.Frames, 0, f)
}

func slashed(path string) string {
	return "/" + strings.TrimLeft(strings.ReplaceAll(path, `\`, "/"), "./")
}

// location reads "path:line" or "path:line:column", and nothing else.
func location(text string) (Frame, bool) {
	path, line, ok := cutNumber(text)
	f := Frame{Path: path, Line: line}
	if shorter, earlier, hasColumn := cutNumber(path); hasColumn {
		f = Frame{Path: shorter, Line: earlier, Column: line}
	}
	return f, ok && f.Path != "" && f.Line > 0
}

func cutNumber(text string) (before string, n int, ok bool) {
	before = strings.TrimRight(text, "0123456789")
	if len(before) == len(text) || !strings.HasSuffix(before, ":") {
		return "", 0, false
	}
	return before[:len(before)-1], number(text[len(before):]), true
}

// number is 0 for what is too large to be a line or a count.
func number(digits string) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return 0
	}
	return int(n)
}

// plausiblePath tells a path from a sentence that ends in one: only an absolute path may have spaces.
func plausiblePath(path string) bool {
	return !strings.ContainsAny(path, " \t") || path[0] == '/' || strings.HasPrefix(path[1:], `:\`) || strings.HasPrefix(path[1:], ":/")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(text, p) })
}

// afterLast is what follows the last sep, or all of text.
func afterLast(text, sep string) string {
	if i := strings.LastIndex(text, sep); i >= 0 {
		return text[i+len(sep):]
	}
	return text
}

// withoutBrackets drops what stands between the brackets of a pair such as "<>", nested or not.
func withoutBrackets(text, pair string) string {
	if !strings.Contains(text, pair[:1]) {
		return text
	}
	var out []byte
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == pair[0]:
			depth++
		case c == pair[1] && depth > 0 && text[i-1] != '-': // "->" closes nothing
			depth--
		case depth == 0:
			out = append(out, c)
		}
	}
	return string(out)
}

// identifier returns name if a function could be declared with it.
func identifier(name string) string {
	if name == "" || strings.ContainsAny(name, " <>(){}[]#*&,/") || (name[0] >= '0' && name[0] <= '9') {
		return ""
	}
	return name
}
