package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// The plugin marks a start record with this text, and notes its workspace after this prefix.
const (
	startText       = "drill-start"
	workspacePrefix = "cwd="
)

// TaskInfo is what a task's start records and runs say about it.
type TaskInfo struct {
	ID    string `json:"task"`
	Dir   string `json:"dir"`
	Issue string `json:"issue,omitempty"`
	Goal  string `json:"goal,omitempty"`
	Base  string `json:"base,omitempty"`
	// Branch is where the task was last started or run.
	Branch string `json:"branch,omitempty"`
	// Root is the top of the task's repository, or the workspace outside git.
	Root    string    `json:"root"`
	Updated time.Time `json:"updated,omitzero"`
}

// task is a task as it stood when an operation began.
type task struct {
	*ledger.Task
	info    TaskInfo
	records []ledger.Record
	repo    *git.Repo // nil outside git
	root    string
	// dir is the folder that the task was started for, where the plugin runs its commands. It is root, or below it.
	dir string
	// startHead is HEAD when the task was first started.
	startHead string
	// draft marks a task that would be started if something were recorded. It has no folder yet.
	draft bool
}

func isStart(record *ledger.Record) bool {
	return record.Kind == ledger.KindNote && record.Text == startText
}

func isRun(record *ledger.Record) bool {
	return record.Kind == ledger.KindTest || record.Kind == ledger.KindHygiene
}

// load reads a task's ledger.
func (d *Drill) load(ctx context.Context, id string) (*task, error) {
	folder, err := d.store.Task(id)
	if err != nil {
		return nil, err
	}
	t := &task{Task: folder, info: TaskInfo{ID: id, Dir: folder.Dir()}}
	if t.records, err = folder.Records(); err != nil {
		return nil, err
	}
	dir := d.store.Workspace()
	for i := range t.records {
		record := &t.records[i]
		if isStart(record) {
			t.info.Issue, t.info.Goal = cmp.Or(record.Issue, t.info.Issue), cmp.Or(record.Goal, t.info.Goal)
			t.info.Base, t.startHead = cmp.Or(record.Base, t.info.Base), cmp.Or(t.startHead, record.Head)
			dir = d.repoNamedBy(record)
		}
		if isStart(record) || isRun(record) && record.CarriedFrom == "" {
			t.info.Branch = cmp.Or(record.Branch, t.info.Branch)
		}
	}
	if len(t.records) > 0 {
		t.info.Updated = t.records[len(t.records)-1].Time()
	}
	t.place(ctx, dir)
	return t, nil
}

// place puts the task in the repository that dir lies in.
func (t *task) place(ctx context.Context, dir string) {
	t.root, t.dir = dir, dir
	if t.repo, _ = git.Open(ctx, dir); t.repo != nil {
		t.root = t.repo.Top
	}
	t.info.Root = t.root
}

// repoNamedBy finds a start record's repository. One that lay in or around the workspace has moved with it.
func (d *Drill) repoNamedBy(start *ledger.Record) string {
	now := d.store.Workspace()
	then, noted := strings.CutPrefix(start.Note, workspacePrefix)
	if !filepath.IsAbs(start.Repo) {
		return filepath.Join(now, start.Repo)
	}
	relative, err := filepath.Rel(then, start.Repo)
	if !noted || err != nil {
		return now
	}
	if above := strings.Trim(relative, "./") == ""; above || filepath.IsLocal(relative) {
		return filepath.Join(now, relative)
	}
	return start.Repo
}

// needRepo refuses an operation that has no meaning outside git.
func (t *task) needRepo() error {
	if t.repo == nil {
		return git.ErrNoRepository
	}
	return nil
}

// branch is the branch checked out now; "" when detached or outside git.
func (t *task) branch(ctx context.Context) string {
	if t.repo == nil {
		return ""
	}
	return t.repo.Branch(ctx)
}

func (t *task) jobs() runner.Jobs { return runner.Jobs{Dir: filepath.Join(t.Dir(), "jobs")} }

// snapshot captures the working tree; it is nil outside git. Files that runs wrote for drill-tui are left out, as are
// the further own paths.
func (d *Drill) snapshot(ctx context.Context, t *task, own ...string) (*git.Snapshot, error) {
	if t.repo == nil {
		if _, err := os.Stat(t.root); err != nil {
			return nil, fmt.Errorf("task %s is for %s, which is gone; say where it is now with `drill-tui start %[1]s --repo DIR`", t.ID(), t.root)
		}
		return nil, nil
	}
	if state, err := filepath.Rel(t.root, d.store.Dir()); err == nil {
		own = append(own, state)
	}
	for i := range t.records {
		if junit := t.records[i].JUnit; junit != "" && !slices.Contains(own, junit) {
			own = append(own, junit)
		}
	}
	snapshot, err := t.repo.SnapshotWithout(ctx, func(file string) bool {
		return slices.ContainsFunc(own, func(ours string) bool { return file == ours || strings.HasPrefix(file, ours+"/") })
	})
	if err != nil && !errors.Is(err, git.ErrNotInstalled) {
		err = fmt.Errorf("read the working tree: %w; check that `git status` works, and that .git and %s are writable and have space", err, os.TempDir())
	}
	return &snapshot, err
}

// baseCommit is the commit that the fix starts from, or "" when there is none: the merge-base with the base branch,
// and on that branch itself, HEAD when the task started.
func (t *task) baseCommit(ctx context.Context) string {
	if t.repo == nil {
		return ""
	}
	if t.startHead != "" && isSameBranch(t.info.Base, t.branch(ctx)) {
		if commit := t.repo.MergeBase(ctx, t.startHead, "HEAD"); commit != "" {
			return commit
		}
	}
	if commit := t.repo.MergeBase(ctx, t.info.Base, "HEAD"); commit != "" {
		return commit
	}
	// The plugin says origin/main whether or not there is one.
	if exists, _ := t.repo.Commit(ctx, t.info.Base); exists == "" {
		usual := t.repo.DefaultBranch(ctx)
		if usual == "" || usual == t.branch(ctx) {
			usual = cmp.Or(t.startHead, t.firstRedHead(), usual)
		}
		return t.repo.MergeBase(ctx, usual, "HEAD")
	}
	return ""
}

// firstRedHead stands in for the HEAD that the plugin's start record lacks.
func (t *task) firstRedHead() string {
	if i := slices.IndexFunc(t.records, func(r ledger.Record) bool { return r.Kind == ledger.KindTest && r.Arm == ledger.ArmBase }); i >= 0 {
		return t.records[i].Head
	}
	return ""
}

// isSameBranch reports whether ref is the branch or a remote's copy of it.
func isSameBranch(ref, branch string) bool {
	return branch != "" && (ref == branch || ref == "origin/"+branch || ref == "upstream/"+branch)
}

// changes lists how the working tree differs from the base.
func (d *Drill) changes(ctx context.Context, t *task) ([]git.Change, error) {
	c, err := d.compare(ctx, t, "")
	return c.changes, err
}

// predatesCommits reports whether the task began on its base branch before that had a commit, so that all of it is the change.
func (t *task) predatesCommits(ctx context.Context) bool {
	first := slices.IndexFunc(t.records, func(record ledger.Record) bool { return isStart(&record) })
	return first >= 0 && t.records[first].Head == "" && t.records[first].Branch != "" && isSameBranch(t.info.Base, t.branch(ctx))
}
