package trace

import (
	"cmp"
	"slices"
	"strconv"
)

// fold drops empty stacks, folds recursion, and counts identical stacks instead of repeating them.
func fold(stacks []*Stack) []Stack {
	var folded []Stack
	seen := map[string]int{}
	for _, s := range stacks {
		if len(s.Frames) == 0 {
			continue
		}
		s.foldRecursion()
		for i := 1; i < len(s.Frames); i++ {
			s.Frames[i].Callee = s.Frames[i-1].Name
		}
		key := s.key()
		if i, ok := seen[key]; ok {
			folded[i].Count += s.Count
			continue
		}
		seen[key] = len(folded)
		s.Title = shorten(cmp.Or(s.Title, "Stack"))
		folded = append(folded, *s)
	}
	return folded
}

func (s *Stack) key() string {
	key := []byte(cmp.Or(s.state, s.Title))
	for _, f := range s.Frames {
		key = append(append(append(key, 0), f.Package...), f.Path...)
		key = strconv.AppendInt(append(key, 0), int64(f.Line), 10)
	}
	return string(key)
}

// maxCycle is the longest loop of calls that is recognised as recursion.
const maxCycle = 16

// foldRecursion keeps one turn of each loop of calls and counts the others.
func (s *Stack) foldRecursion() {
	var kept []Frame
	start := 0
	for i := 0; i < len(s.Frames); {
		period, length := cycleAt(s.Frames[i:])
		first := len(kept)
		kept = append(kept, s.Frames[i:i+period]...)
		for j := period; j < length; j++ {
			kept[first+j%period].Repeats += 1 + s.Frames[i+j].Repeats
		}
		if s.Start >= i && s.Start < i+length {
			start = first + (s.Start-i)%period
		}
		i += length
	}
	s.Frames = kept
	s.Start = start
}

// cycleAt returns the period of the loop that frames begin with, and how many frames it takes up.
func cycleAt(frames []Frame) (period, length int) {
	for period = 1; period <= maxCycle && 2*period <= len(frames); period++ {
		if !slices.EqualFunc(frames[:period], frames[period:2*period], sameCall) {
			continue
		}
		for length = 2 * period; length < len(frames) && sameCall(frames[length], frames[length-period]); {
			length++
		}
		return period, length
	}
	return 1, 1
}

func sameCall(a, b Frame) bool { return a.Line == b.Line && a.Path == b.Path && a.Func == b.Func }
