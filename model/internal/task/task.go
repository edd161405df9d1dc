// Package task finds which task the user means, and answers questions about its branch, its base and its code. Each
// operation finds its task once, hands it on, and closes it. Nothing here writes a record.
package task

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/backup"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
	"github.com/drill-tui/drill-tui/runner"
)

// Info is what a task's start records and runs say about it.
type Info struct {
	ID  string `json:"task"`
	Dir string `json:"dir"`
	// Title is the one that was given, or else the goal, or else the title of the recorded PR. It may be empty.
	Title string `json:"title,omitempty"`
	Issue string `json:"issue,omitempty"`
	Goal  string `json:"goal,omitempty"`
	Base  string `json:"base,omitempty"`
	// After is the commit that the change starts from, where the branch has a finished task's commits that the base lacks.
	After string `json:"after,omitempty"`
	// Branch is where the task was last started or run.
	Branch string `json:"branch,omitempty"`
	// Root is the top of the task's repository, or the workspace outside git.
	Root    string    `json:"root"`
	Updated time.Time `json:"updated,omitzero"`
	// FinishedAt is the commit that the task was ready at when its PR body was recorded. It is "" while work goes on.
	FinishedAt string `json:"finishedAt,omitempty"`
}

// Task is a task as it stood when an operation began.
type Task struct {
	Info
	Workspace *workspace.Workspace
	Folder    *ledger.Task
	Records   []ledger.Record
	// Repo is nil outside git. The snapshots that are taken through it last until Close.
	Repo *git.Repo
	// IsDraft marks a task that would be started if something were recorded. It has no folder yet.
	IsDraft bool
	// StartDir is the folder that the task was started for, where the plugin runs its commands. It is Root, or below it.
	StartDir string
	// StartHead is HEAD when the task was first started.
	StartHead string
	// GivenTitle is the title that a start is about to record.
	GivenTitle string

	// newBranch is the branch that a start is about to make.
	newBranch string
	past      *past
}

// Load reads a task's ledger.
func Load(ctx context.Context, w *workspace.Workspace, id string) (*Task, error) {
	folder, err := w.Store.Task(id)
	if err != nil {
		return nil, err
	}
	records, err := folder.Records()
	if err != nil {
		return nil, err
	}
	t := &Task{Info: Info{ID: id, Dir: folder.Dir()}, Workspace: w, Folder: folder, Records: records}
	dir := w.Store.Workspace()
	for i := range records {
		record := &records[i]
		if recorded.IsStart(record) {
			t.takeFrom(record)
			dir = t.StartDirOf(record)
		} else if recorded.IsRun(record) && !recorded.IsCarried(record) {
			t.Branch = cmp.Or(record.Branch, t.Branch)
		}
	}
	if len(records) > 0 {
		t.Updated = records[len(records)-1].Time()
	}
	t.Title = t.recordedTitle()
	if ending := t.Ending(); ending != nil {
		t.FinishedAt = ending.Head
	}
	t.place(ctx, dir)
	return t, nil
}

// takeFrom applies a start record. What it leaves empty stays as it was.
func (t *Task) takeFrom(start *ledger.Record) {
	t.Issue = cmp.Or(start.Issue, t.Issue)
	t.Goal = cmp.Or(start.Goal, t.Goal)
	t.After = cmp.Or(start.BaseCommit, t.After)
	t.Base = cmp.Or(start.Base, t.Base)
	t.Branch = cmp.Or(start.Branch, t.Branch)
	t.StartHead = cmp.Or(t.StartHead, start.Head)
}

// place puts the task in the repository that dir lies in.
func (t *Task) place(ctx context.Context, dir string) {
	t.StartDir = dir
	repo, err := git.Open(ctx, dir)
	if err != nil { // a drill also works outside git
		t.Repo = nil
		t.Root = dir
		return
	}
	t.Repo = repo.Isolated(backup.In(repo).Trees(t.ID))
	t.Root = repo.Top
}

// StartDirOf finds the folder that a start record names. One that lay in or around the workspace has moved with it.
func (t *Task) StartDirOf(start *ledger.Record) string {
	now := t.Workspace.Store.Workspace()
	if !filepath.IsAbs(start.Repo) {
		return filepath.Join(now, start.Repo)
	}
	then, isKnown := recorded.StartedIn(start)
	relative, err := filepath.Rel(then, start.Repo)
	if !isKnown || err != nil {
		return now
	}
	isAbove := strings.Trim(relative, "./") == ""
	if isAbove || filepath.IsLocal(relative) {
		return filepath.Join(now, relative)
	}
	return start.Repo
}

// Close drops the snapshots that no record cites.
func (t *Task) Close() {
	if t.Repo != nil {
		t.Repo.Close()
	}
}

// Config is the workspace's configuration.
func (t *Task) Config() *config.Config { return t.Workspace.Config }

// Graph is the code graph of the task's repository.
func (t *Task) Graph() *graph.Graph { return t.Workspace.Graph(t.Root) }

// NeedRepo refuses an operation that has no meaning outside git.
func (t *Task) NeedRepo() error {
	if t.Repo == nil {
		return git.ErrNoRepository
	}
	return nil
}

// Author is the name that new records carry.
func (t *Task) Author(ctx context.Context) string {
	if t.Workspace.Options.By != "" || t.Repo == nil {
		return t.Workspace.Options.By
	}
	return t.Repo.UserName(ctx)
}

// BelowRoot resolves a path that the user typed: relative to the repository's top if it lies there, or else absolute.
func (t *Task) BelowRoot(typed string) string {
	return strings.TrimPrefix(t.Workspace.Absolute(typed), t.Root+string(filepath.Separator))
}

// HasPassedReview reports whether the latest review approved the change.
func (t *Task) HasPassedReview() bool {
	return gate.Closes(gate.Review, gate.Deciding(gate.Review, t.Records))
}

// Jobs is the folder of a task's jobs. They need no ledger, so they can be listed without reading one.
func Jobs(folder *ledger.Task) runner.Jobs {
	return runner.Jobs{Dir: filepath.Join(folder.Dir(), "jobs")}
}

// GitDirs lists git's own folders. A task may be for another repository than the workspace's.
func (t *Task) GitDirs() []string {
	var dirs []string
	for _, repo := range []*git.Repo{t.Workspace.Home, t.Repo} {
		if repo != nil {
			dirs = append(dirs, repo.GitDir, repo.CommonDir)
		}
	}
	return dirs
}

// WorkspaceFor returns the workspace to ask about a folder: the task's own if the folder is in its repository, and
// otherwise the folder's, which shares the memory of this one.
func (t *Task) WorkspaceFor(ctx context.Context, dir string) (*workspace.Workspace, error) {
	own := t.Workspace
	other, err := workspace.Open(ctx, workspace.Options{Dir: own.Absolute(dir), By: own.Options.By})
	if err != nil {
		return nil, err
	}
	if other.Options.Dir == t.Root || other.Home != nil && other.Home.Top == t.Root {
		return own, nil
	}
	if own.CheckWritable() != nil {
		return nil, fmt.Errorf("only %s can be looked at here; leave the folder out", t.Root)
	}
	other.Memory = own.Memory
	return other, nil
}
