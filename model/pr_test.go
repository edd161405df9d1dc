package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestABodyIsNotWrittenAmongGitsOrTheLedgersFiles(t *testing.T) {
	d, repo := committedFix(t)
	repo.Write(testrepo.Files{
		".drill/other/ledger.jsonl": repo.Read(".drill/fix/ledger.jsonl"), ".drill/other/notes.md": "mine", ".drill/fix/logs/red.log": "failed",
		"sub/.drill/active.json": "{}", "sub/.drill/old/ledger.jsonl": "",
	})
	outside := t.TempDir()
	for name, target := range map[string]string{"to-git": ".git", "to-logs": ".drill/fix/logs", "to-task": ".drill/fix", "to-config.md": ".git/config"} {
		if err := os.Symlink(repo.Path(target), filepath.Join(outside, name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, out := range []string{
		".git/config", ".git/hooks/new.md", "sub/../.git/HEAD", "sub/.git",
		".drill/active.json", ".drill/new.md", ".drill/fix/ledger.jsonl", ".drill/fix/pr-draft.json", ".drill/fix/report.md",
		".drill/fix/jobs", ".drill/fix/logs/red.log", ".drill/fix/logs/PR_BODY.md",
		".drill/other/ledger.jsonl", ".drill/other/notes.md", "sub/.drill/old/ledger.jsonl",
		outside + "/to-git/config", outside + "/to-logs/new.md", outside + "/to-task/ledger.jsonl", outside + "/to-config.md",
	} {
		before, _ := os.ReadFile(d.workspace.Absolute(out))
		_, err := d.SavePR(t.Context(), PRRequest{Out: out})
		after, _ := os.ReadFile(d.workspace.Absolute(out))
		if err == nil || string(after) != string(before) {
			t.Errorf("%s was written: %v", out, err)
		}
	}
	// short.md is given twice, because a body may be rendered again.
	for _, out := range []string{".drill/fix/PR_BODY.md", ".drill/other/PR_BODY.md", ".drill/fix/short.md", ".drill/fix/short.md", outside + "/body.txt"} {
		if _, err := d.SavePR(t.Context(), PRRequest{Out: out}); err != nil {
			t.Errorf("%s: %v", out, err)
		}
	}
}

func TestABodyIsNotWrittenIntoAGitDirectoryOfAnotherName(t *testing.T) {
	_, repo := committedFix(t)
	common := filepath.Join(t.TempDir(), "shop-history")
	linked := filepath.Join(t.TempDir(), "linked")
	repo.Git("init", "-q", "--separate-git-dir", common)
	repo.Git("worktree", "add", "-qb", "second", linked)
	d, err := Open(t.Context(), Options{Dir: linked})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	if _, err := d.Start(t.Context(), StartRequest{}); err != nil {
		t.Fatal(err)
	}
	for _, out := range []string{".git", common + "/config", common + "/worktrees/linked/HEAD"} {
		if _, err := d.SavePR(t.Context(), PRRequest{Out: out}); err == nil || !strings.Contains(err.Error(), "git's own files") {
			t.Errorf("%s: got %v", out, err)
		}
	}
}

func TestABodyThatIsTooLongIsNeitherRecordedNorHandedOver(t *testing.T) {
	t.Setenv("DRILL_PR_LINT", "false")
	d, _ := committedFix(t)
	long := strings.Repeat("It crashed. ", 6000)
	rendered, err := d.RecordPR(t.Context(), PRRequest{Why: long})
	if err != nil || rendered.Recorded || !rendered.Blocked() || !strings.Contains(rendered.Lint.Issues[0].Message, "65,536") {
		t.Fatalf("recorded: %t, lint: %+v, error: %v", rendered.Recorded, rendered.Lint, err)
	}
	if pr, err := d.RecordPRFile(t.Context(), rendered.BodyPath); err != nil || pr.Recorded {
		t.Errorf("from its file, recorded: %t, error: %v", pr.Recorded, err)
	}
	if _, err := d.PlanHandover(t.Context(), PR{Title: "Title", Description: long}, true); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("the handover: got %v", err)
	}
	if _, err := d.SavePR(t.Context(), PRRequest{Why: strings.Repeat(long, 15)}); err == nil {
		t.Error("a body that cannot be read back was saved")
	}
	if pr, err := d.RecordPR(t.Context(), PRRequest{Why: "It crashed."}); err != nil || !pr.Recorded {
		t.Errorf("with a short reason, recorded: %t, error: %v", pr.Recorded, err)
	}
}

func TestNothingIsPushedWhenTheRemoteChangedAfterItWasShown(t *testing.T) {
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	d, repo := committedFix(t)
	repo.Git("remote", "add", "origin", "https://gitlab.example/acme/private")
	handover, err := d.PlanHandover(t.Context(), PR{Title: "Title"}, true)
	if err != nil {
		t.Fatal(err)
	}
	repo.Git("remote", "set-url", "origin", "https://gitlab.example/acme/public")
	if _, err := d.CreatePR(t.Context(), handover, true); err == nil || !strings.Contains(err.Error(), "a remote has changed") {
		t.Errorf("got %v", err)
	}
}
