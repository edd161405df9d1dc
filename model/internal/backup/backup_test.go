package backup

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
)

// worktrees are state directories that share one store of copies.
type worktrees struct {
	*testing.T
	top   string
	store Store
}

func newWorktrees(t *testing.T) worktrees {
	top := t.TempDir()
	return worktrees{t, top, In(&git.Repo{CommonDir: filepath.Join(top, "main", ".git")})}
}

func (w worktrees) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w worktrees) state(name string) *ledger.Store {
	dir := filepath.Join(w.top, name)
	return ledger.Find(dir, dir, ".drill")
}

func (w worktrees) task(worktree, id string) *ledger.Task {
	task, err := w.state(worktree).Task(id)
	w.check(err)
	return task
}

// note records a note with an artifact in task "t", and saves the task.
func (w worktrees) note(worktree, branch, text string) (artifact string) {
	task := w.task(worktree, "t")
	artifact, err := task.SaveArtifact(text, ".md", []byte(text))
	w.check(err)
	w.check(task.Append(ledger.Record{Kind: ledger.KindNote, Text: text, Branch: branch, Log: artifact}))
	w.check(w.store.Save(task))
	return artifact
}

func (w worktrees) lose(worktree string) { w.check(os.RemoveAll(w.state(worktree).Dir())) }

func (w worktrees) wantRestored(ids ...string) {
	w.Helper()
	restored, err := w.store.Restore(w.state("main"), "")
	w.check(err)
	if !slices.Equal(restored, ids) {
		w.Errorf("restored %q, want %q", restored, ids)
	}
	if lost := w.store.Lost(w.state("main")); len(lost) > 0 {
		w.Errorf("still lost: %q", lost)
	}
}

func (w worktrees) wantNotes(id string, want ...string) {
	w.Helper()
	task := w.task("main", id)
	records, err := task.Records()
	w.check(err)
	var notes []string
	for i := range records {
		notes = append(notes, records[i].Text)
		if task.FindLog(&records[i]) == "" {
			w.Errorf("the artifact of %q is missing", records[i].Text)
		}
	}
	if !slices.Equal(notes, want) || len(ledger.Breaks(records)) > 0 {
		w.Errorf("task %s has %q with breaks at %v, want %q", id, notes, ledger.Breaks(records), want)
	}
}

func TestATaskStartedAgainAfterALossIsMergedWithItsCopy(t *testing.T) {
	w := newWorktrees(t)
	w.note("main", "fix", "one")
	w.note("main", "fix", "two")
	w.lose("main")
	w.note("main", "fix", "three")
	if lost := w.store.Lost(w.state("main")); !slices.Equal(lost, []string{"t"}) {
		t.Errorf("lost: %q", lost)
	}
	w.wantRestored("t")
	w.wantNotes("t", "one", "two", "three")
	w.wantRestored()
}

func TestALostFileComesBackAndAnEditedOneStays(t *testing.T) {
	w := newWorktrees(t)
	lost, edited := w.note("main", "fix", "one"), w.note("main", "fix", "two")
	w.check(os.Remove(lost))
	w.check(os.Remove(edited))
	w.check(os.WriteFile(edited, []byte("mine"), 0o644))
	w.wantRestored("t")
	w.wantNotes("t", "one", "two")
	if content, _ := os.ReadFile(edited); string(content) != "mine" {
		t.Errorf("the edited file holds %q", content)
	}
}

func TestAnotherWorktreesTaskIsRestoredOnlyOnceItIsGone(t *testing.T) {
	w := newWorktrees(t)
	w.note("main", "fix", "ours")
	w.note("other", "another-fix", "theirs")
	w.wantRestored()
	w.lose("other")
	w.wantRestored("t-2")
	w.wantNotes("t", "ours")
	w.wantNotes("t-2", "theirs")
}

func TestDeleteSparesTheCopyThatAnotherWorktreeUses(t *testing.T) {
	w := newWorktrees(t)
	w.note("main", "fix", "ours")
	w.note("other", "fix", "theirs")
	w.check(w.store.Delete(w.state("main"), "t"))
	w.lose("main")
	w.lose("other")
	w.wantRestored("t")
	w.wantNotes("t", "theirs")
}

func TestACopiedFileCountsAsUpToDateUntilItsOriginalChanges(t *testing.T) {
	w := newWorktrees(t)
	source, target := filepath.Join(w.top, "source"), filepath.Join(w.top, "target")
	w.check(os.WriteFile(source, []byte("a"), 0o644))
	w.check(copyFile(source, target))
	if !isUpToDate(source, target) {
		t.Error("a fresh copy is not up to date")
	}
	w.check(os.WriteFile(source, []byte("ab"), 0o644))
	if isUpToDate(source, target) {
		t.Error("an old copy is up to date")
	}
}
