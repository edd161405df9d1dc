package model

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func openAt(t *testing.T, repo *testrepo.Repo) *Drill {
	t.Helper()
	d, err := Open(t.Context(), Options{Dir: repo.Dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func TestProveTheAuditAndTheLintAgreeOnTestPaths(t *testing.T) {
	for _, glob := range []string{"checks", "checks/", "./checks/cart/a.sh", "check*", "*/cart", "checks/**"} {
		t.Setenv("DRILL_TEST_PATHS", glob)
		repo := testrepo.New(t, testrepo.Files{"cart.sh": "echo 1\n"})
		repo.Write(testrepo.Files{"cart.sh": "echo 0\n", "checks/cart/a.sh": "true\n"})
		d := openAt(t, repo)
		plan, err := d.PlanProof(t.Context(), ProveRequest{Cmd: "true"})
		if err != nil || len(plan.Files) != 2 {
			t.Fatalf("%s: got %+v, %v", glob, plan, err)
		}
		if lint, err := d.LintChange(t.Context()); err != nil || !slices.Equal(lint.Tests, []string{"checks/cart/a.sh"}) {
			t.Errorf("%s: the lint counts the tests %q, %v", glob, lint.Tests, err)
		}
		for _, file := range plan.Files {
			if want := file.Path != "cart.sh"; d.workspace.IsTest(file.Path) != want || (file.Side == SideTest) != want {
				t.Errorf("%s: prove calls %s %s, and to the audit its being a test is %v", glob, file.Path, file.Side, d.workspace.IsTest(file.Path))
			}
		}
	}
}

func TestBeforeTheFirstCommitEverythingIsUncommitted(t *testing.T) {
	repo := testrepo.New(t, nil)
	repo.Write(testrepo.Files{"cart.sh": "echo 0\n"})
	d, want := openAt(t, repo), []string{"cart.sh"}
	if status, err := d.Status(t.Context()); err != nil || !slices.Equal(status.Uncommitted, want) {
		t.Errorf("the status has %q, %v", status.Uncommitted, err)
	}
	if sheet, err := d.ReviewSheet(t.Context(), ReviewSheetRequest{}); err != nil || !slices.Equal(sheet.Uncommitted, want) {
		t.Errorf("the sheet has %q, %v", sheet.Uncommitted, err)
	}
}

func TestTheDoctorNamesTheProgramThatSearches(t *testing.T) {
	home := t.TempDir()
	rg, tgrep := filepath.Join(home, ".cargo/bin/rg-off-path"), filepath.Join(home, ".cargo/bin/tgrep")
	for _, program := range []string{rg, tgrep} {
		if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(program, []byte("#!/bin/sh\nexit 1\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("DRILL_RG_BIN", filepath.Base(rg))
	t.Setenv("DRILL_TGREP_BIN", tgrep) // which has no index
	repo := testrepo.New(t, testrepo.Files{"cart.sh": "echo 1\n"})
	for _, engine := range []string{"rg", "auto"} {
		t.Setenv("DRILL_SEARCH_ENGINE", engine)
		found, err := openAt(t, repo).Search(t.Context(), graph.Query{Pattern: "total"})
		if err != nil || found.Program != rg {
			t.Fatalf("%s: searched with %q, %v", engine, found.Program, err)
		}
		checks, err := Diagnose(t.Context(), Options{Dir: repo.Dir}, func(*Config) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		if check := checks[slices.IndexFunc(checks, func(c Check) bool { return c.Name == "search" })]; check.State != CheckOK || check.Detail != rg {
			t.Errorf("%s: got %+v", engine, check)
		}
	}
}
