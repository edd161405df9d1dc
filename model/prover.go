package model

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/hint"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/runner"
)

// prover is a proof under way.
type prover struct {
	*supervisor
	request *ProveRequest
	plan    *proofPlan
	scratch *runner.Scratch

	redTree      string
	reds, greens []execution
	// data are the files that turned out to be the tests'.
	data []string
}

func isRed(run execution) bool {
	return run.Exit != 0 && (run.Report.Kind == runner.Failed || run.Report.Kind == runner.Crashed)
}

func isGreen(run execution) bool { return run.Exit == 0 && run.Report.Kind == runner.Passed }

// prove runs the arms in turn, so that a test which only fails the first time cannot pass for a proof when repeated.
// It records them in one write at the end: a proof that is cut short displaces no earlier one.
func (p *prover) prove(ctx context.Context) (ProveResult, error) {
	p.drill.notify("%s", p.describe())
	for round := range max(p.request.Repeat, 1) {
		red, err := p.red(ctx, round)
		if err != nil {
			return ProveResult{}, err
		}
		green, err := p.green(ctx, round, gate.FailingNames(red.record.Tests))
		if err != nil {
			return ProveResult{}, err
		}
		p.reds, p.greens = append(p.reds, red), append(p.greens, green)
		if !isRed(red) && !isGreen(red) || !isRed(green) && !isGreen(green) {
			break // what does not build or start will not do so the next time
		}
	}
	result := newProveResult(p.plan.ProofPlan)
	result.Task, result.Rounds = p.task.ID(), len(p.reds)
	result.RedFailed, result.GreenPassed = worstLast(p.reds, isRed), worstLast(p.greens, isGreen)
	var records []ledger.Record
	for _, run := range slices.Concat(p.reds, p.greens) {
		records = append(records, run.record)
	}
	if err := p.record(ctx, records...); err != nil {
		return ProveResult{}, err
	}
	return result, p.conclude(context.WithoutCancel(ctx), &result)
}

// worstLast orders runs so that one which went wrong decides the gate, and counts the others.
func worstLast(runs []execution, right func(execution) bool) int {
	good := slices.DeleteFunc(slices.Clone(runs), func(run execution) bool { return !right(run) })
	copy(runs, append(good, slices.DeleteFunc(slices.Clone(runs), right)...))
	return len(good)
}

func (p *prover) describe() string {
	const shown = 4
	tests := "no test changed"
	if files := p.plan.split.Paths(split.Test); len(files) > 0 {
		tests = "tests: " + phrase.List(files, shown)
	}
	return fmt.Sprintf("Base %s; %s; fix: %s.", git.Short(p.plan.Base), tests, phrase.List(p.plan.split.Paths(split.Fix), shown))
}

// run loads a tree and runs the test command on it.
func (p *prover) run(ctx context.Context, tree string, st step) (execution, error) {
	st.cmd, st.junit = p.plan.Cmd, p.request.JUnit
	run, err := p.executeInScratch(ctx, p.scratch, tree, st)
	run.record.Tree, run.record.Branch, run.record.JUnit = tree, p.plan.snapshot.Head.Branch, st.junit
	run.record.Proof, run.record.Scratch, run.record.Guessed = p.Job().ID, p.drill.scratchSettings(), p.plan.guessed
	run.record.Sides = p.plan.split.Chosen
	return run, err
}

func (p *prover) arm(id GateID, arm ledger.Arm, round int) step {
	st := step{name: string(id), kind: ledger.KindTest, arm: arm, label: "prove", timeout: p.drill.timeout(p.request.Timeout), quiet: round > 0}
	if p.request.Repeat > 1 {
		st.name = fmt.Sprintf("%s %d/%d", id, round+1, p.request.Repeat)
	}
	return st
}

func (p *prover) red(ctx context.Context, round int) (run execution, err error) {
	if round == 0 {
		if p.redTree, err = p.plan.split.RedTree(ctx); err != nil {
			return execution{}, err
		}
	}
	if run, err = p.run(ctx, p.redTree, p.arm(GateRed, ledger.ArmBase, round)); err != nil {
		return execution{}, err
	}
	run.record.Head = p.plan.Base
	if round > 0 || run.Exit == 0 {
		return run, nil
	}
	// Green cannot expose a red that only missed its data, since green has every file.
	data := p.plan.split.ClaimData(hint.MissedIn(run.record.Log))
	if len(data) == 0 {
		return run, nil
	}
	p.data = append(p.data, data...)
	remark := fmt.Sprintf("Red could not find %s, so it runs again with that as test data.", phrase.List(data, 3))
	p.drill.notify("%s", remark)
	if err := p.record(ctx, noteOf(run, remark)); err != nil {
		return execution{}, err
	}
	return p.red(ctx, round)
}

