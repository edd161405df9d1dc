package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/model/internal/bisect"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/lifecycle"
	"github.com/drill-tui/drill-tui/model/internal/suspects"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// SuperviseCommand is the hidden subcommand through which the program calls itself to supervise a detached job.
const SuperviseCommand = "supervise"

// assignment is what a job's file tells a detached process.
type assignment struct {
	Work Work   `json:"work"`
	By   string `json:"by,omitempty"`
}

// supervisor is the process at work on a job.
type supervisor struct {
	job  *runner.Supervisor
	task *task.Task
	// gate is the one that the current step works on.
	gate gate.ID
	// probes are those of a bisection so far.
	probes *bisect.Progress
	// ran has the shell line of each invocation so far.
	ran []string
}

// Do does the work in this process. A draft task is started first.
func Do(ctx context.Context, t *task.Task, work Work) (WorkResult, error) {
	s, err := begin(ctx, t, work)
	if err != nil {
		return WorkResult{}, err
	}
	return s.supervise(ctx, work)
}

// Detach starts the work in a process of its own, which outlives this one, and returns its job at once.
func Detach(ctx context.Context, t *task.Task, work Work) (Job, error) {
	program, err := os.Executable()
	if err != nil {
		return Job{}, err
	}
	s, err := begin(ctx, t, work)
	if err != nil {
		return Job{}, err
	}
	err = s.job.HandOver(program, "-C", t.Workspace.Options.Dir, "--task", t.ID, SuperviseCommand, s.job.Job().ID)
	return describe(t.Folder, s.job.Job()), err
}

// Supervise does the work of the job that Detach started this process for.
func Supervise(ctx context.Context, t *task.Task, id string) error {
	adopted, err := task.Jobs(t.Folder).Adopt(id)
	if err != nil {
		return err
	}
	var assigned assignment
	if err := json.Unmarshal(adopted.Job().Request, &assigned); err != nil {
		return errors.Join(err, adopted.Finish(nil, err))
	}
	t.Workspace = t.Workspace.WithTask(t.ID)
	t.Workspace.Options.By = assigned.By
	s := &supervisor{job: adopted, task: t}
	s.expect(assigned.Work)
	_, err = s.supervise(ctx, assigned.Work)
	return err
}

func begin(ctx context.Context, t *task.Task, work Work) (*supervisor, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return nil, err
	}
	cmd, err := work.prepare(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := lifecycle.StartDraft(ctx, t); err != nil {
		return nil, err
	}
	assigned, err := json.Marshal(assignment{Work: work, By: t.Workspace.Options.By})
	if err != nil {
		return nil, err
	}
	begun, err := task.Jobs(t.Folder).Begin(cmd, assigned)
	if err != nil {
		return nil, fmt.Errorf("start the job: %w", diskerr.WithRemedy(err, t.Workspace.Store.Dir()))
	}
	s := &supervisor{job: begun, task: t}
	s.expect(work)
	return s, nil
}

func (s *supervisor) supervise(ctx context.Context, work Work) (WorkResult, error) {
	ctx, stop := s.job.Cancellable(ctx)
	defer stop()
	result, err := work.perform(ctx, s)
	if stopped, ok := errors.AsType[*trial.Interrupted](err); ok {
		_ = evidence.Append(ctx, s.task, evidence.NoteOfInterrupted(stopped)) // the first error is the one to report
	}
	ending := progress{WorkResult: result, Gate: s.gate, Bisecting: s.probes}
	if work.Prove != nil || work.Suite != nil {
		ending.Ran = distinct.Sorted(s.ran)
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, trial.ErrCancelled) {
		ending.Failure = Cancelled
		err = trial.ErrCancelled
	} else if err != nil {
		ending.Failure = Errored
	}
	// The ledger has the evidence. Without its last word the job looks lost, and no more than that.
	_ = s.job.Finish(ending.encode(), err)
	return result, err
}

func (p progress) encode() json.RawMessage {
	encoded, _ := json.Marshal(p) // it holds only text and numbers
	return encoded
}

func (s *supervisor) trials() *trial.Runner {
	t := s.task
	return &trial.Runner{
		ID: s.job.Job().ID, Root: t.Root, Repo: t.Repo, Config: t.Config(), Files: s,
		Snapshot: t.Snapshot, Echo: t.Workspace.Options.Echo, Notify: t.Workspace.Notify,
	}
}

// showSuspects tells viewers of the ranking so far, and of the run that starts now.
func (s *supervisor) showSuspects(soFar *suspects.Result) {
	s.job.SetResult(progress{WorkResult: WorkResult{Suspects: soFar}}.encode())
	step := trial.Step{Purpose: trial.Coverage, Number: soFar.Runs, Total: soFar.Runs + soFar.RunsLeft - 1}
	_ = s.job.Announce(step.Name(), "") // the search is worth finishing unseen
}

// CreateLog creates a step's log among the task's, and tells viewers of it.
func (s *supervisor) CreateLog(step trial.Step) (*os.File, error) {
	log, err := s.files().CreateLog(step)
	if err != nil {
		return nil, fmt.Errorf("create the log: %w", err)
	}
	s.ran = append(s.ran, invocation.ShellLines(step.Invocations)...)
	s.gate = evidence.FilingOf(step.Purpose).Gate
	s.job.SetResult(progress{Gate: s.gate, Bisecting: s.probes}.encode())
	if err := s.job.Announce(step.Name(), log.Name()); err != nil {
		return nil, errors.Join(err, log.Close(), os.Remove(log.Name()))
	}
	return log, nil
}

// expect lets viewers tell a bisection from other work before its first probe.
func (s *supervisor) expect(work Work) {
	if work.Bisect != nil {
		s.probes = &bisect.Progress{}
		s.job.SetResult(progress{Bisecting: s.probes}.encode())
	}
}

// showProbes keeps a bisection's progress. Viewers get it when the next step starts.
func (s *supervisor) showProbes(soFar bisect.Progress) { s.probes = &soFar }

// CasesPath is where the list of a log's tests goes.
func (s *supervisor) CasesPath(log string) string { return s.files().CasesPath(log) }

func (s *supervisor) files() evidence.Files { return evidence.Files{Folder: s.task.Folder} }
