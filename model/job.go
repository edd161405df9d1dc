package model

import (
	"context"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/job"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

type (
	// Work is something that runs commands, and so is a job that any viewer can follow or cancel. One field is set.
	Work = job.Work
	// WorkResult is the result of Work. A run and an edge case's check both give Run.
	WorkResult = job.WorkResult
	// Job is Work that is in progress or lately finished.
	Job = job.Job
)

// SuperviseCommand is the hidden subcommand through which the program calls itself to supervise a detached job.
// A program that calls Detach must answer `-C DIR --task ID supervise JOB` by calling Supervise.
const SuperviseCommand = job.SuperviseCommand

// ErrCancelled means that a run was stopped before it ended. It proves nothing and costs no earlier proof.
var ErrCancelled = trial.ErrCancelled

func finderFor(work Work) finder {
	if work.Run == nil {
		return task.ForRun
	}
	return finderForGate(work.Run.Gate)
}

func finderForGate(id GateID) finder {
	if id == GateRed {
		return task.ForRed
	}
	return task.ForRun
}

// do does the work in this process.
func (d *Drill) do(ctx context.Context, work Work) (WorkResult, error) {
	return withTask(ctx, d, finderFor(work), func(t *task.Task) (WorkResult, error) { return job.Do(ctx, t, work) })
}

// Detach starts the work in a process of its own, which outlives this one, and returns its job at once.
func (d *Drill) Detach(ctx context.Context, work Work) (Job, error) {
	return withTask(ctx, d, finderFor(work), func(t *task.Task) (Job, error) { return job.Detach(ctx, t, work) })
}

// Supervise does the work of the job that Detach started this process for.
func (d *Drill) Supervise(ctx context.Context, jobID string) error {
	t, err := task.Current(ctx, d.workspace)
	if err != nil {
		return err
	}
	defer t.Close()
	return job.Supervise(ctx, t, jobID)
}

// WorkToRepeat returns the work that makes a recorded run again, in the way that it was made.
func (d *Drill) WorkToRepeat(ctx context.Context, record *ledger.Record) (Work, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (Work, error) { return job.Repeating(t, record), nil })
}

// Jobs lists the jobs of every task, or of the named one, oldest first. Finished ones are left out unless all is set.
func (d *Drill) Jobs(all bool) ([]Job, error) { return job.List(d.workspace, all) }

// Job returns one job as it stands.
func (d *Drill) Job(id string) (Job, error) { return job.Get(d.workspace, id) }

// AwaitJob waits until the job is over or ctx ends, and returns the job as it then stands.
func (d *Drill) AwaitJob(ctx context.Context, id string) (Job, error) {
	return job.Await(ctx, d.workspace, id)
}

// CancelJob stops a job and waits until it has ended.
func (d *Drill) CancelJob(ctx context.Context, id string) (Job, error) {
	return job.Cancel(ctx, d.workspace, id)
}

// CommandsOf lists the shell lines that the work would run and that a repository or its ledger may have chosen.
// A front end that does not show them asks the user about those that are Untrusted.
func (d *Drill) CommandsOf(work Work) []string { return job.Commands(d.Config(), work) }

// Untrusted returns those of the commands that the user has not yet accepted in this workspace.
func (d *Drill) Untrusted(commands ...string) []string { return d.workspace.Untrusted(commands...) }

// Trust remembers that the user accepted the commands. Should that fail, they are only asked again.
func (d *Drill) Trust(commands ...string) { d.workspace.Trust(commands...) }
