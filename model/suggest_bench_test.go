//go:build bench

package model

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

const fixesPerRepository = 20

// TestSuggestOnRealFixes replays the latest bug fixes of the repositories in BENCH_HISTORIES (a list like PATH). Each
// fix's tests are committed on its parent and the rest is left uncommitted, so suggest sees only the fix.
func TestSuggestOnRealFixes(t *testing.T) {
	origins := filepath.SplitList(os.Getenv("BENCH_HISTORIES"))
	if len(origins) == 0 {
		t.Skip("set BENCH_HISTORIES to some git repositories")
	}
	var total, first, topThree int
	for _, origin := range origins {
		repo := testrepo.New(t, nil)
		objects := repo.Git("-C", origin, "rev-parse", "--path-format=absolute", "--git-path", "objects")
		repo.Write(testrepo.Files{".git/objects/info/alternates": objects})
		var ranks []int
		for _, fix := range realFixes(repo, repo.Git("-C", origin, "rev-parse", "HEAD")) {
			rank := replayFix(t, repo, fix)
			if total, ranks = total+1, append(ranks, rank); rank == 1 {
				first++
			}
			if rank >= 1 && rank <= 3 {
				topThree++
			}
		}
		t.Logf("%s: ranks %v", origin, ranks)
	}
	t.Logf("of %d fixes, the test is first for %d and in the top three for %d (%.0f%%)", total, first, topThree, 100*float64(topThree)/float64(total))
	if topThree*100 < total*85 {
		t.Error("wanted 85% in the top three")
	}
}

type realFix struct {
	commit string
	tests  []string // everything that belongs to the tests
	own    []string // the files among them that define tests
}

// realFixes picks commits that say "fix" or "bug", and change one to three source files and one or two files of tests.
func realFixes(repo *testrepo.Repo, head string) (fixes []realFix) {
	says, source := regexp.MustCompile(`(?i)\b(fix|fixes|fixed|bug|bugfix)\b`), regexp.MustCompile(`\.(go|rs|py|[cm]?js|tsx?|java|rb)$`)
	chore := regexp.MustCompile(`(?i)typo|spelling|lint|\bdocs?\b|\btests?\b|typing|\btypes\b|style`)
	for entry := range strings.SplitSeq(repo.Git("log", "--no-merges", "--min-parents=1", "--no-renames", "--diff-filter=AM", "--name-only", "--format=%x01%H %s", "-n", "3000", head), "\x01") {
		lines := strings.Split(strings.TrimSpace(entry), "\n")
		commit, subject, _ := strings.Cut(lines[0], " ")
		if !says.MatchString(subject) || chore.MatchString(subject) || len(lines) > 12 {
			continue
		}
		fix, sources := realFix{commit: commit}, 0
		for _, file := range lines[1:] {
			switch {
			case project.IsTest(file):
				fix.tests = append(fix.tests, file)
				if slices.ContainsFunc(graph.Outline(file, []byte(repo.Git("show", commit+":"+file))), func(d graph.Definition) bool { return d.Test }) {
					fix.own = append(fix.own, file)
				}
			case source.MatchString(file):
				sources++
			}
		}
		// Go from before modules cannot be run, so there is no command to suggest.
		predatesModules := strings.Contains(entry, "_test.go") && repo.Git("ls-tree", commit, "go.mod") == ""
		if !predatesModules && sources >= 1 && sources <= 3 && len(fix.own) >= 1 && len(fix.own) <= 2 {
			if fixes = append(fixes, fix); len(fixes) == fixesPerRepository {
				break
			}
		}
	}
	return fixes
}

// replayFix returns the best rank of the fix's own tests, or 0 if none is suggested.
func replayFix(t *testing.T, repo *testrepo.Repo, fix realFix) int {
	repo.Git("checkout", "-qf", "-B", "main", fix.commit+"^")
	repo.Git(append([]string{"checkout", fix.commit, "--"}, fix.tests...)...)
	repo.Git("commit", "-qm", "Add the tests")
	repo.Git("read-tree", "-u", "--reset", fix.commit)
	d, err := Open(t.Context(), Options{Dir: repo.Dir, ReadOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	result, err := d.Suggest(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rank := 1 + slices.IndexFunc(result.Suggestions, func(s Suggestion) bool { return slices.Contains(fix.own, s.File) })
	if rank == 0 || rank > 3 {
		t.Logf("%.8s: rank %d for %v among %v", fix.commit, rank, fix.own, result.Suggestions[:min(3, len(result.Suggestions))])
	}
	return rank
}
