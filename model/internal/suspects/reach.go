package suspects

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
)

// The limits of a ranking without coverage: how many functions are asked for their callees, and how many files are read
// when the call graph leads nowhere.
const (
	mostLookups   = 60
	mostReadFiles = 2000
)

// reach finds candidates without coverage: the functions on the stack and those that the test calls. If there are
// none, every function that shares a word with the test is one.
func (s *search) reach(ctx context.Context) error {
	found := map[*function]candidate{}
	for f, calls := range s.calledByTest(ctx) {
		found[f] = candidate{function: f, line: f.Line, score: 1 / float64(calls), reason: wordDistance(calls)}
	}
	for depth, frame := range s.stack {
		frame.score = 1
		frame.reason = fmt.Sprintf("on the failure's stack, %s from its top", phrase.Count(depth, "frame"))
		if depth == 0 {
			frame.reason = "at the top of the failure's stack"
		}
		found[frame.function] = frame
	}
	s.reached = slices.Collect(maps.Values(found))
	if len(s.reached) == 0 {
		s.reached = s.everyFunction()
	}
	// Being called says little by itself, so closeness weighs most.
	const weightOfCalls = 0.1
	closeness := s.closeness(s.reached)
	for i, c := range s.reached {
		s.reached[i].score = weightOfCalls*c.score + (1-weightOfCalls)*closeness[c.function]
	}
	s.reached = slices.DeleteFunc(s.reached, func(c candidate) bool { return c.score == 0 })
	return ctx.Err()
}

func wordDistance(calls int) string {
	if calls == 1 {
		return "called by the failing test"
	}
	return fmt.Sprintf("%d calls away from the failing test", calls)
}

// calledByTest walks the call graph from the test, through its helpers too. It says how many calls away each function is.
func (s *search) calledByTest(ctx context.Context) map[*function]int {
	called := map[*function]int{}
	if s.test.function == nil {
		return called
	}
	queue := []string{s.test.function.Place()}
	calls := map[string]int{queue[0]: 0}
	for i := 0; i < min(len(queue), mostLookups); i++ {
		blast, _ := s.code.graph.Blast(ctx, queue[i], 1) // what cannot be looked up calls nothing
		for _, callee := range blast.Callees {
			if _, isKnown := calls[callee.Place()]; isKnown {
				continue
			}
			calls[callee.Place()] = calls[queue[i]] + 1
			queue = append(queue, callee.Place())
			if f := s.code.functionAt(callee.File, callee.Line); f != nil && called[f] == 0 {
				called[f] = calls[callee.Place()]
			}
		}
	}
	return called
}

func (s *search) everyFunction() []candidate {
	files := slices.DeleteFunc(slices.Clone(s.code.files), func(file string) bool { return !project.IsCode(file) || !s.code.mayHoldFault(file) })
	var candidates []candidate
	for _, file := range files[:min(len(files), mostReadFiles)] {
		for _, f := range s.code.outline(file) {
			if f.isCallable() && !f.isOfTests {
				candidates = append(candidates, candidate{function: f, line: f.Line, reason: "shares words with the failing test"})
			}
		}
	}
	return candidates
}
