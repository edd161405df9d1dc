package proof

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/hint"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/suite"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// prover is a proof under way.
type prover struct {
	task *task.Task
	// id is shared by the proof's records.
	id     string
	rounds int
	// isIntermittent lets some of the reds pass.
	isIntermittent bool
	plan           *plan
	suite          *suite.Suite
	scratch        *trial.Scratch

	redTree      string
	reds, greens []evidence.Run
	// testData are the files that turned out to be the tests' when red missed them.
	testData []string
	// alsoTried are the other guessed commands, which reached no test either.
	alsoTried []string
}

// runRounds runs the arms in turn, so that a test which only fails the first time cannot pass for a proof when repeated.
// It records them in one write at the end: a proof that is cut short displaces no earlier one.
func (p *prover) runRounds(ctx context.Context) error {
	p.task.Workspace.Notify("%s", p.describe())
	for round := 1; round <= p.rounds; round++ {
		red, green, err := p.runRound(ctx, round)
		if err == nil && round == 1 {
			red, green, err = p.tryOtherGuesses(ctx, red, green)
		}
		if err == nil && round == 1 {
			red, green, err = p.leaveOutOldFailures(ctx, red, green)
		}
		if err != nil {
			return err
		}
		p.reds = append(p.reds, red)
		p.greens = append(p.greens, green)
		if !ranTests(red) || !ranTests(green) {
			break // what does not build or start will not do so the next time
		}
	}
	p.putDecidingLast()
	p.reds[len(p.reds)-1].Record.EditRare().AlsoPassOnBase = p.suite.PassingNewTests(new(p.decidingRed().Record))
	var records []ledger.Record
	for _, run := range slices.Concat(p.reds, p.greens) {
		if p.isIntermittent {
			run.Record.EditRare().Rate = p.rate()
		}
		records = append(records, run.Record)
	}
	return evidence.Append(ctx, p.task, records...)
}

func (p *prover) runRound(ctx context.Context, round int) (red, green evidence.Run, err error) {
	if red, err = p.red(ctx, round); err != nil {
		return red, green, err
	}
	green, err = p.green(ctx, round, recorded.FailingNames(red.Record.Tests))
	return red, green, err
}

// putDecidingLast orders the runs, since a gate goes by its last record. That is a run which went wrong, if there is
// one; but of an intermittent bug's reds it is one that shows the bug.
func (p *prover) putDecidingLast() {
	p.greens = matchingFirst(p.greens, evidence.Run.IsGreen)
	if p.isIntermittent {
		p.reds = matchingFirst(p.reds, evidence.Run.IsGreen)
	} else {
		p.reds = matchingFirst(p.reds, evidence.Run.IsRed)
	}
}

func (p *prover) decidingRed() evidence.Run   { return p.reds[len(p.reds)-1] }
func (p *prover) decidingGreen() evidence.Run { return p.greens[len(p.greens)-1] }

func (p *prover) rate() *ledger.Rate {
	failedReds, _ := partition(p.reds, evidence.Run.IsRed)
	_, failedGreens := partition(p.greens, evidence.Run.IsGreen)
	return &ledger.Rate{Rounds: len(p.reds), RedFailed: len(failedReds), GreenFailed: len(failedGreens)}
}

func ranTests(run evidence.Run) bool { return run.IsRed() || run.IsGreen() }

func matchingFirst(runs []evidence.Run, matches func(evidence.Run) bool) []evidence.Run {
	matching, others := partition(runs, matches)
	return append(matching, others...)
}

func partition(runs []evidence.Run, isRight func(evidence.Run) bool) (right, wrong []evidence.Run) {
	for _, run := range runs {
		if isRight(run) {
			right = append(right, run)
		} else {
			wrong = append(wrong, run)
		}
	}
	return right, wrong
}

func (p *prover) describe() string {
	const shown = 4
	tests := "no test changed"
	if files := p.plan.split.Paths(split.Test); len(files) > 0 {
		tests = "tests: " + phrase.List(files, shown)
	}
	return fmt.Sprintf("Base %s; %s; fix: %s.", git.Short(p.plan.Base), tests, phrase.List(p.plan.split.Paths(split.Fix), shown))
}

