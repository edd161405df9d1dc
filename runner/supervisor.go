package runner

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	// inheritedLock is the descriptor on which a detached supervisor finds its job's lock.
	inheritedLock = 3
	cancelPoll    = 50 * time.Millisecond
)

// Supervisor is the right to work on a job. It ends with the process that holds it.
type Supervisor struct {
	jobs Jobs
	job  Job
	lock *os.File
}

// Begin creates a running job, supervised by this process.
func (j Jobs) Begin(cmd string, request json.RawMessage) (*Supervisor, error) {
	if err := os.MkdirAll(j.Dir, 0o755); err != nil {
		return nil, err
	}
	j.prune()
	job := Job{ID: strings.ToLower(rand.Text()[:6]), Cmd: cmd, State: JobRunning, PID: os.Getpid(), StartedAt: time.Now(), Request: request}
	lock, err := os.OpenFile(j.file(job.ID, ".lock"), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
	if err == nil {
		err = j.write(job)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close(), os.Remove(lock.Name()))
	}
	return &Supervisor{jobs: j, job: job, lock: lock}, nil
}

// HandOver starts a detached process that calls Adopt. It inherits the lock, so the job is never seen unsupervised.
func (s *Supervisor) HandOver(program string, args ...string) error {
	child := exec.Command(program, args...)
	child.ExtraFiles = []*os.File{s.lock}
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := child.Start(); err != nil {
		err = fmt.Errorf("start a supervisor: %w", err)
		return errors.Join(err, s.Finish(nil, err))
	}
	go func() { _ = child.Wait() }() // reaps it, should this process live that long
	return s.lock.Close()
}

// Adopt takes over the job that HandOver started this process for.
func (j Jobs) Adopt(id string) (*Supervisor, error) {
	var held, wanted syscall.Stat_t
	if syscall.Fstat(inheritedLock, &held) != nil || syscall.Stat(j.file(id, ".lock"), &wanted) != nil || held.Ino != wanted.Ino {
		return nil, fmt.Errorf("job %s was not handed to this process; start runs with `drill-tui run --detach`", id)
	}
	// Were the command to inherit the lock, a dead supervisor would look alive.
	syscall.CloseOnExec(inheritedLock)
	job, err := j.read(id)
	if err != nil {
		return nil, err
	}
	job.PID = os.Getpid()
	return &Supervisor{jobs: j, job: job, lock: os.NewFile(inheritedLock, j.file(id, ".lock"))}, j.write(job)
}

// Job is the job as it stands.
func (s *Supervisor) Job() Job { return s.job }

// Cancellable returns a context that also ends when any process cancels the job.
func (s *Supervisor) Cancellable(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	request := s.jobs.file(s.job.ID, ".cancel")
	go func() {
		defer cancel()
		for tick := time.Tick(cancelPoll); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				if _, err := os.Stat(request); err == nil {
					return
				}
			}
		}
	}()
	return ctx, cancel
}

// SetResult sets what the job has to say so far. Viewers see it with the next Announce.
func (s *Supervisor) SetResult(result json.RawMessage) { s.job.Result = result }

// Announce tells viewers what the job is doing now, and in which log; that may be "".
func (s *Supervisor) Announce(step, log string) error {
	s.job.Step = step
	if log != "" {
		s.job.Logs = append(s.job.Logs, filepath.Base(log))
	}
	return s.jobs.write(s.job)
}

// Finish stores the job's result or failure, and lets go of it.
func (s *Supervisor) Finish(result json.RawMessage, failure error) error {
	s.job.State = JobDone
	s.job.Result = result
	if failure != nil {
		s.job.Error = failure.Error()
	}
	return errors.Join(s.jobs.write(s.job), s.lock.Close())
}
