// Package pins keeps the tests that the user has chosen as a task's proof, and writes the command that runs just those.
package pins

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

const fileName = "pins.json"

// Test is a test, with the invocation that was seen to run it.
type Test struct {
	ID    testcase.ID           `json:"id"`
	Name  string                `json:"name"`
	RanBy invocation.Invocation `json:"ranBy"`
}

// Alone is the invocation that runs only this test. A command whose runner is not known stays as it is.
func (test Test) Alone() invocation.Invocation {
	narrowed, _ := ecosystem.Only(test.RanBy, []testcase.ID{test.ID})
	return narrowed
}

// Pins are a task's pinned tests.
type Pins struct {
	Tests     []Test    `json:"tests"`
	ChangedAt time.Time `json:"changedAt"`
}

func fileOf(t *task.Task) jsonfile.File[Pins] {
	return jsonfile.File[Pins]{Path: filepath.Join(t.Folder.Dir(), fileName)}
}

// Of reads a task's pins. A damaged file pins nothing, and the next change sets it aside.
func Of(t *task.Task) Pins {
	pins, _ := fileOf(t).Read()
	pins.Tests = slices.DeleteFunc(pins.Tests, func(test Test) bool { return len(test.ID.Path) == 0 })
	return pins
}

// Has reports whether the test is pinned.
func (p Pins) Has(test Test) bool { return slices.ContainsFunc(p.Tests, test.isSameAs) }

func (test Test) isSameAs(other Test) bool {
	return test.Name == other.Name && test.ID.Project == other.ID.Project && slices.Equal(test.ID.Path, other.ID.Path)
}

// Toggle pins the tests, or unpins them if all of them are pinned. It returns the command of the tests that are
// then pinned, or "".
func Toggle(t *task.Task, tests []Test) (string, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return "", err
	}
	var line string
	err := fileOf(t).Update(func(pins *Pins) error {
		unpinned := slices.DeleteFunc(slices.Clone(tests), pins.Has)
		if len(unpinned) == 0 {
			pins.Tests = slices.DeleteFunc(pins.Tests, Pins{Tests: tests}.Has)
		} else {
			pins.Tests = append(pins.Tests, unpinned...)
		}
		pins.ChangedAt = time.Now()
		run, err := Only(pins.Tests)
		line = invocation.ShellLine(run)
		return err
	})
	if err == nil {
		evidence.BackUp(t)
	}
	return line, err
}

// Only returns the run of these tests, and of as few others as their runner allows.
func Only(tests []Test) ([]invocation.Invocation, error) {
	if len(tests) > ecosystem.MostSelected {
		return nil, fmt.Errorf("%d tests are too many to name in a command; choose at most %d", len(tests), ecosystem.MostSelected)
	}
	var run []invocation.Invocation
	for _, group := range byInvocation(tests) {
		var ids []testcase.ID
		for _, test := range group {
			ids = append(ids, test.ID)
		}
		narrowed, isKnown := ecosystem.Only(group[0].RanBy, ids)
		if !isKnown {
			return nil, fmt.Errorf("drill-tui does not know how to choose single tests in `%s`; call the test runner itself, or type a narrower command",
				phrase.Cut(group[0].RanBy.ShellLine(), 60))
		}
		run = append(run, narrowed)
	}
	return run, nil
}

// byInvocation groups the tests that one invocation can run. Two commands count as one if they are the same once they
// are narrowed, as a package's whole run and a run of one of its tests are.
func byInvocation(tests []Test) (groups [][]Test) {
	for _, test := range tests {
		narrowedTo := func(inv invocation.Invocation) string {
			narrowed, _ := ecosystem.Only(inv, []testcase.ID{test.ID})
			return narrowed.ShellLine()
		}
		i := slices.IndexFunc(groups, func(group []Test) bool { return narrowedTo(group[0].RanBy) == narrowedTo(test.RanBy) })
		if i < 0 {
			groups = append(groups, []Test{test})
		} else {
			groups[i] = append(groups[i], test)
		}
	}
	return groups
}

// Commands lists the shell lines that the tests' command is made from. They may come from the ledger.
func Commands(tests []Test) []string {
	var lines []string
	for _, test := range tests {
		lines = append(lines, test.RanBy.ShellLine())
	}
	return distinct.Sorted(lines)
}
