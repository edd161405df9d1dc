package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
)

const keptJobs = 20

// JobState says whether a job's supervisor is at work.
type JobState string

// The states of a job.
const (
	JobRunning JobState = "running"
	JobDone    JobState = "done"
	// JobLost means that the supervisor died before it could record anything.
	JobLost JobState = "lost"
)

// Job is a piece of work that writes logs, as any process sees it.
type Job struct {
	ID    string   `json:"id"`
	Cmd   string   `json:"cmd"`
	State JobState `json:"state"`
	// Step names what is being done, such as "red".
	Step string `json:"step,omitempty"`
	// Logs are the base names of its logs so far; the last one is being written.
	Logs      []string  `json:"logs,omitempty"`
	PID       int       `json:"pid,omitempty"`
	StartedAt time.Time `json:"startedAt"`
	// Request and Result are the caller's own.
	Request json.RawMessage `json:"request,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   string          `json:"error,omitempty"`
}

// Jobs is a folder of jobs. Each has a state file, and a lock file that its supervisor holds while it lives.
type Jobs struct{ Dir string }

func (j Jobs) file(id, extension string) string { return filepath.Join(j.Dir, id+extension) }

// List returns the jobs, oldest first.
func (j Jobs) List() []Job {
	entries, _ := os.ReadDir(j.Dir)
	var jobs []Job
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok {
			if job, err := j.Get(id); err == nil {
				jobs = append(jobs, job)
			}
		}
	}
	slices.SortFunc(jobs, func(a, b Job) int { return a.StartedAt.Compare(b.StartedAt) })
	return jobs
}

// Get returns one job; the error is fs.ErrNotExist when there is none.
func (j Jobs) Get(id string) (Job, error) {
	job, err := j.read(id)
	if err != nil || job.State != JobRunning || j.supervised(id) {
		return job, err
	}
	// It may have finished between the reading and the look at its lock.
	job, err = j.read(id)
	if job.State == JobRunning {
		job.State = JobLost
	}
	return job, err
}

func (j Jobs) read(id string) (Job, error) {
	if id != filepath.Base(id) {
		return Job{}, fs.ErrNotExist
	}
	data, err := os.ReadFile(j.file(id, ".json"))
	if err != nil {
		return Job{}, err
	}
	var job Job
	err = json.Unmarshal(data, &job)
	job.ID = id
	return job, err
}

func (j Jobs) write(job Job) error {
	data, err := json.Marshal(job)
	if err != nil {
		return err
	}
	return atomicfile.WriteVolatile(j.file(job.ID, ".json"), data)
}

func (j Jobs) supervised(id string) bool {
	lock, err := os.Open(j.file(id, ".lock"))
	if err != nil {
		return false
	}
	defer lock.Close()
	return errors.Is(syscall.Flock(int(lock.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// Cancel asks a job's supervisor to stop. It goes through a file, since a process id may have been reused or belong to
// another container.
func (j Jobs) Cancel(id string) error {
	if err := os.WriteFile(j.file(id, ".cancel"), nil, 0o644); err != nil {
		return fmt.Errorf("ask job %s to stop: %w", id, err)
	}
	return nil
}

// Bury closes a lost job, once its loss has been noted.
func (j Jobs) Bury(job Job, reason string) error {
	job.State = JobDone
	job.Error = reason
	return j.write(job)
}

// prune forgets all but the latest finished jobs. Their logs and records stay.
func (j Jobs) prune() {
	done := slices.DeleteFunc(j.List(), func(job Job) bool { return job.State != JobDone })
	for _, job := range done[:max(0, len(done)-keptJobs)] {
		for _, extension := range []string{".json", ".lock", ".cancel"} {
			_ = os.Remove(j.file(job.ID, extension))
		}
	}
}
