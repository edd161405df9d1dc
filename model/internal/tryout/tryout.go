// Package tryout runs commands that are no evidence: any command, single tests, and the tests on every save. They run
// in the working tree and write no record. Their logs last as long as the workspace is open.
package tryout

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

const (
	// progressInterval is how often a run in progress is reported, so that viewers can follow its log.
	progressInterval = 100 * time.Millisecond
	// KeptLogs is the number of tryouts whose logs are kept.
	KeptLogs = 30
)

// Request says what to try. With no field set it is the pinned tests, or else what a proof would run.
type Request struct {
	// Cmd is a shell line, run at the repository's top.
	Cmd string
	// Invocations are the parts of Cmd, where those are known.
	Invocations []invocation.Invocation
	// Tests run alone.
	Tests []pins.Test
}

// Tryout is a run that is no evidence, in progress or ended.
type Tryout struct {
	Cmd       string    `json:"cmd"`
	Log       string    `json:"log"`
	StartedAt time.Time `json:"startedAt"`
	// Saved lists the files whose saving started the run.
	Saved []string `json:"saved,omitempty"`
	// Outcome is "" while it runs, and the fields below it are then unset.
	Outcome    runner.Outcome `json:"outcome"`
	Exit       int            `json:"exit"`
	DurationMs int64          `json:"durationMs"`
	// Summary is the result in a word or two, and Excerpt the first failure or the build error.
	Summary string `json:"summary"`
	Excerpt string `json:"excerpt,omitempty"`
	// Tests is nil when the run is judged by its exit code only.
	Tests *ledger.Tests `json:"tests,omitempty"`

	result trial.Result
}

// IsRunning reports whether the run has not ended.
func (t Tryout) IsRunning() bool { return t.Outcome == "" }

// Commands lists the shell lines that an ended tryout ran.
func (t Tryout) Commands() []string { return invocation.ShellLines(t.result.Step.Invocations) }

// Again is the request that repeats the run.
func (t Tryout) Again() Request { return Request{Cmd: t.Cmd, Invocations: t.result.Step.Invocations} }

// ResultOf is all that an ended tryout saw.
func ResultOf(t Tryout) trial.Result { return t.result }

// A plan is what a request runs.
type plan struct {
	invocations []invocation.Invocation
	// commands are the shell lines that it is made from, and that the repository or its ledger may have chosen.
	commands []string
	// isGuessed means that another change may need other tests.
	isGuessed bool
}

func makePlan(ctx context.Context, t *task.Task, r Request) (plan, error) {
	if len(r.Invocations) > 0 {
		return plan{invocations: r.Invocations, commands: []string{invocation.ShellLine(r.Invocations)}}, nil
	}
	if line := strings.TrimSpace(r.Cmd); line != "" {
		run, _, err := command.InvocationsInPlace(ctx, t, command.Command{Line: line})
		return plan{invocations: run, commands: []string{line}}, err
	}
	if len(r.Tests) == 0 {
		r.Tests = pins.Of(t).Tests
	}
	if len(r.Tests) > 0 {
		run, err := pins.Only(r.Tests)
		return plan{invocations: run, commands: pins.Commands(r.Tests)}, err
	}
	proposed, run, err := proof.Command(ctx, t)
	switch {
	case err != nil:
		return plan{}, err
	case proposed.Line == "":
		return plan{}, command.ErrNone
	case proposed.Origin == command.FromGuess:
		return plan{invocations: run, isGuessed: true}, nil
	}
	return plan{invocations: run, commands: []string{proposed.Line}}, nil
}

// Commands lists the shell lines that the request would run and that a repository or its ledger may have chosen.
func Commands(ctx context.Context, t *task.Task, r Request) ([]string, error) {
	p, err := makePlan(ctx, t, r)
	return p.commands, err
}

// Try runs a request once. It reports the run when it starts, now and then while it goes on, and when it has ended.
func Try(ctx context.Context, t *task.Task, r Request, report func(Tryout)) error {
	if err := t.Workspace.CheckWritable(); err != nil {
		return err
	}
	p, err := makePlan(ctx, t, r)
	if err != nil {
		return err
	}
	return run(ctx, t, p, nil, report)
}

func run(ctx context.Context, t *task.Task, p plan, saved []string, report func(Tryout)) error {
	log, err := createLog(t.Workspace)
	if err != nil {
		return err
	}
	tryout := Tryout{Cmd: invocation.ShellLine(p.invocations), Log: log.Name(), StartedAt: time.Now(), Saved: saved}
	trials := &trial.Runner{Root: t.Root, Repo: t.Repo, Config: t.Config(), Files: oneLog{log}, Echo: t.Workspace.Options.Echo, Notify: func(string, ...any) {}}
	step := trial.Step{Purpose: trial.Tryout, Cmd: tryout.Cmd, Invocations: p.invocations}

	var result trial.Result
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		result, err = trials.Unobserved(ctx, step)
	}()
	for ticks, isRunning := time.Tick(progressInterval), true; isRunning; {
		report(tryout)
		select {
		case <-ticks:
		case <-ended:
			isRunning = false
		}
	}
	if errors.Is(err, trial.ErrCancelled) {
		tryout.Outcome = runner.Cancelled
		tryout.Summary = string(runner.Cancelled)
		report(tryout)
		return ctx.Err()
	}
	if err != nil {
		return err
	}
	report(tryout.endedWith(result))
	return nil
}

func (t Tryout) endedWith(result trial.Result) Tryout {
	record := evidence.RecordOf(result) // only for its wording; it is not appended
	t.result = result
	t.Outcome = result.Report.Kind
	t.Exit = result.Exit
	t.DurationMs = record.DurationMs
	t.Summary = gate.RunSummary(&record)
	t.Excerpt = result.Report.Excerpt
	t.Tests = record.Tests
	return t
}
