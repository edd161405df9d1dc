// Package suspects ranks functions by how likely they hold the fault that a failing test shows. It is advice.
//
// measure.go runs the failing test and passing ones with coverage, in the scratch checkout. spectrum.go scores the
// code that the failing test runs and the others do not, and likeness.go orders what scores the same. Where there is no
// coverage, reach.go goes by the stack and the call graph.
package suspects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/failing"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// Request ranks the functions that a failing test runs. Whatever is left empty is chosen as for a proof.
type Request struct {
	// Cmd is a shell line that runs the failing test, at the checkout's top.
	Cmd string `json:"cmd,omitempty"`
	// Test is one of the command's tests, named as `tests` lists it.
	Test string `json:"test,omitempty"`
	// JUnit is the results that the command writes, for a runner whose output is not known: a file, a folder or a glob.
	JUnit string `json:"junit,omitempty"`
	// Timeout is for each run of the failing test: the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
	// NoRecord keeps the answer out of the ledger.
	NoRecord bool `json:"noRecord,omitempty"`
}

// Result is the suspects, the likeliest first.
type Result struct {
	Task string `json:"task"`
	Cmd  string `json:"cmd"`
	// Tests names the failing tests, and Tree is the code in which they fail.
	Tests    []string  `json:"tests"`
	Tree     string    `json:"tree,omitempty"`
	Suspects []Suspect `json:"suspects"`
	// OnlyFailing has, for each file, the lines of Tree that a failing test ran and no passing one.
	OnlyFailing map[string][]int `json:"onlyFailing,omitempty"`
	// Coverage says whether coverage was used, and Method says how the suspects were ranked, and whether the first are tied.
	Coverage bool   `json:"coverage"`
	Method   string `json:"method,omitempty"`
	// Runs counts the commands that have run, and RunsLeft those that are known to be still to come.
	Runs     int `json:"runs"`
	RunsLeft int `json:"runsLeft,omitempty"`
	// Problem says why there are no suspects, if so.
	Problem  string `json:"problem,omitempty"`
	Recorded bool   `json:"recorded"`
}

// Subject names the failing tests, or the command if its runner names none.
func (r Result) Subject() string { return cmp.Or(phrase.List(r.Tests, 3), r.Cmd) }

// Suspect is a function that may hold the fault.
type Suspect struct {
	// File and Line are its most suspicious line, in the working tree.
	File string `json:"file"`
	Line int    `json:"line"`
	// Was is that line in the code that fails. It is set if the file has changed since.
	Was *graph.OldPlace `json:"was,omitempty"`
	// Symbol is the bare name, and Qualified adds the names around it.
	Symbol    string `json:"symbol"`
	Qualified string `json:"qualified"`
	// Score is between 0 and 1. It orders one answer's suspects, and is no probability.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
}

// Place is FILE:LINE.
func (s Suspect) Place() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// How many suspects an answer has, and how many of them its record.
const (
	mostSuspects     = 20
	recordedSuspects = 5
)

func plan(ctx context.Context, t *task.Task, r Request) (*failing.Plan, error) {
	return failing.NewPlan(ctx, t, failing.Request{Cmd: r.Cmd, Test: r.Test, JUnit: r.JUnit, Timeout: r.Timeout})
}

// Prepare checks that there is a command to run, and returns it.
func Prepare(ctx context.Context, t *task.Task, r Request) (string, error) {
	p, err := plan(ctx, t, r)
	if err != nil {
		return "", err
	}
	return p.Cmd, nil
}

// Find carries out a request, and shows the answer so far before each run with coverage. If it is cancelled among
// those, it returns that answer with the error.
func Find(ctx context.Context, t *task.Task, trials *trial.Runner, r Request, show func(*Result)) (*Result, error) {
	p, err := plan(ctx, t, r)
	if err != nil {
		return nil, err
	}
	scratch, err := trials.OpenScratch(ctx)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	failure, err := p.Find(ctx, scratch)
	if none, isClean := errors.AsType[*failing.NoFailureError](err); isClean {
		return &Result{Task: t.ID, Cmd: p.Cmd, Tests: []string{}, Suspects: []Suspect{}, Runs: 1, Problem: none.Error()}, nil
	}
	if err != nil {
		return nil, err
	}
	mayRecord := !r.NoRecord && evidence.TakesAnswers(t)
	if mayRecord { // the note keeps the failing code, which viewers show while the search goes on
		if err := evidence.Append(ctx, t, failure.Note); err != nil {
			return nil, err
		}
	}
	s, err := newSearch(ctx, t, p, failure, scratch)
	if err != nil {
		return nil, err
	}
	defer s.close()
	err = s.measure(ctx, func() { show(s.result()) })
	if err == nil && !s.spectrum.hasFailure() {
		err = s.reach(ctx)
	}
	result := s.result()
	if err != nil {
		return result, err
	}
	if len(result.Suspects) == 0 {
		result.Problem = "the failing test leads to no function of this repository; read its output in " + failure.Run.Log
	} else if mayRecord {
		err = evidence.Append(ctx, t, recordOf(result))
		result.Recorded = err == nil
	}
	return result, err
}

// recordOf names the first suspects, for the localize gate.
func recordOf(result *Result) ledger.Record {
	located := ledger.Record{Kind: ledger.KindLocate, Cmd: fmt.Sprintf("%s runs=%d", recorded.SuspectsCmd, result.Runs), Note: result.Method}
	lines := []string{"Suspects for " + result.Subject()}
	for _, suspect := range result.Suspects[:min(len(result.Suspects), recordedSuspects)] {
		located.Files = append(located.Files, suspect.Place())
		located.Symbols = append(located.Symbols, suspect.Symbol)
		lines = append(lines, fmt.Sprintf("%s at %s: %s", suspect.Qualified, suspect.Place(), suspect.Reason))
	}
	located.Text = strings.Join(lines, "\n")
	return located
}
