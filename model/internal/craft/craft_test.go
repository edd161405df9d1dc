package craft

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// fired lists issues as "rule", or "rule!" for a blocker.
func fired(issues Issues) string {
	var rules []string
	for _, issue := range issues {
		if issue.Level == Blocker {
			issue.Rule += "!"
		}
		rules = append(rules, issue.Rule)
	}
	return strings.Join(rules, " ")
}

const soundBody = "\n\nIt crashed because the range was open. See #12. Tested with go test."

func TestTitles(t *testing.T) {
	for title, want := range map[string]string{
		"fix(parser): reject empty ranges":  "",
		"fix!: reject empty ranges  ":       "",
		"Fix the overflow in Sum":           "",
		"Template errors name their line":   "",
		"[parser] Reject empty ranges":      "",
		"logging: keep the last line":       "",
		"Embed the default theme":           "",
		"空の範囲を拒否する":                         "",
		"fix stuff":                         "bad-subject!",
		"fix(parser): minor fixes":          "bad-subject!",
		"Fix #296":                          "bad-subject!",
		"fix:":                              "bad-subject!",
		"Phase 1":                           "bad-subject!",
		"[WIP] Reject empty ranges":         "bad-subject!",
		"fix: rejected empty ranges.":       "imperative subject-period",
		"[a] Reject (b) empty [c] ranges":   "tags",
		"Reject " + strings.Repeat("é", 43): "",
		"Reject " + strings.Repeat("é", 44): "subject-length",
		"Reject " + strings.Repeat("é", 66): "subject-length!",
	} {
		if got := fired(LintDescription(title + soundBody).Issues); got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func TestBodies(t *testing.T) {
	const title = "Reject empty ranges"
	for _, tc := range []struct {
		text, rules, verdict string
		score                int
	}{
		{" \n", "subject!", "fix blockers first", 75},
		{title, "no-body!", "fix blockers first", 75},
		{title + "\n\n<!-- describe it -->", "no-body!", "fix blockers first", 75},
		{title + "\nIt was détesté and testé.", "blank-line why-missing no-ref no-test-steps", "polish", 77},
		{title + soundBody + " The button is grey for\nnow.", "ui-no-visual later-trap", "polish", 90},
		{title + soundBody + "\n```\ntemporary failure in form\n```", "", "ok", 100},
		{strings.ReplaceAll(title+" "+soundBody, "\n", "\r\n"), "", "ok", 100},
	} {
		got := LintDescription(tc.text)
		if fired(got.Issues) != tc.rules || got.Verdict != tc.verdict || got.Score != tc.score || got.OK == strings.Contains(tc.rules, "!") {
			t.Errorf("%q: got %+v", tc.text, got)
		}
	}
}

func TestComments(t *testing.T) {
	for _, tc := range []struct{ text, rules, verdict, suggested string }{
		{"<!-- -->", "empty!", "empty", ""},
		{"Suggestion: hoist it, because it is constant.", "", "ok", ""},
		{"Nit: see cmd/s and `just always`, since they differ.", "", "ok", ""},
		{"You broke your function, this is silly.", "no-severity-label blame! judgment! no-why", "rewrite before posting", "Blocker: This breaks this function"},
		{"Note: you should just remove it", "label-format no-severity-label demand diminishing no-why no-alternative", "soften", "Optional: Note: should we remove it"},
		{"Nit: it never fails /s !!!", "sarcasm! hyperbole tone no-why", "rewrite before posting", ""},
		{"FYI: accessibility. Why: no label.", "domain", "label only", ""},
		{"Nit: simply this, because\n```\nif  x {\n    just()\n}\n```", "diminishing untested-suggestion", "soften", "Nit: this, because\n```\nif  x {\n    just()\n}\n```"},
		{"Nit: because " + strings.Repeat("x", 1200), "length", "label only", ""},
	} {
		got := LintComment(tc.text, Author)
		suggested := ""
		if got.Suggested != nil {
			suggested = *got.Suggested
		}
		if fired(got.Issues) != tc.rules || got.Verdict != tc.verdict || suggested != tc.suggested {
			t.Errorf("%q: got %q, %q, %q", tc.text, fired(got.Issues), got.Verdict, suggested)
		}
	}
	if got := fired(LintComment("Nit: hoist it, because it is constant.", Reviewer).Issues); got != "no-praise" {
		t.Errorf("a reviewer's comment: got %q", got)
	}
}

func patch(name string, added, removed int) string {
	return fmt.Sprintf("--- a/%[1]s\n+++ b/%[1]s\n@@ -1,%d +1,%d @@\n", name, removed, added) + strings.Repeat("--- x\n", removed) + strings.Repeat("+++ y\n", added)
}

func TestDiffs(t *testing.T) {
	for name, tc := range map[string]struct{ text, want string }{
		"nothing":          {"", "0 +0 -0 ok []"},
		"a fix and a test": {patch("a.go", 3, 1) + patch("a_test.go", 9, 0), "2 +12 -1 ok []"},
		"large":            {patch("a.go", 400, 1), "1 +400 -1 warn [size tests]"},
		"huge":             {patch("a.go", 1000, 0) + patch("b_test.go", 1, 1), "2 +1001 -1 split [size!]"},
		"a move":           {patch("a.go", 0, 100) + patch("b.go", 101, 0), "2 +101 -100 ok [tests refactor]"},
		"docs":             {patch("README.md", 1, 0) + patch("docs/x.svg", 1, 0), "2 +2 -0 ok [docs-only]"},
		"an inline test":   {"--- a/src/lib.rs\n+++ b/src/lib.rs\n@@ -0,0 +1 @@\n+  #[test]\n", "1 +1 -0 ok []"},
		"a diffstat":       {" my a.go | 800 +++-\n x.png   | Bin 0 -> 9 bytes\n", "2 +600 -200 warn [size tests]"},
		"only totals":      {" 31 files changed, 5 deletions(-)\n", "31 +0 -5 split [size!]"},
	} {
		c, err := LintDiff(tc.text)
		if got := fmt.Sprintf("%d +%d -%d %s [%s]", c.Files, c.Added, c.Removed, c.Verdict, fired(c.Issues)); err != nil || got != tc.want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, tc.want)
		}
		if encoded, _ := json.Marshal(c.Plan()); strings.Contains(string(encoded), "null") {
			t.Errorf("%s: a null in %s", name, encoded)
		}
	}
	if _, err := LintDiff("Dear maintainer,"); err == nil {
		t.Error("prose passed for an empty diff")
	}
}

func TestPlanStartsWithTheLargestFiles(t *testing.T) {
	change, _ := LintDiff(patch("a", 1, 0) + patch("b", 500, 0) + patch("c", 1, 0) + patch("d", 1, 0))
	if plan := change.Plan(); !strings.Contains(plan.Passes[1], "b, a, c next") || len(plan.Notes) != 3 {
		t.Errorf("got %+v", plan)
	}
}

func TestChecklistSizes(t *testing.T) {
	for role, want := range map[Role]int{Author: 7, Reviewer: 7, Both: 21} {
		if got := ChecklistFor(role); got.Count != want || len(got.Items) != want {
			t.Errorf("%s: got %d items", role, got.Count)
		}
	}
}

func TestUnwrap(t *testing.T) {
	for input, want := range map[string]string{`{"text":"a","message":"b"}`: "a", `{"message":"b"}`: "b", `{"x":1}`: `{"x":1}`, "{plain": "{plain"} {
		if got := Unwrap(input); got != want {
			t.Errorf("%s: got %q", input, got)
		}
	}
}
