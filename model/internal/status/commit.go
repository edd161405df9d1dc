package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// CommitPlan is what can be committed, and what to know before doing so.
type CommitPlan struct {
	// Task is the id of the task that the commit is for, or "" if none has been started.
	Task string
	// Files are the uncommitted code, without strays.
	Files []string
	// Message is the one to propose.
	Message string
	// Branch is offered where the commit would go to the base branch.
	Branch task.BranchOffer
	// LastSubject is the subject of the commit that amending replaces. It is "" when there is none.
	LastSubject string
	// AmendRisk says why that commit should not be amended, or is "".
	AmendRisk string

	lastBody string
	// proven are the files that green saw otherwise than HEAD has them.
	proven []string
}

// CommitChoice is what the user chose from a plan.
type CommitChoice struct {
	Files []string
	// Message, when empty, is written in git's editor. When amending, it replaces the subject and keeps the rest.
	Message string
	Amend   bool
}

// PlanCommit looks at the uncommitted code and at HEAD. It changes nothing.
func PlanCommit(ctx context.Context, t *task.Task) (CommitPlan, error) {
	if err := t.NeedRepo(); err != nil {
		return CommitPlan{}, err
	}
	now, err := judge.Observe(ctx, t)
	if err != nil {
		return CommitPlan{}, err
	}
	plan := CommitPlan{Files: now.Uncommitted(), Message: t.Title}
	if !t.IsDraft {
		plan.Task = t.ID
	}
	if plan.Branch, err = t.OfferBranch(ctx); err != nil {
		return CommitPlan{}, err
	}
	head := now.Snapshot().Head
	if head.Commit == "" {
		return plan, now.Err()
	}
	if green := gate.Deciding(gate.Green, t.Records); gate.Closes(gate.Green, green) {
		changes, _ := now.Changes(head.Tree, green.Tree)
		plan.proven = git.Paths(changes)
	}
	message, err := t.Repo.Line(ctx, "log", "-1", "--format=%B", head.Commit, "--")
	if err != nil {
		return CommitPlan{}, err
	}
	plan.LastSubject, plan.lastBody, _ = strings.Cut(message, "\n")
	if plan.AmendRisk, err = amendRisk(ctx, t, head.Commit, now.BaseCommit()); err != nil {
		return CommitPlan{}, err
	}
	return plan, now.Err()
}

func amendRisk(ctx context.Context, t *task.Task, head, base string) (string, error) {
	if head == base {
		return fmt.Sprintf("Commit %s belongs to the base, not to this task. Amending rewrites it.", git.Short(head)), nil
	}
	remotes, err := t.Repo.Line(ctx, "for-each-ref", "--contains", head, "--format=%(refname:lstrip=2)", "refs/remotes")
	pushedTo := slices.DeleteFunc(strings.Fields(remotes), func(ref string) bool { return strings.HasSuffix(ref, "/HEAD") })
	if err != nil || len(pushedTo) == 0 {
		return "", err
	}
	return fmt.Sprintf("Commit %s is already pushed to %s. After amending it, you must force the next push.", git.Short(head), phrase.List(pushedTo, 2)), nil
}

// Warnings say what is unwise about a choice, a sentence or two for each.
func (p CommitPlan) Warnings(choice CommitChoice) []string {
	var warnings []string
	isProven := setOf(p.proven)
	isChosen := setOf(choice.Files)
	leftOut := slices.DeleteFunc(slices.Clone(p.Files), func(file string) bool { return isChosen[file] || !isProven[file] })
	if len(leftOut) > 0 {
		warnings = append(warnings, "The proof ran with "+phrase.List(leftOut, 3)+", so this commit is not the code that was proven.")
	}
	if choice.Amend && p.AmendRisk != "" {
		warnings = append(warnings, p.AmendRisk)
	}
	return warnings
}

func setOf(files []string) map[string]bool {
	set := make(map[string]bool, len(files))
	for _, file := range files {
		set[file] = true
	}
	return set
}

// Line is the shell line that makes the commit. It is for the user's own terminal, where their hooks and signing work.
// A file that is left out stays as it is, staged or not.
func (p CommitPlan) Line(choice CommitChoice) string {
	// `add` refuses a path that `git rm` or `git mv` has already taken out of the index.
	stage := append([]string{"git", "update-index", "--add", "--remove", "--replace", "--"}, choice.Files...)
	commit := []string{"git", "commit"}
	message := strings.TrimSpace(choice.Message)
	if choice.Amend {
		commit = append(commit, "--amend")
	}
	switch {
	case message == "":
	case choice.Amend:
		commit = append(commit, "--message", strings.TrimSpace(message+"\n"+p.lastBody))
	default:
		commit = append(commit, "--message", message)
	}
	// Naming the files keeps out others that are staged. Git refuses that during a merge, so it is done only if needed.
	if len(choice.Files) < len(p.Files) {
		commit = append(commit, "--only", "--")
		for _, file := range choice.Files {
			commit = append(commit, ":(literal)"+file)
		}
	}
	return shell.Join(stage...) + " && " + shell.Join(commit...)
}

// CommitLine is the shell line that commits the uncommitted code and no stray, so that the commit has the tree that was
// tested. With no message git opens its editor.
func (s Status) CommitLine(message string) string {
	return CommitPlan{Files: s.Uncommitted}.Line(CommitChoice{Files: s.Uncommitted, Message: message})
}
