package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// SuperviseCommand is the hidden subcommand through which the program calls itself to supervise a detached job.
// A program that calls Detach must answer `-C DIR --task ID supervise JOB` by calling Supervise.
const SuperviseCommand = "supervise"

// ErrCancelled means that a run was stopped before it ended. It proves nothing and costs no earlier proof.
var ErrCancelled = errors.New("cancelled; it proves nothing, and earlier evidence stands")

// Work is something that runs commands, and so is a job that any viewer can follow or cancel. One field is set.
type Work struct {
	Run    *RunRequest    `json:"run,omitempty"`
	Edge   *EdgeRequest   `json:"edge,omitempty"`
	Prove  *ProveRequest  `json:"prove,omitempty"`
	Review *ReviewRequest `json:"review,omitempty"`
}

// WorkResult is the result of Work. A run and an edge case's check both give Run.
type WorkResult struct {
	Run    *RunResult   `json:"run,omitempty"`
	Prove  *ProveResult `json:"prove,omitempty"`
	Review *Review      `json:"review,omitempty"`
}

// request is one kind of Work.
type request interface {
	// prepare checks the request and fills in its defaults. It records no evidence, and the task may be a draft.
	// It returns the command that viewers show for the job.
	prepare(ctx context.Context, d *Drill, t *task) (cmd string, err error)
	// perform does the prepared work, perhaps in another process.
	perform(ctx context.Context, s *supervisor) (WorkResult, error)
}

func (w Work) request() (request, error) {
	switch {
	case w.Run != nil:
		return w.Run, nil
	case w.Edge != nil:
		return w.Edge, nil
	case w.Prove != nil:
		return w.Prove, nil
	case w.Review != nil:
		return w.Review, nil
	}
	return nil, errors.New("the job names no work")
}

// assignment is what a job's file tells its supervisor.
type assignment struct {
	Work Work   `json:"work"`
	By   string `json:"by,omitempty"`
}

// supervisor is the process at work on a job.
type supervisor struct {
	*runner.Supervisor
	drill *Drill
	task  *task
}

// do does the work in this process.
func (d *Drill) do(ctx context.Context, work Work) (WorkResult, error) {
	s, err := d.begin(ctx, work)
	if err != nil {
		return WorkResult{}, err
	}
	return s.supervise(ctx, work)
}

// Detach starts the work in a process of its own, which outlives this one, and returns its job at once.
func (d *Drill) Detach(ctx context.Context, work Work) (Job, error) {
	program, err := os.Executable()
	if err != nil {
		return Job{}, err
	}
	s, err := d.begin(ctx, work)
	if err != nil {
		return Job{}, err
	}
	err = s.HandOver(program, "-C", d.options.Dir, "--task", s.task.ID(), SuperviseCommand, s.Job().ID)
	return s.task.describeJob(s.Job()), err
}

// Supervise does the work of the job that Detach started this process for.
func (d *Drill) Supervise(ctx context.Context, jobID string) error {
	t, err := d.currentTask(ctx)
	if err != nil {
		return err
	}
	adopted, err := t.jobs().Adopt(jobID)
	if err != nil {
		return err
	}
	var assigned assignment
	if err := json.Unmarshal(adopted.Job().Request, &assigned); err != nil {
		return errors.Join(err, adopted.Finish(nil, err))
	}
	author := d.WithTask(t.ID())
	author.options.By = assigned.By
	_, err = (&supervisor{Supervisor: adopted, drill: author, task: t}).supervise(ctx, assigned.Work)
	return err
}

func (d *Drill) begin(ctx context.Context, work Work) (*supervisor, error) {
	request, err := work.request()
	if err != nil {
		return nil, err
	}
	if d.options.ReadOnly {
		return nil, ErrReadOnly
	}
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return nil, err
	}
	cmd, err := request.prepare(ctx, d, t)
	if err != nil {
		return nil, err
	}
	if err := d.adopt(ctx, t); err != nil {
		return nil, err
	}
	assigned, err := json.Marshal(assignment{Work: work, By: d.options.By})
	if err != nil {
		return nil, err
	}
	begun, err := t.jobs().Begin(cmd, assigned)
	if err != nil {
		return nil, fmt.Errorf("%w; make %s writable, with some free space, and try again", err, d.store.Dir())
	}
	return &supervisor{Supervisor: begun, drill: d, task: t}, nil
}

func (s *supervisor) supervise(ctx context.Context, work Work) (WorkResult, error) {
	ctx, stop := s.Cancellable(ctx)
	defer stop()
	var result WorkResult
	request, err := work.request()
	if err == nil {
		result, err = request.perform(ctx, s)
	}
	if errors.Is(err, context.Canceled) {
		err = ErrCancelled
	}
	encoded, _ := json.Marshal(result)
	// The ledger has the evidence. Without its last word the job looks lost, and no more than that.
	_ = s.Finish(encoded, err)
	return result, err
}

func (s *supervisor) record(ctx context.Context, records ...ledger.Record) error {
	return s.drill.record(ctx, s.task, records...)
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
