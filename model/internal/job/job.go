// Package job does the work that runs commands and records them. Each piece is a job, done by this process or by
// a detached one, which any viewer can follow or cancel through the job's files.
package job

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/bisect"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/suspects"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
	"github.com/drill-tui/drill-tui/runner"
)

// A process that is killed leaves no event to wait for.
const poll = 20 * time.Millisecond

// Failure says why a job ended without doing all its work.
type Failure string

// The failures of a job.
const (
	Cancelled Failure = "cancelled"
	// Lost means that its process died.
	Lost Failure = "lost"
	// Errored means that it could not do its work. A test that fails is a result, not an error.
	Errored Failure = "error"
)

// Job is Work that is in progress or lately finished.
type Job struct {
	ID    string          `json:"id"`
	Task  string          `json:"task"`
	Cmd   string          `json:"cmd"`
	State runner.JobState `json:"state"`
	// Step is what it is doing, or did last, such as "red 2/3". Gate is the one that this step works on, if any.
	Step string  `json:"step,omitempty"`
	Gate gate.ID `json:"gate,omitempty"`
	// Bisecting is set for a bisection, and has its probes so far.
	Bisecting *bisect.Progress `json:"bisecting,omitempty"`
	// Logs are the paths of its logs so far; the last is the current one.
	Logs      []string  `json:"logs"`
	PID       int       `json:"pid,omitempty"`
	StartedAt time.Time `json:"startedAt"`
	// Suspects is set for a search for suspects, and has its ranking so far.
	Suspects *suspects.Result `json:"suspects,omitempty"`
	// Result is set once the job is done, unless Failure and Error are.
	Result  *WorkResult `json:"result,omitempty"`
	Failure Failure     `json:"failure,omitempty"`
	Error   string      `json:"error,omitempty"`

	ran []string
}

// Commands lists the shell lines that an ended job ran for the proof, or for the suite.
func (j Job) Commands() []string { return j.ran }

// Cancelled reports whether the job was stopped before it ended.
func (j Job) Cancelled() bool { return j.Failure == Cancelled }

// progress is what a job's file says beyond what the runner keeps there: the gate while it runs, and how it ended.
type progress struct {
	WorkResult
	Gate      gate.ID          `json:"gate,omitempty"`
	Bisecting *bisect.Progress `json:"bisecting,omitempty"`
	Failure   Failure          `json:"failure,omitempty"`
	Ran       []string         `json:"ran,omitempty"`
}

func describe(folder *ledger.Task, stored runner.Job) Job {
	var said progress
	_ = json.Unmarshal(stored.Result, &said) // a damaged file says nothing; the ledger is the truth
	job := Job{
		ID: stored.ID, Task: folder.ID(), Cmd: stored.Cmd, State: stored.State, Step: stored.Step, Gate: said.Gate, Bisecting: said.Bisecting,
		Logs: []string{}, PID: stored.PID, StartedAt: stored.StartedAt, Failure: said.Failure, Error: stored.Error, ran: said.Ran,
	}
	for _, name := range stored.Logs {
		// By the rules for a record's log, a job's file cannot name one elsewhere.
		job.Logs = append(job.Logs, folder.FindLog(&ledger.Record{Log: name}))
	}
	switch {
	case stored.State == runner.JobLost:
		job.Failure = Lost
		job.Error = evidence.LostReason
	case stored.Error != "" && said.Failure == "":
		job.Failure = unstatedFailure(stored.Error)
	case stored.Error == "" && stored.State == runner.JobDone:
		job.Result = &said.WorkResult
	}
	var assigned assignment
	if json.Unmarshal(stored.Request, &assigned) == nil && assigned.Work.Suspects != nil {
		job.Suspects = cmp.Or(said.Suspects, &suspects.Result{Task: job.Task, Cmd: job.Cmd})
	}
	return job
}

// releasedLostReason is what the first release wrote in place of evidence.LostReason.
const releasedLostReason = "its supervisor died, so it proves nothing"

// unstatedFailure reads the file of a job that another process closed, or that the first release wrote.
func unstatedFailure(message string) Failure {
	switch message {
	case trial.ErrCancelled.Error():
		return Cancelled
	case evidence.LostReason, releasedLostReason:
		return Lost
	}
	return Errored
}

// Running lists a task's jobs in progress, oldest first.
func Running(folder *ledger.Task) []Job {
	running := []Job{}
	for _, stored := range task.Jobs(folder).List() {
		if stored.State == runner.JobRunning {
			running = append(running, describe(folder, stored))
		}
	}
	return running
}

// List returns the jobs of every task, or of the named one, oldest first. Finished ones are left out unless all is set.
func List(w *workspace.Workspace, all bool) ([]Job, error) {
	folders, err := w.Store.Tasks()
	jobs := []Job{}
	for _, folder := range folders {
		if w.Options.Task != "" && w.Options.Task != folder.ID() {
			continue
		}
		for _, stored := range task.Jobs(folder).List() {
			if all || stored.State != runner.JobDone {
				jobs = append(jobs, describe(folder, stored))
			}
		}
	}
	slices.SortStableFunc(jobs, func(a, b Job) int { return a.StartedAt.Compare(b.StartedAt) })
	return jobs, err
}

func find(w *workspace.Workspace, id string) (*ledger.Task, Job, error) {
	folders, err := w.Store.Tasks()
	if err != nil {
		return nil, Job{}, err
	}
	for _, folder := range folders {
		if stored, err := task.Jobs(folder).Get(id); err == nil {
			return folder, describe(folder, stored), nil
		}
	}
	return nil, Job{}, advice.Error(fmt.Errorf("there is no job %q", id), advice.Do(advice.ListJobs, "list them"))
}

// Get returns one job as it is now.
func Get(w *workspace.Workspace, id string) (Job, error) {
	_, job, err := find(w, id)
	return job, err
}

// Await waits until the job is over or ctx ends, and returns the job as it then is.
func Await(ctx context.Context, w *workspace.Workspace, id string) (Job, error) {
	folder, job, err := find(w, id)
	if err != nil {
		return Job{}, err
	}
	tick := time.Tick(poll)
	for job.State == runner.JobRunning {
		select {
		case <-ctx.Done():
			return job, ctx.Err()
		case <-tick:
		}
		stored, err := task.Jobs(folder).Get(id)
		if err != nil {
			return job, fmt.Errorf("job %s is gone: %w", id, err)
		}
		job = describe(folder, stored)
	}
	return job, nil
}

// Cancel stops a job and waits until it has ended.
func Cancel(ctx context.Context, w *workspace.Workspace, id string) (Job, error) {
	if err := w.CheckWritable(); err != nil {
		return Job{}, err
	}
	folder, job, err := find(w, id)
	if err != nil || job.State != runner.JobRunning {
		return job, err
	}
	if err := task.Jobs(folder).Cancel(id); err != nil {
		return job, err
	}
	return Await(ctx, w, id)
}