func (p *prover) green(ctx context.Context, round int, failing []string) (execution, error) {
	st := p.arm(GateGreen, ledger.ArmFix, round)
	st.watch = failing
	run, err := p.run(ctx, p.plan.snapshot.Tree, st)
	if err != nil {
		return execution{}, err
	}
	run.record.Head = p.plan.snapshot.Head.Commit
	run.record.TreeAfter, err = p.treeAfter(ctx)
	return run, err
}

// treeAfter is the fix's tree with the command's edits to it. Files that it added change no code that was tested,
// and neither does a lock file that a package manager brought up to date.
func (p *prover) treeAfter(ctx context.Context) (string, error) {
	tree := p.plan.snapshot.Tree
	changed, err := p.scratch.Changed(ctx)
	if err != nil {
		return "", fmt.Errorf("the command damaged the scratch checkout, so the run proves nothing: %w", err)
	}
	edits := git.Overlay{From: tree, Content: map[string][]byte{}}
	for _, file := range changed {
		content, err := os.ReadFile(filepath.Join(p.scratch.Dir, file)) // one that is gone counts as emptied
		if isSubmodule := errors.Is(err, syscall.EISDIR); !isSubmodule && project.ManifestOf(file) == "" {
			edits.Paths, edits.Content[file] = append(edits.Paths, file), content
		}
	}
	if len(edits.Paths) == 0 {
		return tree, nil
	}
	return p.task.repo.Overlay(ctx, tree, edits)
}

// conclude lets the audit say whether the recorded runs are a proof, so that prove and gate cannot disagree.
func (p *prover) conclude(ctx context.Context, result *ProveResult) error {
	red, green := p.reds[len(p.reds)-1], p.greens[len(p.greens)-1]
	result.Red, result.Green = new(red.result(p.supervisor)), new(green.result(p.supervisor))
	verdict, _, err := p.drill.judge(ctx, p.task)
	if err != nil {
		return err
	}
	redGate, greenGate := verdict.Gate(gate.Red), verdict.Gate(gate.Green)
	result.Proven = redGate.OK && greenGate.OK && isRed(red) && isGreen(green)
	if isRed(red) && !verdict.Gate(gate.Localize).OK {
		result.Trace = p.traceOf(ctx, red)
	}
	for _, failure := range red.Report.Failures {
		if isRed(red) && (result.Proven || slices.Contains(green.Report.Passing, failure.Name)) {
			result.FailToPass = append(result.FailToPass, failure.Name)
		}
	}
	if result.Proven {
		result.Next = verdict.Next
		return nil
	}
	result.Hints = hint.For(hint.Proof{
		Red: red.Report, Green: green.Report, Rounds: result.Rounds, RedFailed: result.RedFailed, GreenPassed: result.GreenPassed,
		Tests: p.plan.split.Paths(split.Test), Data: p.data, Absent: p.absentFiles(ctx, green),
		LeavesScratch: strings.Contains(p.plan.Cmd, p.task.root),
		BaseIsOlder:   p.plan.Base != p.plan.snapshot.Head.Commit && p.plan.snapshot.Dirty(),
	})
	if len(result.Hints) == 0 {
		for _, doubt := range slices.Concat(redGate.Doubts, greenGate.Doubts) {
			result.Hints = append(result.Hints, doubt.Message+" "+doubt.Fix)
		}
	}
	if len(result.Hints) == 0 {
		result.Hints = append(result.Hints, "The command's exit code does not match its tests' results. Run the test runner directly, with nothing that hides its exit code.")
	}
	return nil
}

// traceOf resolves the text of a run's first failure, or the end of its log.
func (p *prover) traceOf(ctx context.Context, run execution) *graph.Trace {
	from := int64(-searchedForFailure)
	if len(run.Report.Failures) > 0 && p.request.JUnit == "" {
		from = run.Report.Failures[0].Offset
	}
	text := strings.ReplaceAll(partOf(run.record.Log, from, searchedForFailure), p.scratch.Dir, p.task.root)
	trace, err := p.drill.graph(p.task).Trace(ctx, []byte(text))
	if err != nil || trace.Top == nil || trace.Top.Origin != graph.OriginRepo {
		return nil
	}
	return &trace
}

// absentFiles lists what green missed, of the files that the user's checkout has and the snapshot leaves out.
func (p *prover) absentFiles(ctx context.Context, green execution) []string {
	if isGreen(green) {
		return nil
	}
	ignored, _ := p.task.repo.Ignored(ctx)
	missed := hint.MissedIn(green.record.Log)
	return slices.DeleteFunc(append(ignored, p.plan.snapshot.Strays...), func(file string) bool {
		_, err := os.Lstat(filepath.Join(p.scratch.Dir, file))
		return err == nil || !missed(file)
	})
}
