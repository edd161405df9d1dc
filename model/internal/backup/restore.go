package backup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
	"github.com/drill-tui/drill-tui/ledger"
)

// Restore brings lost tasks, records and files back into a state directory, and returns the ids of the tasks that
// gained something. It removes and replaces nothing that is there. With an id, it restores only that task.
func (s Store) Restore(state *ledger.Store, only string) ([]string, error) {
	var restored []string
	for _, lost := range slices.Concat(s.copiesFor(state)) {
		if only != "" && lost.ID != only {
			continue
		}
		id, gained, err := s.restore(lost, state)
		if err != nil {
			return restored, fmt.Errorf("restore task %s from %s: %w", lost.ID, lost.dir, err)
		}
		if gained && !slices.Contains(restored, id) {
			restored = append(restored, id)
		}
	}
	return restored, nil
}

func (s Store) restore(lost Copy, state *ledger.Store) (id string, gained bool, err error) {
	copied, err := lost.records()
	if err != nil {
		return "", false, err
	}
	task, err := taskFor(lost.ID, copied, state)
	if err != nil {
		return "", false, err
	}
	// Update holds the ledger's lock, and makes the task's folders.
	err = task.Update(func(present []ledger.Record) ([]ledger.Record, error) {
		files, err := linkFiles(lost.files(), task.Dir(), keepExisting)
		if err != nil {
			return nil, err
		}
		merged := merge(copied, present)
		gained = files > 0 || len(merged) > len(present)
		if len(merged) == len(present) {
			return nil, nil
		}
		return nil, atomicfile.Write(task.File(), []byte(strings.Join(merged, "\n")+"\n"))
	})
	if err != nil {
		return "", false, err
	}
	return task.ID(), gained, s.retire(lost, task)
}

// records reads the copy's ledger.
func (c Copy) records() ([]ledger.Record, error) {
	parent := filepath.Dir(c.dir)
	folder, err := ledger.Find(parent, parent, filepath.Base(c.dir)).Task(filepath.Base(c.files()))
	if err != nil {
		return nil, err
	}
	return folder.Records()
}

// taskFor picks the task that a copy goes into. If the task with its id is about another branch, that is another
// bug, and the copy gets a numbered id.
func taskFor(id string, copied []ledger.Record, state *ledger.Store) (*ledger.Task, error) {
	candidate := id
	for n := 2; ; n++ {
		task, err := state.Task(candidate)
		if err != nil {
			return nil, err
		}
		present, err := task.Records()
		if err != nil {
			return nil, err
		}
		if len(present) == 0 || firstBranch(present) == firstBranch(copied) {
			return task, nil
		}
		candidate = fmt.Sprintf("%s-%d", id, n)
	}
}

func firstBranch(records []ledger.Record) string {
	for i := range records {
		if records[i].Branch != "" {
			return records[i].Branch
		}
	}
	return ""
}

// merge returns the lines of both ledgers, each once. The ledger that was written to last comes last, so that its
// records decide the gates. Lines are not changed, so each keeps its place in the chain of hashes.
func merge(copied, present []ledger.Record) []string {
	earlier, later := copied, present
	if len(present) > 0 && len(copied) > 0 && copied[len(copied)-1].Time().After(present[len(present)-1].Time()) {
		earlier, later = present, copied
	}
	var lines []string
	inEarlier := map[string]bool{}
	for i := range earlier {
		lines = append(lines, earlier[i].Raw())
		inEarlier[earlier[i].Raw()] = true
	}
	for i := range later {
		if !inEarlier[later[i].Raw()] {
			lines = append(lines, later[i].Raw())
		}
	}
	return lines
}

// retire gives the restored task one copy, in place of those that it was put together from.
func (s Store) retire(lost Copy, task *ledger.Task) error {
	if _, err := os.Stat(s.Trees(lost.ID)); err == nil && task.ID() != lost.ID {
		if _, err := linkFiles(s.Trees(lost.ID), s.Trees(task.ID()), keepExisting); err != nil {
			return err
		}
	}
	current := s.copyFor(task)
	if err := s.Save(task); err != nil || current == lost {
		return err
	}
	return os.RemoveAll(lost.dir)
}
