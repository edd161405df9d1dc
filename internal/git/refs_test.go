package git

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestBranchUnderJJIsTheBookmarkOnHead(t *testing.T) {
	dir := testrepo.New(t, testrepo.Files{"a": ""})
	dir.Git("checkout", "-q", "--detach")
	dir.Commit("Fix it")
	dir.Git("branch", "fix/empty")
	repo, err := Open(t.Context(), dir.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if got := repo.Branch(t.Context()); got != "" {
		t.Errorf("without jj: %q", got)
	}
	dir.Write(testrepo.Files{".jj/.gitignore": "/*\n"})
	if got := repo.Branch(t.Context()); got != "fix/empty" {
		t.Errorf("with one bookmark: %q", got)
	}
	dir.Git("branch", "other")
	if got := repo.Branch(t.Context()); got != "" {
		t.Errorf("with two bookmarks: %q", got)
	}
	if got, err := repo.Commit(t.Context(), "--all"); got != "" || err != nil {
		t.Errorf("an option as a revision: %q, %v", got, err)
	}
}
