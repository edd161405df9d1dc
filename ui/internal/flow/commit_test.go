package flow

import (
	"os"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func wantGit(t *testing.T, repo *testrepo.Repo, want string, args ...string) {
	t.Helper()
	if got := strings.TrimSpace(repo.Git(args...)); got != want {
		t.Errorf("git %s: got %q, want %q", strings.Join(args, " "), got, want)
	}
}

func TestACommitOnTheDefaultBranchGoesToANewOneAlsoAfterAHookRefusedIt(t *testing.T) {
	repo := uitest.BuggyShop(t)
	repo.Write(uitest.ShopFix())
	hook := repo.Path(".git/hooks/pre-commit")
	repo.Write(testrepo.Files{".git/hooks/pre-commit": "#!/bin/sh\nrm \"$0\"; exit 1\n"})
	if err := os.Chmod(hook, 0o755); err != nil {
		t.Fatal(err)
	}
	d := open(t, repo)
	d.Press("c")
	d.Shows("You are on main, so the commit goes to a new branch.")
	d.Paste("Average an empty cart to zero")
	d.Press("tab", "ctrl+u")
	d.Shows("this commits to main itself")
	d.Answer("empty-cart")
	d.Shows("Git made no commit.")
	d.Press("enter")
	wantGit(t, repo, "Average an empty cart to zero", "log", "--format=%s", "main..empty-cart")
}

func TestACommitTakesTheChosenFilesAndCanAmend(t *testing.T) {
	repo := uitest.StartedShop(t)
	repo.Write(testrepo.Files{"a.go": "package main\n", "b.go": "package main\n"})
	d := open(t, repo)
	d.Press("c", "tab", "space", "tab", "tab", "space")
	d.Shows("Amend the last commit with 1 file")
	d.Press("enter")
	wantGit(t, repo, "?? b.go", "status", "--porcelain")
	wantGit(t, repo, "Average an empty cart to zero\n\nChecking out an empty cart divided by zero.", "log", "--format=%B", "main..")
}

func TestAmendingAPushedCommitNeedsAnAnswer(t *testing.T) {
	repo := uitest.StartedShop(t)
	repo.Git("update-ref", "refs/remotes/origin/fix", "HEAD")
	repo.Write(testrepo.Files{"a.go": "package main\n"})
	d := open(t, repo)
	d.Press("c", "tab", "space", "enter", "enter")
	d.Shows("Amend it all the same?", "already pushed to origin/fix")
	wantGit(t, repo, "?? a.go", "status", "--porcelain")
}
