package pr

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func isRecorded(d *uitest.Driver) bool { return d.Host.Status.Gate(model.GatePR).Record != nil }

func TestWithoutEvidenceThereIsNoBody(t *testing.T) {
	uitest.Open(t, uitest.StartedShop(t), action.PR, New).Shows("There is no evidence to show yet.")
}

func TestTheBodyIsRenderedOrRaw(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.PR, New)
	d.Shows("Average an empty cart to zero", "preview, not recorded", "What changed")
	d.Hides("## ")
	d.Press("v")
	d.Shows("## What changed")
}

func TestTheTabSaysWhereThePullRequestGoes(t *testing.T) {
	repo := uitest.ProvenShop(t)
	repo.Git("remote", "add", "origin", "https://github.com/acme/shop.git")
	repo.Git("update-ref", "refs/remotes/origin/main", "main")
	uitest.Open(t, repo, action.PR, New).Shows("fix → main in github.com/acme/shop")
}

func TestASearchScrollsToItsMatchAndSurvivesANewRendering(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.PR, New)
	d.Resize(40, 8)
	d.Hides("How it was verified")
	d.Press("/")
	d.Answer("was verified")
	d.Shows("How it was verified")
	d.Resize(200, 8)
	d.Press("N")
	d.Shows("How it was verified")
}

func TestTheBodyIsRecordedOnlyAfterAConfirmation(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.PR, New)
	d.Press("enter", "esc", "enter")
	d.Answer("fix stuff")
	d.Shows("Record the PR body?")
	if isRecorded(d) {
		t.Fatal("a cancelled form or a blocked title was recorded")
	}
	d.Answer("Return zero for an empty cart")
	d.Shows("✓ recorded", "Return zero for an empty cart")
	if !isRecorded(d) {
		t.Error("nothing was recorded")
	}
}

func TestUncommittedEditsBlockRecording(t *testing.T) {
	repo := uitest.ProvenShop(t)
	repo.Write(testrepo.Files{"tax.go": "package main\n"})
	d := uitest.Open(t, repo, action.PR, New)
	d.Press("enter")
	d.Shows("without the edits made since", "a PR is about a commit")
}

func TestAnEntityCannotBecomeAControlCharacter(t *testing.T) {
	lines := rendering{markdown: "before &#27;[2J &#7; after", width: 60, theme: themes.Default()}.lines()
	if text := strings.Join(lines, "\n"); !strings.Contains(text, "after") || strings.Contains(text, "\x1b[2J") || strings.Contains(text, "\a") {
		t.Errorf("got %q", text)
	}
}
