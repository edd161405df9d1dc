// Package lifecycle starts, lists, restores and deletes tasks.
package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/backup"
	"github.com/drill-tui/drill-tui/model/internal/cache"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
	"github.com/drill-tui/drill-tui/runner"
)

// Start opens a planned task, or resumes it with all its evidence, and makes it the active one.
func Start(ctx context.Context, t *task.Task) error {
	isNew := t.IsDraft
	if err := t.MakeBranch(ctx); err != nil {
		return err
	}
	if err := evidence.AppendStart(ctx, t); err != nil {
		return err
	}
	if isNew && slices.Contains(t.Workspace.LostTasks(), t.ID) {
		t.Workspace.Notify("%s", advice.Say("An earlier task "+t.ID+" was removed, and there is a copy of it.", advice.Do(advice.Restore, "bring its records back")))
	}
	_, _ = cache.Prune(t) // nobody has to run index, so this is when old derived data goes
	return nil
}

// StartDraft starts the task if it is a draft, since something is about to be recorded for it.
func StartDraft(ctx context.Context, t *task.Task) error {
	if !t.IsDraft {
		warnOfResuming(t)
		return nil
	}
	if err := t.NeedRepo(); err != nil {
		return err
	}
	earlier, err := task.Current(ctx, t.Workspace.Live())
	leavesOneBehind := err == nil && earlier.IsLeftBehind(ctx)
	followsFinished := err == nil && !leavesOneBehind && earlier.Ending() != nil
	if err := Start(ctx, t); err != nil {
		return err
	}
	t.Workspace.Notify("Started task %s, with base %s.", t.ID, t.Base)
	if followsFinished {
		t.Workspace.Notify("%s", advice.Say("Task "+earlier.ID+" is finished, and this looks like another bug.",
			advice.Do(advice.Resume, "to go on with it instead, resume it", earlier.ID)))
	}
	if leavesOneBehind {
		t.Workspace.Notify("%s", advice.Say("Task "+earlier.ID+" stays on branch "+earlier.Branch+".",
			advice.Do(advice.Resume, "to go on with it here instead, resume it", earlier.ID)))
	}
	return nil
}

// warnOfResuming comes before a run on a finished task, while the user can still stop it.
func warnOfResuming(t *task.Task) {
	if t.CheckOpen() != nil {
		t.Workspace.Notify("%s", advice.Say("Task "+t.ID+" was finished, and this counts as more work on it.", advice.Do(advice.Start, "if it is a new bug, start a task")))
	}
}

// SetTitle gives a task another title.
func SetTitle(ctx context.Context, t *task.Task, title string) (task.Info, error) {
	record, err := task.TitleRecord(title)
	if err != nil {
		return task.Info{}, err
	}
	t.Title = record.Title()
	return t.Info, evidence.Append(ctx, t, record)
}

// Restore brings back what `git clean` or a removed worktree took, and returns the ids of the tasks that gained
// something. If the workspace names a task, only that one is restored.
func Restore(ctx context.Context, w *workspace.Workspace) ([]string, error) {
	if err := w.CheckWritable(); err != nil {
		return nil, err
	}
	if w.Home == nil {
		return nil, git.ErrNoRepository
	}
	restored, err := backup.In(w.Home).Restore(w.Store, w.Options.Task)
	if err != nil {
		return nil, err
	}
	if len(restored) == 0 {
		if w.Options.Task != "" {
			_, err = task.Current(ctx, w) // says so if the name is wrong
		}
		return []string{}, err
	}
	if w.Store.ActiveTask() != "" {
		return restored, nil
	}
	return restored, activateLatest(ctx, w)
}

// activateLatest activates this branch's task, or else the one last written to.
func activateLatest(ctx context.Context, w *workspace.Workspace) error {
	t, err := task.Current(ctx, w)
	if errors.Is(err, task.ErrNoTask) {
		var all []Summary
		if all, err = List(ctx, w); err == nil {
			t, err = task.Load(ctx, w, all[0].ID)
		}
	}
	if err != nil {
		return err
	}
	return evidence.Activate(t)
}

// Delete removes a task for good: its folder, its copies and the trees that were kept for it.
func Delete(ctx context.Context, w *workspace.Workspace, id string) error {
	if err := w.CheckWritable(); err != nil {
		return err
	}
	folder, err := w.Store.Task(id)
	if err != nil {
		return err
	}
	if !folder.Exists() && !slices.Contains(w.LostTasks(), id) {
		return task.NoSuchTaskError(w, id)
	}
	for _, job := range task.Jobs(folder).List() {
		if job.State == runner.JobRunning {
			return advice.Error(fmt.Errorf("task %s has a job running", id), advice.ByHand("wait for it"), advice.Do(advice.StopJob, "stop it", job.ID))
		}
	}
	for _, repo := range reposOf(ctx, w, id) {
		if err := backup.In(repo).Delete(w.Store, id); err != nil {
			return err
		}
	}
	return w.Store.Delete(id)
}

// reposOf lists the repositories that keep something of a task. It may be for another than the workspace's.
func reposOf(ctx context.Context, w *workspace.Workspace, id string) []*git.Repo {
	repos := []*git.Repo{w.Home}
	if t, err := task.Load(ctx, w, id); err == nil { // a task with a corrupt ledger can be deleted too
		repos = append(repos, t.Repo)
	}
	return slices.DeleteFunc(repos, func(repo *git.Repo) bool { return repo == nil })
}
