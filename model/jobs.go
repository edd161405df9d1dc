package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// A supervisor that is killed leaves no event to wait for.
const jobPoll = 20 * time.Millisecond

// Job is a run, a proof or a review that is in progress or lately finished.
type Job struct {
	ID    string          `json:"id"`
	Task  string          `json:"task"`
	Cmd   string          `json:"cmd"`
	State runner.JobState `json:"state"`
	// Step is what it is doing, or did last, such as "red".
	Step string `json:"step,omitempty"`
	// Logs are the paths of its logs so far; the last is the current one.
	Logs      []string  `json:"logs"`
	PID       int       `json:"pid,omitempty"`
	StartedAt time.Time `json:"startedAt"`
	// Result is set once the job is done, unless Error is.
	Result *WorkResult `json:"result,omitempty"`
	Error  string      `json:"error,omitempty"`
}

// Cancelled reports whether the job was stopped before it ended.
func (j Job) Cancelled() bool { return j.Error == ErrCancelled.Error() }

func (t *task) describeJob(job runner.Job) Job {
	described := Job{
		ID: job.ID, Task: t.ID(), Cmd: job.Cmd, State: job.State, Step: job.Step, Logs: []string{},
		PID: job.PID, StartedAt: job.StartedAt, Error: job.Error,
	}
	for _, name := range job.Logs {
		described.Logs = append(described.Logs, t.jobLog(name))
	}
	if job.State == runner.JobLost {
		described.Error = lostReason
	} else if job.Error == "" && len(job.Result) > 0 {
		_ = json.Unmarshal(job.Result, &described.Result) // a damaged file leaves it nil; the ledger is the truth
	}
	return described
}

// jobLog finds a job's log by the rules for a record's, so that a job's file cannot name one elsewhere.
func (t *task) jobLog(name string) string {
	return t.FindLog(&ledger.Record{Log: name})
}

func (t *task) runningJobs() []Job {
	running := []Job{}
	for _, job := range t.jobs().List() {
		if job.State == runner.JobRunning {
			running = append(running, t.describeJob(job))
		}
	}
	return running
}

// taskFolders returns every task without reading its ledger, which jobs do not need.
func (d *Drill) taskFolders() ([]*task, error) {
	folders, err := d.store.Tasks()
	var tasks []*task
	for _, folder := range folders {
		if d.options.Task == "" || d.options.Task == folder.ID() {
			tasks = append(tasks, &task{Task: folder})
		}
	}
	return tasks, err
}

// Jobs lists the jobs of every task, or of the named one, oldest first. Finished ones are left out unless all is set.
func (d *Drill) Jobs(all bool) ([]Job, error) {
	tasks, err := d.taskFolders()
	jobs := []Job{}
	for _, t := range tasks {
		for _, job := range t.jobs().List() {
			if all || job.State != runner.JobDone {
				jobs = append(jobs, t.describeJob(job))
			}
		}
	}
	slices.SortStableFunc(jobs, func(a, b Job) int { return a.StartedAt.Compare(b.StartedAt) })
	return jobs, err
}

func (d *Drill) findJob(id string) (*task, Job, error) {
	tasks, err := d.WithTask("").taskFolders()
	if err != nil {
		return nil, Job{}, err
	}
	for _, t := range tasks {
		if job, err := t.jobs().Get(id); err == nil {
			return t, t.describeJob(job), nil
		}
	}
	return nil, Job{}, fmt.Errorf("there is no job %q; list them with `drill-tui jobs list --all`", id)
}

// Job returns one job as it stands.
func (d *Drill) Job(id string) (Job, error) {
	_, job, err := d.findJob(id)
	return job, err
}

// AwaitJob waits until the job is over or ctx ends, and returns the job as it then stands.
func (d *Drill) AwaitJob(ctx context.Context, id string) (Job, error) {
	t, job, err := d.findJob(id)
	for tick := time.Tick(jobPoll); err == nil && job.State == runner.JobRunning; {
		select {
		case <-ctx.Done():
			return job, ctx.Err()
		case <-tick:
		}
		var now runner.Job
		if now, err = t.jobs().Get(id); err != nil {
			return job, fmt.Errorf("job %s is gone; was %s removed?", id, d.store.Dir())
		}
		job = t.describeJob(now)
	}
	return job, err
}

// CancelJob stops a job and waits until it has ended.
func (d *Drill) CancelJob(ctx context.Context, id string) (Job, error) {
	if d.options.ReadOnly {
		return Job{}, ErrReadOnly
	}
	t, job, err := d.findJob(id)
	if err != nil || job.State != runner.JobRunning {
		return job, err
	}
	if err := t.jobs().Cancel(id); err != nil {
		return job, err
	}
	return d.AwaitJob(ctx, id)
}

// Output returns a reader of the job's logs so far, one after the other, from an offset into them.
func (j Job) Output(offset int64) (output io.ReadCloser, size int64) {
	logs := &joinedLogs{}
	var parts []io.Reader
	for _, path := range j.Logs {
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		logs.files = append(logs.files, file)
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			skip := min(max(offset-size, 0), info.Size())
			parts = append(parts, io.NewSectionReader(file, skip, info.Size()-skip))
			size += info.Size()
		}
	}
	logs.Reader = io.MultiReader(parts...)
	return logs, size
}

type joinedLogs struct {
	io.Reader
	files []*os.File
}

func (l *joinedLogs) Close() (err error) {
	for _, file := range l.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
