// Package backup keeps a copy of each task under the repository's common git directory, where `git clean`,
// `git worktree remove` and `git gc` do not reach.
//
//	drill-tui/copies/TASK/N/origin   where the task's folder is, relative to this copy
//	drill-tui/copies/TASK/N/files/   the task's files, as hard links where the file system allows
//	drill-tui/trees/TASK/            the git objects of the trees that its records cite
//
// One id has several copies when worktrees share it, or when a task was started again after its folder was lost.
package backup

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
)

const ledgerFile = "ledger.jsonl"

// Store is the copies of one repository's tasks, from all its worktrees.
type Store struct{ dir string }

// In returns the repository's store. It need not exist.
func In(repo *git.Repo) Store { return Store{filepath.Join(repo.CommonDir, "drill-tui")} }

// Trees is the folder of git objects for the trees that a task's records cite.
func (s Store) Trees(id string) string { return filepath.Join(s.dir, "trees", id) }

func (s Store) copiesDir() string { return filepath.Join(s.dir, "copies") }

// Copy is the copy of one task.
type Copy struct {
	ID  string
	dir string
}

func (c Copy) files() string  { return filepath.Join(c.dir, "files") }
func (c Copy) ledger() string { return filepath.Join(c.files(), ledgerFile) }

// origin is the task's folder, as it was when the copy was last brought up to date.
func (c Copy) origin() string {
	relative, _ := os.ReadFile(filepath.Join(c.dir, "origin")) // without it, the copy counts as lost
	return filepath.Join(c.dir, string(relative))
}

// setOrigin writes a relative path, which stays true when the checkout is moved or copied.
func (c Copy) setOrigin(dir string) error {
	if c.origin() == dir {
		return nil
	}
	relative, err := filepath.Rel(c.dir, dir)
	if err != nil {
		return err
	}
	return atomicfile.WriteVolatile(filepath.Join(c.dir, "origin"), []byte(relative))
}

// isContinuedBy reports whether a ledger is the copy's, perhaps with further records.
func (c Copy) isContinuedBy(file string) bool {
	if isSameFile(c.ledger(), file) {
		return true
	}
	copied, copyErr := os.ReadFile(c.ledger())
	now, err := os.ReadFile(file)
	return copyErr == nil && err == nil && bytes.HasPrefix(now, copied)
}

// isInUse reports whether the task is still whole in the folder that it was copied from.
func (c Copy) isInUse() bool { return c.isContinuedBy(filepath.Join(c.origin(), ledgerFile)) }

func (s Store) copiesOf(id string) []Copy {
	parent := filepath.Join(s.copiesDir(), id)
	entries, _ := os.ReadDir(parent) // a task without copies has no folder
	var copies []Copy
	for _, entry := range entries {
		found := Copy{ID: id, dir: filepath.Join(parent, entry.Name())}
		if _, err := os.Stat(found.ledger()); err == nil {
			copies = append(copies, found)
		}
	}
	return copies
}

// Save brings the task's copy up to date. It never overwrites a copy with a ledger that lacks some of its records.
func (s Store) Save(task *ledger.Task) error {
	target := s.copyFor(task)
	err := os.MkdirAll(target.files(), 0o755)
	if err == nil {
		err = target.setOrigin(task.Dir())
	}
	if err == nil {
		_, err = linkFiles(task.Dir(), target.files(), replaceExisting)
	}
	if err != nil {
		return fmt.Errorf("copy task %s to %s: %w", task.ID(), s.dir, err)
	}
	return nil
}

// copyFor returns the copy that the task's ledger continues, or else a new one.
func (s Store) copyFor(task *ledger.Task) Copy {
	for _, existing := range s.copiesOf(task.ID()) {
		belongsElsewhere := existing.origin() != task.Dir() && existing.isInUse()
		if !belongsElsewhere && existing.isContinuedBy(task.File()) {
			return existing
		}
	}
	for n := 1; ; n++ {
		fresh := Copy{ID: task.ID(), dir: filepath.Join(s.copiesDir(), task.ID(), strconv.Itoa(n))}
		if _, err := os.Stat(fresh.ledger()); err != nil {
			return fresh
		}
	}
}

// copiesFor lists the copies that a state directory may restore or delete: those whose task is gone, and then its own.
func (s Store) copiesFor(state *ledger.Store) (lost, own []Copy) {
	entries, _ := os.ReadDir(s.copiesDir()) // missing until the first task is saved
	for _, entry := range entries {
		for _, found := range s.copiesOf(entry.Name()) {
			if !found.isInUse() {
				lost = append(lost, found)
			} else if filepath.Dir(found.origin()) == state.Dir() {
				own = append(own, found)
			}
		}
	}
	return lost, own
}

// Lost lists the ids of the tasks that have a copy, and are no longer whole where they were.
func (s Store) Lost(state *ledger.Store) []string {
	var ids []string
	lost, _ := s.copiesFor(state)
	for _, found := range lost {
		ids = append(ids, found.ID)
	}
	return slices.Compact(ids)
}

// Delete removes the copies of a task, except those that another worktree still uses. The task's trees go with its
// last copy.
func (s Store) Delete(state *ledger.Store, id string) (err error) {
	for _, each := range slices.Concat(s.copiesFor(state)) {
		if each.ID == id {
			err = errors.Join(err, os.RemoveAll(each.dir))
		}
	}
	if len(s.copiesOf(id)) == 0 {
		err = errors.Join(err, os.RemoveAll(filepath.Join(s.copiesDir(), id)), os.RemoveAll(s.Trees(id)))
	}
	return err
}
