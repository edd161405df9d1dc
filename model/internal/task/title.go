package task

import (
	"cmp"
	"context"
	"errors"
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
	if given := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Title() != "" }); given != nil {
		return asTitle(given.Title())
	}
	if t.Goal != "" {
		return asTitle(t.Goal)
	}
	if pr := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Kind == ledger.KindPR }); pr != nil {
		return asTitle(pr.Text)
	}
	return ""
}

// FindTitle is the task's Title, or else the subject of its first commit. It is "" if it has neither. A title is not
// worth an error, so whatever git cannot answer gives none.
func (t *Task) FindTitle(ctx context.Context) string {
	return t.FindTitleBetween(ctx, func() (base, last string) {
		base, _ = t.BaseCommit(ctx)
		last, _ = t.lastCommit(ctx)
		return base, last
	})
}

// FindTitleBetween is FindTitle for a caller that may know the task's base and last commit already.
func (t *Task) FindTitleBetween(ctx context.Context, commits func() (base, last string)) string {
	if t.Title != "" || t.Repo == nil || t.IsDraft {
		return t.Title
	}
	if t.isElsewhere(ctx) {
		tips, _ := BranchTips(ctx, t.Repo)
		return t.FindTitleElsewhere(ctx, tips)
	}
	base, last := commits()
	return t.firstSubject(ctx, base, last)
}

// FindTitleElsewhere is FindTitle for a task whose code is not checked out. It goes by the records and by BranchTips.
func (t *Task) FindTitleElsewhere(ctx context.Context, tips map[string]string) string {
	run := recorded.Latest(t.Records, func(r *ledger.Record) bool { return recorded.IsRun(r) && r.BaseCommit != "" })
	if t.Title != "" || t.Repo == nil || run == nil {
		return t.Title
	}
	last := run.Head
	if last == run.BaseCommit && !IsSameBranch(t.Base, t.Branch) { // it was committed after the run, if at all
		last = tips[t.Branch]
	}
	return t.firstSubject(ctx, run.BaseCommit, last)
}

func (t *Task) firstSubject(ctx context.Context, base, last string) string {
	if !git.IsObjectID(base) || !git.IsObjectID(last) || base == last {
		return ""
	}
	commits := base + ".." + last
	subject, _ := t.Workspace.Memory.Subjects.Get(commits, func() (string, error) {
		log, err := t.Repo.Line(ctx, "log", "--reverse", "--no-merges", "--format=%s", commits, "--")
		return asTitle(log), err
	})
	return subject
}

// TitleRecord is the note that gives a task another title.
func TitleRecord(typed string) (ledger.Record, error) {
	title := asTitle(typed)
	if title == "" {
		return ledger.Record{}, errors.New("a title cannot be empty; type a few words about the bug")
	}
	return ledger.Record{Kind: ledger.KindNote, Text: "title: " + title, Rare: &ledger.Rare{Title: title}}, nil
}
