package task

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// ErrNoTask means that no task is named, active, or at home on this branch.
var ErrNoTask = advice.Error(errors.New("there is no task here yet"),
	advice.Do(advice.Start, "start one"), advice.Do(advice.Prove, "go straight to a proof"))

// missing is an error that counts as ErrNoTask, with a more exact message.
type missing string

func (m missing) Error() string { return string(m) }

func (missing) Is(target error) bool { return target == ErrNoTask }

// NoTaskError is ErrNoTask, and says so if there are copies to restore.
func NoTaskError(w *workspace.Workspace) error {
	lost := w.LostTasks()
	if len(lost) == 0 {
		return ErrNoTask
	}
	problem := fmt.Sprintf("there is no task here, but there is a copy of %s, which was removed", phrase.List(lost, 3))
	return advice.Error(missing(problem), advice.Do(advice.Restore, "bring it back"), advice.Do(advice.Start, "start a new task"))
}

// NoSuchTaskError is ErrNoTask for a task that was asked for by name.
func NoSuchTaskError(w *workspace.Workspace, id string) error {
	if slices.Contains(w.LostTasks(), id) {
		return advice.Error(missing("task "+id+" was removed, but there is a copy of it"), advice.Do(advice.Restore, "bring it back"))
	}
	return advice.Error(missing("there is no task "+id), advice.Do(advice.ListTasks, "list the tasks"), advice.Do(advice.Resume, "open it", id))
}

// Current is the task that the user means: the named one, the one on their screen, this branch's, or the active one.
func Current(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	t, err := choose(ctx, w)
	if err == nil {
		t.lookBack(ctx)
	}
	return t, err
}

func choose(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	if w.Options.Task != "" {
		return named(ctx, w, w.Options.Task)
	}
	if w.View != nil && exists(w, w.View.Task) {
		return Load(ctx, w, w.View.Task)
	}
	var active *Task
	if id := w.Store.ActiveTask(); id != "" {
		var err error
		active, err = Load(ctx, w, id)
		if err != nil || !active.isElsewhere(ctx) {
			return active, err
		}
	}
	if own := OfBranch(ctx, w); own != nil {
		return own, nil
	}
	if active != nil {
		return active, nil
	}
	return nil, NoTaskError(w)
}

func exists(w *workspace.Workspace, id string) bool {
	folder, err := w.Store.Task(id)
	return err == nil && folder.Exists()
}

func named(ctx context.Context, w *workspace.Workspace, id string) (*Task, error) {
	t, err := Load(ctx, w, id)
	if err != nil {
		return nil, err
	}
	if !t.Folder.Exists() && id != w.Store.ActiveTask() {
		return nil, NoSuchTaskError(w, id)
	}
	return t, nil
}

// CurrentOrDraft is the task that new evidence belongs to. With none, it is the draft that a run would start, so that
// look-ups and previews have a repository and a base all the same.
func CurrentOrDraft(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	t, err := Current(ctx, w)
	if err != nil && !errors.Is(err, ErrNoTask) {
		return nil, err
	}
	if err == nil && !t.IsLeftBehind(ctx) {
		return t, nil
	}
	if w.Options.Task != "" {
		return Plan(ctx, w, StartRequest{Task: w.Options.Task})
	}
	id, err := newID(ctx, w)
	if err != nil {
		return nil, err
	}
	// A run begun at the same moment may have started this branch's task meanwhile, and taken the plain id.
	if own := OfBranch(ctx, w); own != nil {
		return own, nil
	}
	return Plan(ctx, w, StartRequest{Task: id})
}

// ForLookup is CurrentOrDraft for a question that needs no base. Where there is no task at all, its draft has none. That
// saves several calls of git.
func ForLookup(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	if folders, _ := w.Store.Tasks(); len(folders) > 0 || w.Options.Task != "" || w.Store.ActiveTask() != "" {
		return CurrentOrDraft(ctx, w)
	}
	draft, err := Load(ctx, w, unusedID(w, today()))
	if err != nil {
		return nil, err
	}
	draft.IsDraft = true
	return draft, nil
}

