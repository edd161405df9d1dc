package model

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// committedFix returns a started drill whose branch has one commit.
func committedFix(t *testing.T) (*Drill, *testrepo.Repo) {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("DSH_HOME", t.TempDir())
	repo := testrepo.New(t, testrepo.Files{"cart.sh": "echo 1\n", "api.sh": "sh cart.sh\n", "test.sh": `[ "$(sh cart.sh)" = 0 ]`})
	repo.Git("checkout", "-qb", "fix")
	repo.Write(testrepo.Files{"cart.sh": "echo 0\n"})
	repo.Commit("Average an empty cart to zero")
	d, err := Open(t.Context(), Options{Dir: repo.Dir})
	if err == nil {
		_, err = d.Start(t.Context(), StartRequest{})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Close() })
	return d, repo
}

func TestABodyThatChangedOnDiskIsNotOverwritten(t *testing.T) {
	d, _ := committedFix(t)
	shown, err := d.SavePR(t.Context(), PRRequest{})
	if err != nil {
		t.Fatal(err)
	}
	partners := shown.Body + "\nDeploy the API first.\n"
	if err := os.WriteFile(shown.BodyPath, []byte(partners), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err = d.RecordPR(t.Context(), PRRequest{Title: "Return zero for an empty cart", Version: shown.Version})
	if now, _ := os.ReadFile(shown.BodyPath); !errors.Is(err, ErrBodyChanged) || string(now) != partners {
		t.Fatalf("got %v, and the file has\n%s", err, now)
	}
	if shown, err = d.PreviewPR(t.Context(), PRRequest{}); err != nil || shown.Body != partners || shown.UpToDate {
		t.Fatalf("got %+v, %v", shown, err)
	}
	if _, err := d.RecordPR(t.Context(), PRRequest{Version: shown.Version}); err != nil {
		t.Fatal(err)
	}
	if shown, _ = d.PreviewPR(t.Context(), PRRequest{}); !shown.UpToDate {
		t.Error("the recorded body is not up to date")
	}
}

func TestThePluginsBodyIsTakenOver(t *testing.T) {
	d, repo := committedFix(t)
	repo.Write(testrepo.Files{".drill/fix/PR_BODY.md": "Handle an empty cart\n\n## Why\n\nIt crashed.\n\n## How it was verified\n\n| step | command | exit | log | commit |\n"})
	pr, err := d.SavePR(t.Context(), PRRequest{})
	if err != nil || pr.Title != "Handle an empty cart" || pr.Why != "It crashed." || strings.Contains(pr.Body, "| exit |") || len(pr.Warnings) != 1 {
		t.Errorf("got %+v, %v", pr, err)
	}
}
