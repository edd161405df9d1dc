package model

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// StartRequest opens or resumes a task. Whatever is left empty is kept from before, or guessed.
type StartRequest struct {
	Task  string
	Base  string
	Issue string
	Goal  string
	// Repo is the repository to drill, when it is not the one that holds the state directory.
	Repo string
}

// StartResult is the task that is now active.
type StartResult struct {
	TaskInfo
	Resumed bool `json:"resumed"`
	// Lookups says what will answer locate and blast.
	Lookups graph.Provenance `json:"lookups"`
}

// Start opens a task, or resumes it with all its evidence, and makes it the active one.
func (d *Drill) Start(ctx context.Context, request StartRequest) (StartResult, error) {
	t, err := d.plan(ctx, request)
	if err != nil {
		return StartResult{}, err
	}
	result := StartResult{Resumed: !t.draft}
	err = d.save(ctx, t)
	result.TaskInfo, result.Lookups = t.info, d.graph(t).Source(ctx)
	return result, err
}

// Proposal is the new task that Start would open for this branch, to fill in a prompt.
func (d *Drill) Proposal(ctx context.Context) (TaskInfo, error) {
	t, err := d.plan(ctx, StartRequest{Task: d.unusedID(d.derivedID(ctx))})
	if err != nil {
		return TaskInfo{}, err
	}
	return t.info, nil
}

// plan checks a request and returns the task as it would be, without writing anything.
func (d *Drill) plan(ctx context.Context, request StartRequest) (*task, error) {
	id := cmp.Or(request.Task, d.options.Task)
	if id == "" {
		id = d.unnamedID(ctx)
	}
	t, err := d.load(ctx, id)
	if err != nil {
		return nil, err
	}
	t.draft = len(t.records) == 0
	issue := strings.TrimPrefix(strings.TrimSpace(request.Issue), "#")
	if known := strings.TrimPrefix(t.info.Issue, "#"); issue != "" && known != "" && issue != known {
		return nil, fmt.Errorf("task %s belongs to issue %s; give issue %s a task of its own with `drill-tui start NAME --issue %[3]s`", id, known, issue)
	}
	t.info.Issue, t.info.Goal = cmp.Or(issue, t.info.Issue), cmp.Or(strings.TrimSpace(request.Goal), t.info.Goal)
	if request.Repo != "" {
		dir, err := existingFolder(d.absolute(request.Repo))
		if err != nil {
			return nil, err
		}
		t.place(ctx, dir)
	}
	if t.repo == nil {
		t.info.Base = cmp.Or(request.Base, t.info.Base)
		return t, nil
	}
	return t, t.chooseBase(ctx, request.Base)
}

func (t *task) chooseBase(ctx context.Context, named string) error {
	head, err := t.repo.Head(ctx)
	if err != nil {
		return err
	}
	t.info.Branch = cmp.Or(head.Branch, t.info.Branch)
	if t.draft { // taking over from the plugin, HEAD may hold the fix already
		t.startHead = head.Commit
	}
	if named == "" {
		if t.info.Base == "" {
			t.info.Base = cmp.Or(t.repo.DefaultBranch(ctx), head.Branch, head.Commit)
		}
		return nil
	}
	commit, err := t.repo.Commit(ctx, named)
	switch {
	case err != nil:
		return err
	case commit == "" && named != head.Branch:
		return fmt.Errorf("the base %q is no branch or commit here; fetch it, or name another such as %s", named, cmp.Or(t.repo.DefaultBranch(ctx), "HEAD"))
	case commit == "" || t.repo.IsBranch(ctx, named):
		t.info.Base = named
	default: // HEAD~1 would mean something else after the next commit
		t.info.Base = commit
	}
	return nil
}

// save writes a planned task's start record and makes it active.
func (d *Drill) save(ctx context.Context, t *task) error {
	workspace := d.store.Workspace()
	start := ledger.Record{
		Kind: ledger.KindNote, Note: workspacePrefix + workspace, Text: startText, Base: t.info.Base, Repo: t.dir,
		Issue: t.info.Issue, Head: t.startHead, Branch: t.info.Branch, Goal: t.info.Goal,
	}
	t.draft = false
	if err := d.record(ctx, t, start); err != nil {
		return err
	}
	active := ledger.Active{Task: t.ID(), Repo: t.dir, Base: t.info.Base}
	if t.info.Issue != "" {
		active.Issue = &t.info.Issue
	}
	_, _ = d.expire(t, d.idleSince()) // nobody has to run index, so this is when old derived data goes
	return d.store.SetActive(active)
}

// unnamedID is the task that a start without a name means. The default branch sees one bug after another, so there it
// resumes today's only until that has passed its review.
func (d *Drill) unnamedID(ctx context.Context) string {
	id := d.derivedID(ctx)
	if id != today() {
		return id
	}
	if own := d.branchTask(ctx); own != nil && strings.HasPrefix(own.ID(), id) && !own.passedReview() {
		return own.ID()
	}
	return d.unusedID(id)
}

func (t *task) passedReview() bool {
	return gate.Closes(gate.Review, gate.Deciding(gate.Review, t.records))
}

func today() string { return time.Now().Format(time.DateOnly) }

// derivedID is the branch's name, or on the default branch the date.
func (d *Drill) derivedID(ctx context.Context) string {
	if d.home == nil {
		return today()
	}
	branch := d.home.Branch(ctx)
	if usual := d.home.DefaultBranch(ctx); usual == "" || isSameBranch(usual, branch) {
		return today()
	}
	return cmp.Or(ledger.Slug(branch), today())
}

// unusedID numbers an id that an earlier task has.
func (d *Drill) unusedID(id string) string {
	candidate := id
	for n := 2; ; n++ {
		if folder, err := d.store.Task(candidate); err != nil || !folder.Exists() {
			return candidate
		}
		candidate = fmt.Sprintf("%s-%d", id, n)
	}
}
