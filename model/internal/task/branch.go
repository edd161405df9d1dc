package task

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

const (
	branchFolder = "fix"
	// longestBranchName is where a proposed name is cut, at the end of a word.
	longestBranchName = 36
)

// BranchTips has the commit of each local branch.
func BranchTips(ctx context.Context, repo *git.Repo) (map[string]string, error) {
	listing, err := repo.Line(ctx, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
	tips := map[string]string{}
	for line := range strings.Lines(listing) {
		branch, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		tips[branch] = commit
	}
	return tips, err
}

// BranchOffer says that a task should get a branch of its own, and names one.
type BranchOffer struct {
	// Instead is the branch that is checked out. It is "" when there is no offer, because the task may stay there.
	Instead string
	// IsBase means that work is merged into that branch. Otherwise it is the branch of a finished task.
	IsBase bool

	// fallback is what the name is made from when the user gives no words.
	fallback string
	tips     map[string]string
}

// OfferBranch offers a new branch on the default branch or the task's base, and for a new task on a finished one's branch.
func (t *Task) OfferBranch(ctx context.Context) (BranchOffer, error) {
	branch := t.CheckedOut(ctx)
	if branch == "" {
		return BranchOffer{}, nil
	}
	tips, err := BranchTips(ctx, t.Repo)
	if err != nil || tips[branch] == "" { // a repository's first commit belongs on its first branch
		return BranchOffer{}, err
	}
	usual, err := t.Repo.DefaultBranch(ctx)
	if err != nil {
		return BranchOffer{}, err
	}
	offer := BranchOffer{Instead: branch, IsBase: IsSameBranch(usual, branch) || IsSameBranch(t.Base, branch), tips: tips}
	if !offer.IsBase && !t.followsFinishedTask(ctx) {
		return BranchOffer{}, nil
	}
	offer.fallback = cmp.Or(nameFrom(t.Title), nameFrom(t.failure()), nameFrom(t.Issue), today())
	return offer, nil
}

func (t *Task) followsFinishedTask(ctx context.Context) bool {
	if !t.IsDraft {
		return false
	}
	earlier := OfBranch(ctx, t.Workspace)
	return earlier != nil && earlier.Ending() != nil
}

// failure is what the ledger says went wrong: localize's text, or else the first test that failed in red.
func (t *Task) failure() string {
	if located := gate.Deciding(gate.Localize, t.Records); located != nil && located.Text != "" {
		return located.Text
	}
	if red := gate.Deciding(gate.Red, t.Records); red != nil && red.Tests != nil && len(red.Tests.Failures) > 0 {
		return red.Tests.Failures[0].Name
	}
	return ""
}

// Name makes a free name for the branch from the first text that has words, such as a title or a failure's message.
func (o BranchOffer) Name(texts ...string) string {
	stem := ""
	for _, text := range texts {
		stem = cmp.Or(stem, nameFrom(text))
	}
	separator := "/"
	if o.tips[branchFolder] != "" { // git cannot have both fix and fix/something
		separator = "-"
	}
	plain := branchFolder + separator + cmp.Or(stem, o.fallback)
	name := plain
	for n := 2; o.tips[name] != ""; n++ {
		name = fmt.Sprintf("%s-%d", plain, n)
	}
	return name
}

// nameFrom joins the first words of a text. Of a message such as "panic: runtime error: index out of range", it leaves
// out the labels in front.
func nameFrom(text string) string {
	line, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "\n")
	for {
		label, rest, found := strings.Cut(line, ": ")
		if !found || !isLabel(label) {
			break
		}
		line = rest
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) > 1 && words[0] == branchFolder {
		words = words[1:]
	}
	name := ""
	for _, word := range words {
		if name != "" && len(name)+len(word) >= longestBranchName {
			break
		}
		name += "-" + word
	}
	return ledger.Slug(name)
}

func isLabel(text string) bool {
	return text == "panic" || strings.HasSuffix(text, "error") || strings.HasSuffix(text, "exception")
}

// checkNewBranch says why a branch cannot be made, if it cannot.
func (t *Task) checkNewBranch(ctx context.Context, name string) error {
	if err := t.NeedRepo(); err != nil {
		return err
	}
	if _, err := t.Repo.Output(ctx, "check-ref-format", "refs/heads/"+name); err != nil || strings.HasPrefix(name, "-") || name == "HEAD" {
		return fmt.Errorf("%q cannot be the name of a branch; use one such as fix/empty-cart", name)
	}
	exists, err := t.Repo.IsBranch(ctx, name)
	if exists {
		return fmt.Errorf("there is a branch %s already; choose another name", name)
	}
	return err
}

// MakeBranch makes the branch that was planned for the task at HEAD, and checks it out. No file changes, and the
// task's change still starts at the same commit.
func (t *Task) MakeBranch(ctx context.Context) error {
	if t.newBranch == "" {
		return nil
	}
	if err := t.Workspace.CheckWritable(); err != nil {
		return err
	}
	before, err := t.BaseCommit(ctx)
	if err != nil {
		return err
	}
	if _, err := t.Repo.Output(ctx, "checkout", "--quiet", "--no-track", "-b", t.newBranch); err != nil {
		return fmt.Errorf("make the branch %s: %w", t.newBranch, err)
	}
	t.Branch = t.newBranch
	fork, err := t.Repo.MergeBase(ctx, t.Base, "HEAD")
	if err != nil || before == "" || fork == before {
		return err
	}
	if t.isAncestor(ctx, fork, before) {
		t.After = before
	} else {
		t.Base = before // the task has commits on the base branch already
	}
	return nil
}

func (t *Task) isAncestor(ctx context.Context, older, newer string) bool {
	shared, _ := t.Repo.MergeBase(ctx, older, newer) // a commit that is gone is nobody's ancestor
	return shared != "" && shared == older
}
