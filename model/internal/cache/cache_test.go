package cache

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func do(t *testing.T, p *tasktest.Project, action Action) Result {
	t.Helper()
	result, err := Do(t.Context(), p.Task(), action)
	p.Must(err)
	return result
}

func kindsOf(entries []Entry) (kinds []string) {
	for _, entry := range entries {
		kinds = append(kinds, entry.Kind)
	}
	return kinds
}

func TestClearSparesACheckoutInUseAndWhatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{"sum.py": "def total():\n    return 0\n"})
	current := p.Task()
	cacheDir := current.Config().CacheDir
	foreign := fstest.MapFS{"photos/cat.png": {}, "scratch/mine/tree/notes": {}, "digests/week1.md": {}, "tgrep/mine/notes": {}, "graph/plot.svg": {}}
	p.Must(os.CopyFS(cacheDir, foreign))
	_, err := Index(t.Context(), current, false, nil)
	p.Must(err)
	scratch, err := p.Trials(current).OpenScratch(t.Context())
	p.Must(err)
	p.Must(scratch.Load(t.Context(), p.Git("rev-parse", "HEAD")))

	if pruned := do(t, p, PruneIdle); len(pruned.Removed) > 0 {
		t.Errorf("what was used today was pruned: %+v", pruned.Removed)
	}
	if cleared := do(t, p, Clear); !slices.Contains(kindsOf(cleared.Removed), "facts") || !slices.Equal(kindsOf(cleared.Entries), []string{"scratch"}) {
		t.Errorf("with the checkout in use: got %+v", cleared)
	}
	p.Must(scratch.Close())
	if cleared := do(t, p, Clear); cleared.FreedBytes == 0 || len(cleared.Entries) > 0 {
		t.Errorf("got %+v", cleared)
	}
	for file := range foreign {
		if _, err := os.Stat(filepath.Join(cacheDir, file)); err != nil {
			t.Error(err)
		}
	}
}

func TestAReadOnlyWorkspaceOnlyShowsTheCache(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Workspace.Options.ReadOnly = true
	do(t, p, ShowStatus)
	for _, action := range []Action{PruneIdle, Clear} {
		if _, err := Do(t.Context(), p.Task(), action); !errors.Is(err, workspace.ErrReadOnly) {
			t.Errorf("%s: got %v", action, err)
		}
	}
	if _, err := Index(t.Context(), p.Task(), false, nil); !errors.Is(err, workspace.ErrReadOnly) {
		t.Errorf("index: got %v", err)
	}
}
