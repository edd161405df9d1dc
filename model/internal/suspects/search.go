package suspects

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/failing"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// search is a ranking under way. Its lines are those of the code that fails.
type search struct {
	task    *task.Task
	failure *failing.Failure
	scratch *trial.Scratch
	code    *code
	// base is the commit under the failing code, and hasNewTests says whether the tests differ from its own.
	base        string
	hasNewTests bool
	// since has the files that the working tree has changed since, by their old paths.
	since map[string]diff.File

	test     testSource
	likeness *likeness
	// stack has the functions of the failure's stack, the innermost first.
	stack []candidate

	runs     int
	probes   []ecosystem.Probe
	spectrum spectrum
	// whyNoCoverage is set once that is known, and reached are the candidates then.
	whyNoCoverage string
	reached       []candidate
}

// A candidate is a function with what speaks against it.
type candidate struct {
	*function
	line   int
	score  float64
	reason string
}

func newSearch(ctx context.Context, t *task.Task, plan *failing.Plan, failure *failing.Failure, scratch *trial.Scratch) (*search, error) {
	c, err := openCode(ctx, t, failure.Tree, scratch.Dir())
	if err != nil {
		return nil, err
	}
	s := &search{task: t, failure: failure, scratch: scratch, code: c, since: map[string]diff.File{}, runs: 1}
	if err := s.readChanges(ctx, plan); err != nil {
		s.close()
		return nil, err
	}
	s.readStack(ctx)
	return s, nil
}

func (s *search) close() { _ = s.code.graph.Close() }

func (s *search) readChanges(ctx context.Context, plan *failing.Plan) error {
	later, err := s.task.Diff(ctx, s.failure.Tree, plan.Snapshot.Tree)
	if err != nil {
		return err
	}
	for _, file := range later {
		s.since[file.OldPath] = file
	}
	change, err := s.task.Diff(ctx, plan.Base, s.failure.Tree)
	change = slices.DeleteFunc(change, func(file diff.File) bool { return !s.code.isTest(file.Path) })
	s.base = plan.Base
	s.hasNewTests = len(change) > 0
	s.test = s.code.findTest(s.failure.Tests, change)
	s.likeness = newLikeness(s.test.words(s.failure.Tests, change))
	return err
}

func (s *search) readStack(ctx context.Context) {
	output, err := runlog.FailureOutput(s.task, &s.failure.Note)
	if err != nil {
		return // the stack only adds to the ranking
	}
	text := output.End
	if len(s.failure.Tests) > 0 {
		text = output.OfFailedTests
	}
	trace, _ := s.code.graph.Trace(ctx, text)
	for _, frame := range trace.Frames {
		if frame.Origin != graph.OriginRepo {
			continue
		}
		f := s.code.functionAt(frame.File, frame.Line)
		isOfUnknownLanguage := s.code.mayHoldFault(frame.File) && len(s.code.outline(frame.File)) == 0
		if isOfUnknownLanguage && frame.Symbol != "" {
			f = &function{Definition: graph.Definition{File: frame.File, Line: frame.Line, Symbol: frame.Symbol, Qualified: frame.Symbol}}
		}
		if f != nil && !slices.ContainsFunc(s.stack, func(known candidate) bool { return known.Definition == f.Definition }) {
			s.stack = append(s.stack, candidate{function: f, line: frame.Line})
		}
	}
}

// closeness is between 0 and 1 for each candidate. It grows with its likeness to the test, and on the stack.
func (s *search) closeness(candidates []candidate) map[*function]float64 {
	functions := make([]*function, len(candidates))
	for i, c := range candidates {
		functions[i] = c.function
	}
	closeness := s.likeness.of(functions)
	for depth, frame := range s.stack {
		closeness[frame.function] += 1 / float64(depth+1)
	}
	for f := range closeness {
		closeness[f] /= 2
	}
	return closeness
}

// ranked orders the candidates by their score, and by closeness where that is the same.
func (s *search) ranked() []candidate {
	candidates := s.reached
	if s.spectrum.hasFailure() {
		candidates = s.spectrum.candidates(s.code)
	}
	closeness := s.closeness(candidates)
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(
			cmp.Compare(b.score, a.score), cmp.Compare(closeness[b.function], closeness[a.function]),
			cmp.Compare(a.File, b.File), a.line-b.line,
		)
	})
	return candidates[:min(len(candidates), mostSuspects)]
}

// result is the answer as it stands.
func (s *search) result() *Result {
	ranked := s.ranked()
	result := &Result{
		Task: s.task.ID, Cmd: s.failure.Run.Step.Cmd, Tests: s.failure.Names(), Tree: s.failure.Tree, Suspects: []Suspect{},
		Coverage: s.spectrum.hasFailure(), Method: s.method(ranked), Runs: s.runs, RunsLeft: len(s.probes),
	}
	for _, c := range ranked {
		result.Suspects = append(result.Suspects, s.present(c))
	}
	result.OnlyFailing = s.spectrum.onlyFailing()
	maps.DeleteFunc(result.OnlyFailing, func(file string, _ []int) bool { return !s.code.mayHoldFault(file) })
	return result
}

func (s *search) method(ranked []candidate) string {
	switch {
	case s.spectrum.hasFailure():
		failed, passed := s.spectrum.counts()
		method := fmt.Sprintf("Ranked by the coverage of %d failing and %s.", failed, phrase.Count(passed, "passing test"))
		if tied := tiedForFirst(ranked); tied > 1 {
			method += fmt.Sprintf(" It cannot tell the first %d apart.", tied)
		}
		return method
	case s.whyNoCoverage != "":
		return "No coverage was used, as " + s.whyNoCoverage + ". Ranked by the stack, the call graph and likeness to the test."
	}
	return ""
}

// tiedForFirst counts the candidates that have the best score.
func tiedForFirst(ranked []candidate) int {
	tied := 0
	for tied < len(ranked) && ranked[tied].score == ranked[0].score {
		tied++
	}
	return tied
}

// present follows a candidate's line to the working tree.
func (s *search) present(c candidate) Suspect {
	suspect := Suspect{File: c.File, Line: c.line, Symbol: c.Symbol, Qualified: c.Qualified, Score: math.Round(c.score*1000) / 1000, Reason: c.reason}
	if changed, hasChanged := s.since[c.File]; hasChanged {
		suspect.Was = &graph.OldPlace{File: c.File, Line: c.line, Tree: s.failure.Tree, Symbol: c.Symbol}
		suspect.File = changed.Path
		suspect.Line = max(changed.Follow(c.line), 1)
	}
	return suspect
}
