package forge

import (
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestRemoteForms(t *testing.T) {
	const page = "https://forge.example/acme/shop/compare/main...fix/a%23b?expand=1"
	for remote, want := range map[string]string{
		"https://me:secret@forge.example/acme/shop.git": page,
		"git@forge.example:acme/shop.git":               page,
		"ssh://git@forge.example:2222/acme/shop/":       page,
		"/srv/git/shop.git":                             "",
		"file:///srv/git/shop.git":                      "",
	} {
		if got := parseSite(remote).compareURL("main", "fix/a#b"); got != want {
			t.Errorf("%s: got %q", remote, got)
		}
	}
}

func TestABranchInAFork(t *testing.T) {
	r := testrepo.New(t, testrepo.Files{"a": "1"})
	repo, err := git.Open(t.Context(), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := Find(t.Context(), repo, "fix", "main"), (Target{Base: "main", Head: "fix"}); got != want {
		t.Errorf("with no remote: got %+v", got)
	}
	r.Git("remote", "add", "origin", "git@forge.example:me/shop.git")
	r.Git("remote", "add", "upstream", "https://forge.example/acme/shop")
	r.Git("update-ref", "refs/remotes/origin/fix", "HEAD")
	want := Target{Base: "trunk", Head: "me:fix", Remote: "origin", Pushed: r.Git("rev-parse", "HEAD"), CompareURL: "https://forge.example/acme/shop/compare/trunk...me:fix?expand=1"}
	if got := Find(t.Context(), repo, "fix", "upstream/trunk"); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestTemplateIsNeverALink(t *testing.T) {
	r := testrepo.New(t, testrepo.Files{"docs/PULL_REQUEST_TEMPLATE.md": "\ufeff## Why\r\n", "private": "x"})
	if err := os.Symlink("private", r.Path("pull_request_template.md")); err != nil {
		t.Fatal(err)
	}
	if got := Template(r.Dir); got != "## Why\n" {
		t.Errorf("got %q", got)
	}
}
