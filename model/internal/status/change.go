package status

import (
	"context"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// listedCommits fills the tallest window.
const listedCommits = 80

// Outline is the change in short: its files, and the commits that led to it.
type Outline struct {
	Files []proof.ChangedFile
	// Commits are the latest ones on the branch, newest first.
	Commits []Commit
}

// Commit is a commit in one line, safe for a terminal.
type Commit struct {
	ID, Subject string
	// IsOwn is true for a commit of the change, and false for one that the base has.
	IsOwn bool
}

// OutlineOf compares the code, uncommitted edits included, with the base. The task may be a draft.
func OutlineOf(ctx context.Context, t *task.Task) (Outline, error) {
	if err := t.NeedRepo(); err != nil {
		return Outline{}, err
	}
	world, err := judge.Observe(ctx, t)
	if err != nil {
		return Outline{}, err
	}
	base, err := world.DiffBase()
	if err != nil {
		return Outline{}, err
	}
	now := world.Snapshot()
	files, err := proof.ChangedFiles(ctx, t, base, now.Tree)
	if err != nil || now.Head.Commit == "" {
		return Outline{Files: files}, err
	}
	commits, err := latestCommits(ctx, t, base, now.Head.Commit)
	return Outline{Files: files, Commits: commits}, err
}

func latestCommits(ctx context.Context, t *task.Task, base, head string) ([]Commit, error) {
	limit := "--max-count=" + strconv.Itoa(listedCommits)
	own, err := t.Repo.Line(ctx, "rev-list", "--first-parent", limit, head, "^"+base, "--")
	if err != nil {
		return nil, err
	}
	log, err := t.Repo.Line(ctx, "log", "--first-parent", "--no-show-signature", limit, "--format=%H %s", head, "--")
	var commits []Commit
	for line := range strings.Lines(log) {
		id, subject, _ := strings.Cut(termtext.Line(line), " ")
		commits = append(commits, Commit{ID: id, Subject: subject, IsOwn: strings.Contains(own, id)})
	}
	return commits, err
}