// ForViewing is the current task, even one that was left behind. With none, it is the draft that a run would start.
func ForViewing(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	t, err := Current(ctx, w)
	if errors.Is(err, ErrNoTask) {
		return CurrentOrDraft(ctx, w)
	}
	return t, err
}

// ForRun is CurrentOrDraft for something that runs commands. If the task is finished and the code has another change in it,
// that change gets a new task. A task that was asked for by name is always resumed.
func ForRun(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	return forRun(ctx, w, (*Task).isAnotherChange)
}

// ForRed is ForRun for a test that is meant to fail on the code as it is. While that code has a finished task's fix,
// the failure is another bug, whichever file its test is in.
func ForRed(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	return forRun(ctx, w, func(t *Task, ctx context.Context, edited []string) bool {
		return !shareAny(t.withoutTests(edited), t.Ending().Files) || t.isMerged(ctx)
	})
}

// forRun asks isNewBug about the files that were edited after a finished task.
func forRun(ctx context.Context, w *workspace.Workspace, isNewBug func(*Task, context.Context, []string) bool) (*Task, error) {
	t, err := CurrentOrDraft(ctx, w.Live())
	if err != nil || w.Options.Task != "" || t.Repo == nil || t.Ending() == nil {
		return t, err
	}
	since, err := t.sinceEnd(ctx)
	if err == nil && !isNewBug(t, ctx, git.Paths(since.Changes)) {
		return t, nil
	}
	t.Close()
	if err != nil {
		return nil, err
	}
	next, err := Propose(ctx, w)
	if err == nil && IsSameBranch(next.Base, next.Branch) {
		next.StartHead = since.From // the new change may be committed already
	}
	return next, err
}

// CheckedOut is the branch that is checked out now; "" when HEAD is detached, and outside git.
func (t *Task) CheckedOut(ctx context.Context) string {
	if t.Repo == nil {
		return ""
	}
	if t.past != nil {
		return t.past.head.Branch
	}
	return t.Repo.Branch(ctx)
}

// isElsewhere reports whether the user is on another branch than the task.
func (t *Task) isElsewhere(ctx context.Context) bool {
	branch := t.CheckedOut(ctx)
	return branch != "" && t.Branch != "" && t.Branch != branch
}

// IsLeftBehind reports whether the task stays on its own branch. It follows the user only until it has a green run,
// and never to a branch that has a task.
func (t *Task) IsLeftBehind(ctx context.Context) bool {
	if t.Workspace.Options.Task != "" || !t.isElsewhere(ctx) {
		return false
	}
	return gate.Anchor(t.Records) != nil || t.Workspace.View != nil && OfBranch(ctx, t.Workspace) != nil
}

// OfBranch is the task last worked on on the current branch, or nil.
func OfBranch(ctx context.Context, w *workspace.Workspace) *Task {
	var latest *Task
	checkedOut := map[string]string{} // by repository
	for _, t := range readable(ctx, w) {
		if _, isKnown := checkedOut[t.Root]; !isKnown {
			checkedOut[t.Root] = t.CheckedOut(ctx)
		}
		if t.Branch == "" || t.Branch != checkedOut[t.Root] {
			continue
		}
		if latest == nil || t.lastWorkedOn().After(latest.lastWorkedOn()) {
			latest = t
		}
	}
	return latest
}

// lastWorkedOn leaves out what was added after the task's end, such as a note or a new title.
func (t *Task) lastWorkedOn() time.Time {
	if ending := t.Ending(); ending != nil {
		return ending.Time()
	}
	return t.Updated
}

// readable loads every task. One that cannot be read is passed over; the list of tasks shows what is wrong with it.
func readable(ctx context.Context, w *workspace.Workspace) []*Task {
	folders, _ := w.Store.Tasks()
	var tasks []*Task
	for _, folder := range folders {
		if t, err := Load(ctx, w, folder.ID()); err == nil {
			tasks = append(tasks, t)
		}
	}
	return tasks
}