func (p *prover) step(purpose trial.Purpose, round int) trial.Step {
	return trial.Step{
		Purpose: purpose, Number: round, Total: p.rounds, Label: "prove",
		Cmd: p.plan.Cmd, Invocations: p.plan.invocations, Quiet: round > 1,
	}
}

// runArm runs red or green on a tree, which was made from the commit head.
func (p *prover) runArm(ctx context.Context, tree, head string, step trial.Step) (evidence.Run, error) {
	result, err := p.scratch.RunOn(ctx, tree, step)
	if err != nil {
		return evidence.Run{}, err
	}
	run := evidence.RunOf(result)
	run.Record.Tree = tree
	run.Record.Head = head
	run.Record.Branch = p.plan.snapshot.Head.Branch
	run.Record.Proof = p.id
	run.Record.Scratch = p.scratch.Settings()
	run.Record.Guessed = p.plan.isGuessed
	run.Record.Sides = p.plan.split.Chosen
	return run, nil
}

func (p *prover) red(ctx context.Context, round int) (evidence.Run, error) {
	if round == 1 {
		return p.firstRed(ctx)
	}
	return p.runArm(ctx, p.redTree, p.plan.Base, p.step(trial.Red, round))
}

// firstRed also settles red's tree. A red that only missed a new data file runs again with it: green has every file,
// so it could not expose such a red.
func (p *prover) firstRed(ctx context.Context) (evidence.Run, error) {
	for {
		var err error
		if p.redTree, err = p.plan.split.RedTree(ctx); err != nil {
			return evidence.Run{}, err
		}
		run, err := p.runArm(ctx, p.redTree, p.plan.Base, p.step(trial.Red, 1))
		if err != nil || run.Exit == 0 {
			return run, err
		}
		missed := p.plan.split.ClaimData(hint.MissedIn(run.Log))
		if len(missed) == 0 {
			return run, nil
		}
		p.testData = append(p.testData, missed...)
		remark := fmt.Sprintf("Red could not find %s, so it runs again with that as test data.", phrase.List(missed, 3))
		p.task.Workspace.Notify("%s", remark)
		if err := evidence.Append(ctx, p.task, evidence.NoteOf(run.Result, remark)); err != nil {
			return evidence.Run{}, err
		}
	}
}

func (p *prover) green(ctx context.Context, round int, failedInRed []string) (evidence.Run, error) {
	step := p.step(trial.Green, round)
	step.Watch = failedInRed
	strays := p.task.Repo.StrayIDs(ctx, p.plan.snapshot)
	run, err := p.runArm(ctx, p.plan.snapshot.Tree, p.plan.snapshot.Head.Commit, step)
	if err != nil {
		return evidence.Run{}, err
	}
	run.Record.EditRare().Strays = strays
	run.Record.TreeAfter, err = p.treeAfter(ctx)
	return run, err
}

// treeAfter is the fix's tree with the command's edits to it. Files that it added change no code that was tested,
// and neither does a lock file that a package manager brought up to date.
func (p *prover) treeAfter(ctx context.Context) (string, error) {
	tree := p.plan.snapshot.Tree
	changed, err := p.scratch.Changed(ctx)
	if err != nil {
		return "", fmt.Errorf("the scratch checkout cannot be read after the command, so the run proves nothing: %w", err)
	}
	edits := git.Overlay{From: tree, Content: map[string][]byte{}}
	for _, file := range changed {
		content, err := os.ReadFile(filepath.Join(p.scratch.Dir(), file)) // one that is gone counts as emptied
		isSubmodule := errors.Is(err, syscall.EISDIR)
		isLockFile := project.ManifestOf(file) != ""
		if !isSubmodule && !isLockFile {
			edits.Paths = append(edits.Paths, file)
			edits.Content[file] = content
		}
	}
	if len(edits.Paths) == 0 {
		return tree, nil
	}
	return p.task.Repo.Overlay(ctx, tree, edits)
}
