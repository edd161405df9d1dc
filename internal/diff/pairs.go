package diff

import "strings"

// Pair is a line before the change beside what it became. Both are indexes into a hunk's lines: the same index for a
// line that did not change, and NoLine where one side has nothing.
type Pair struct{ Old, New int }

// NoLine is the empty side of a Pair.
const NoLine = -1

// lookAhead is how many added lines are tried as the new version of a removed line. It keeps the cost linear.
const lookAhead = 32

// Pairs lays a hunk out in two columns, so that an edited line is beside its new version.
func (h Hunk) Pairs() []Pair {
	var pairs []Pair
	for i := 0; i < len(h.Lines); {
		if h.Lines[i].Op == Context {
			pairs = append(pairs, Pair{i, i})
			i++
			continue
		}
		removed := h.run(i, Remove)
		added := h.run(removed.To, Add)
		pairs = h.appendEdits(pairs, removed, added)
		i = added.To
	}
	return pairs
}

// run is the lines with one Op that start at an index.
func (h Hunk) run(from int, op Op) Span {
	to := from
	for to < len(h.Lines) && h.Lines[to].Op == op {
		to++
	}
	return Span{from, to}
}

// appendEdits pairs each removed line with the added line that is most like it. The lines between pair up in order.
func (h Hunk) appendEdits(pairs []Pair, removed, added Span) []Pair {
	for old := removed.From; old < removed.To; old++ {
		match := h.mostLike(old, Span{added.From, min(added.To, added.From+lookAhead)})
		if match == NoLine || h.mostLike(match, Span{old, min(removed.To, old+lookAhead)}) != old {
			continue
		}
		pairs = appendInOrder(pairs, Span{removed.From, old}, Span{added.From, match})
		pairs = append(pairs, Pair{old, match})
		removed.From = old + 1
		added.From = match + 1
	}
	return appendInOrder(pairs, removed, added)
}

func appendInOrder(pairs []Pair, removed, added Span) []Pair {
	for i := 0; removed.From+i < removed.To || added.From+i < added.To; i++ {
		pair := Pair{NoLine, NoLine}
		if removed.From+i < removed.To {
			pair.Old = removed.From + i
		}
		if added.From+i < added.To {
			pair.New = added.From + i
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// mostLike is the candidate that is most like a line, or NoLine if none is much like it.
func (h Hunk) mostLike(line int, candidates Span) int {
	best := NoLine
	bestScore := leastLikeness
	for i := candidates.From; i < candidates.To; i++ {
		if score := likeness(h.Lines[line].Text, h.Lines[i].Text); score > bestScore {
			best = i
			bestScore = score
		}
	}
	return best
}

// likeness is the share of two lines, from 0 to 1, that lies in their common start and their common end.
func likeness(a, b string) float64 {
	a = strings.TrimSpace(a)
	b = strings.TrimSpace(b)
	shorter := min(len(a), len(b))
	if shorter == 0 {
		return 0
	}
	start := 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	end := 0
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return 2 * float64(start+end) / float64(len(a)+len(b))
}
