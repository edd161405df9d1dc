package task_test

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func baseCommit(t *testing.T, p *tasktest.Project) string {
	t.Helper()
	commit, err := p.Task().BaseCommit(t.Context())
	p.Must(err)
	return commit
}

func TestTheBaseStaysWhereTheFixBegan(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ branch, base string }{
		"on a branch":        {tasktest.Branch, ""},
		"on the base branch": {"main", ""},
		"named as HEAD":      {tasktest.Branch, "HEAD"},
	} {
		p := tasktest.New(t, nil)
		p.Git("checkout", "-q", tc.branch)
		want := p.Git("rev-parse", "HEAD")
		p.Start(task.StartRequest{Base: tc.base})
		p.Fix()
		p.Commit("Handle an empty list")
		if got := baseCommit(t, p); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestABaseThatCannotBeRunOnIsExplained(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Git("branch", "unrelated", p.Git("commit-tree", "-m", "Begin again", "HEAD^{tree}"))
	for named, want := range map[string]string{"mian": "name another with `--base main`", "unrelated": "shares no history"} {
		if _, err := p.Task().BaseToRunOn(t.Context(), named); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", named, err, want)
		}
	}
}

func TestAFailureOfGitIsAnErrorAndNotAnEmptyAnswer(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	current := p.Task()
	p.Write(testrepo.Files{".git/config": "[broken\n"})
	ctx := t.Context()
	errorOf := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"BaseCommit":  errorOf(current.BaseCommit(ctx)),
		"BaseToRunOn": errorOf(current.BaseToRunOn(ctx, "main")),
		"Committed":   errorOf(current.Committed(ctx)),
		"CommitLog":   errorOf(current.CommitLog(ctx)),
		"Snapshot":    errorOf(current.Snapshot(ctx)),
		"Compare":     errorOf(current.Compare(ctx, "")),
	} {
		if err == nil || !strings.Contains(err.Error(), "bad config") {
			t.Errorf("%s: got %v, want git's own message", name, err)
		}
	}
}

func TestAdoptBase(t *testing.T) {
	t.Parallel()
	// The history is main, release, fix: each is one commit after the one before.
	p := tasktest.New(t, nil)
	release := p.Commit("Release")
	p.Git("branch", "release")
	p.Commit("Handle an empty list")
	for name, tc := range map[string]struct{ taskBase, named, want string }{
		"no base was named":     {"main", "", "main"},
		"a branch always stays": {"main", "release", "release"},
		"a commit does not replace a base that shows the fix": {"main", "HEAD~1", "main"},
		"a commit replaces a base that hides the fix":         {"HEAD", "HEAD~1", release},
		"the same commit under another name":                  {"release", "HEAD~1", "release"},
	} {
		current, err := task.Plan(t.Context(), p.Workspace, task.StartRequest{Base: tc.taskBase})
		p.Must(err)
		before := current.Base
		head, err := current.Committed(t.Context())
		p.Must(err)
		changed, err := current.AdoptBase(t.Context(), tc.named, release, head)
		if err != nil || current.Base != tc.want || changed != (before != tc.want) {
			t.Errorf("%s: the base is %s, want %s; changed is %v, %v", name, current.Base, tc.want, changed, err)
		}
	}
}
