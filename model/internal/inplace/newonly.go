package inplace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/findings"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// newOnlyMark ends the recorded command, so that every reader of the ledger sees what passed. It is a shell comment.
const newOnlyMark = " # --new-only: new findings only"

func checkNewOnly(ctx context.Context, t *task.Task, id gate.ID) error {
	if id != gate.Hygiene {
		return errors.New("--new-only is for a linter; add --hygiene in place of --arm")
	}
	if err := t.NeedRepo(); err != nil {
		return err
	}
	_, err := t.BaseToRunOn(ctx, "")
	return err
}

// discountOldFindings turns a linter's failure into a pass if the base has every one of its findings too.
func discountOldFindings(ctx context.Context, t *task.Task, trials *trial.Runner, run *evidence.Run, guess *command.LinterGuess) error {
	record := &run.Record
	record.Check = run.Step.Cmd
	record.Cmd += newOnlyMark
	if recorded.AsRun(record).Result() != runner.Failed || run.Report.Kind == runner.Crashed {
		return nil
	}
	base, err := t.BaseToRunOn(ctx, "")
	if err != nil {
		return err
	}
	scratch, err := trials.OpenScratch(ctx)
	if err != nil {
		return err
	}
	defer scratch.Close()
	onBase, err := lintBase(ctx, scratch, base, run.Step, guess)
	if err != nil {
		return err
	}
	if err := evidence.Append(ctx, t, evidence.NoteOf(onBase, "The linter's findings on the base, "+git.Short(base)+".")); err != nil {
		return err
	}
	comparison, err := compareLogs(onBase.Log, scratch.Dir(), run.Log, t.Root)
	if err != nil {
		return err
	}

	passes, reason := judgeFindings(comparison, evidence.OutcomeOf(onBase))
	if passes {
		idle, err := partsWithoutFindings(t, run)
		if err != nil {
			return err
		}
		if len(idle) > 0 {
			passes = false
			reason = "it fails on the base too, but with no finding in the code, so it has checked nothing"
			record.Outcome = string(runner.NotRun)
		}
	}
	record.Note = reason
	run.Report.Excerpt = strings.Join(comparison.Lines, "\n")
	if passes {
		record.Exit = new(0)
		record.Outcome = string(runner.Passed)
	}
	conclusion := fmt.Sprintf("\ndrill-tui --new-only, against %s: %s\n", git.Short(base), reason)
	for _, line := range comparison.Lines {
		conclusion += "  " + line + "\n"
	}
	if trials.Echo != nil {
		_, _ = io.WriteString(trials.Echo, conclusion)
	}
	record.SHA256, err = extendLog(run.Log, conclusion)
	return err
}

func lintBase(ctx context.Context, scratch *trial.Scratch, base string, step trial.Step, guess *command.LinterGuess) (trial.Result, error) {
	step.Purpose = trial.HygieneOnBase
	step.Label = "" // viewers tell this run from red by its log's name
	step.Quiet = true
	if err := scratch.Load(ctx, base); err != nil {
		return trial.Result{}, err
	}
	if guess != nil { // many linters stop at a named file that the base does not have yet
		onBase := guess.In(scratch.Dir())
		step.Cmd = onBase.Line()
		step.Invocations = onBase.Invocations(step.Invocations[0].Timeout)
	}
	return scratch.Run(ctx, step)
}

// partsWithoutFindings lists the run's invocations, by their place, that failed without a finding in the code.
func partsWithoutFindings(t *task.Task, run *evidence.Run) ([]int, error) {
	log, err := os.Open(run.Log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	var idle []int
	for i, part := range run.Parts {
		if part.Exit == 0 {
			continue
		}
		hasFinding, err := findings.NamesCode(io.NewSectionReader(log, part.Start, part.End-part.Start), t.Root, run.Step.Invocations[i].Dir)
		if err != nil {
			return nil, err
		}
		if !hasFinding {
			idle = append(idle, i)
		}
	}
	return idle, nil
}

func judgeFindings(c findings.Comparison, onBase runner.Outcome) (passes bool, reason string) {
	switch {
	case onBase == runner.Passed:
		return false, "it passes on the base, so every finding is new"
	case onBase != runner.Failed:
		return false, "it could not be run on the base, so no finding is known to be old"
	case c.New > 0:
		return false, fmt.Sprintf("%s; %d on the base too", phrase.Count(c.New, "new finding"), c.Old)
	case c.Old == 0:
		return false, "it fails without printing anything, so old and new cannot be told apart"
	}
	return true, fmt.Sprintf("no new findings; %d on the base too", c.Old)
}

func compareLogs(baseLog, baseDir, log, dir string) (findings.Comparison, error) {
	old, err := os.Open(baseLog)
	if err != nil {
		return findings.Comparison{}, err
	}
	defer old.Close()
	now, err := os.Open(log)
	if err != nil {
		return findings.Comparison{}, err
	}
	defer now.Close()
	return findings.Compare(findings.Log{Text: old, Dir: baseDir}, findings.Log{Text: now, Dir: dir})
}

// extendLog adds to a log that is not on the record yet, and returns its new digest.
func extendLog(path, text string) (string, error) {
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return "", err
	}
	_, err = log.WriteString(text)
	if err := errors.Join(err, log.Sync(), log.Close()); err != nil {
		return "", err
	}
	return digest.Fresh(path), nil
}
