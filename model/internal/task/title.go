package task

import (
	"cmp"
	"context"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

const longestTitle = 100

// Name is the task's title, or its id until it has one.
func (i Info) Name() string { return cmp.Or(i.Title, i.ID) }

// asTitle keeps the first line of a text, safe for a terminal.
func asTitle(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return phrase.Cut(termtext.Line(first), longestTitle)
}

// recordedTitle is the title that the ledger alone gives the task.
func (t *Task) recordedTitle() string {
	if given := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Title != "" }); given != nil {
		return asTitle(given.Title)
	}
	if t.Goal != "" {
		return asTitle(t.Goal)
	}
	if pr := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Kind == ledger.KindPR }); pr != nil {
		return asTitle(pr.Text)
	}
	return ""
}

// FindTitle is the task's Title, or else the subject of its first commit. It is "" if it has neither.
func (t *Task) FindTitle(ctx context.Context) string {
	if t.Title != "" || t.Repo == nil || t.IsDraft {
		return t.Title
	}
	base, tip := t.ownCommits(ctx)
	if !git.IsObjectID(base) || !git.IsObjectID(tip) || base == tip {
		return ""
	}
	commits := base + ".." + tip
	subject, _ := t.Workspace.Memory.Subjects.Get(commits, func() (string, error) {
		log, err := t.Repo.Line(ctx, "log", "--reverse", "--no-merges", "--format=%s", commits, "--")
		return asTitle(log), err
	})
	return subject
}

// ownCommits is the range of the task's commits. Where its branch is not checked out, only its records tell.
func (t *Task) ownCommits(ctx context.Context) (base, tip string) {
	if !t.isElsewhere(ctx) {
		base, _ = t.BaseCommit(ctx) // a title is not worth an error
		tip, _ = t.Repo.Commit(ctx, "HEAD")
		return base, tip
	}
	run := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.BaseCommit != "" })
	if run == nil {
		return "", ""
	}
	return run.BaseCommit, run.Head
}
