package history

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

const name = "new name.txt"

// edited has a file whose second line was changed, which was then renamed, and whose last two lines are not committed.
func edited(t *testing.T) *tasktest.Project {
	p := tasktest.New(t, nil)
	p.Write(testrepo.Files{"old.txt": "one\ntwo\nthree\nfour\n"})
	p.Commit("Add")
	p.Write(testrepo.Files{"old.txt": "one\nTWO\nthree\nfour\n"})
	p.Commit("Shout\n\nIt was too quiet.")
	p.Git("mv", "old.txt", name)
	p.Commit("Rename")
	p.Write(testrepo.Files{name: "  one\nTWO\nthree\nFOUR\n"})
	return p
}

func subjects(origins []Origin) string {
	var parts []string
	for _, origin := range origins {
		if origin.Commit == nil {
			parts = append(parts, "-")
		} else {
			parts = append(parts, fmt.Sprintf("%s@%s:%d", origin.Commit.Subject, origin.File, origin.Line))
		}
	}
	return strings.Join(parts, " ")
}

func TestEachLineIsBlamedOnItsOwnCommit(t *testing.T) {
	t.Parallel()
	p := edited(t)
	p.Write(testrepo.Files{"untracked.txt": "a\nb\n"})
	current := p.Task()
	snapshot, err := current.Snapshot(t.Context())
	p.Must(err)
	const all = "Add@old.txt:1 Shout@old.txt:2 Add@old.txt:3 -"
	for version, want := range map[Version]string{{File: name}: all, {name, snapshot.Tree}: all, {File: "untracked.txt"}: "- - - -"} {
		origins, err := Blame(t.Context(), current, version, 1, 4)
		if got := subjects(origins); err != nil || got != want {
			t.Errorf("%v: got %q, %v", version, got, err)
		}
	}
}

func TestAShallowCloneSaysThatALineMayBeOlder(t *testing.T) {
	t.Parallel()
	p := edited(t)
	p.Write(testrepo.Files{".git/shallow": strings.TrimSpace(p.Git("rev-parse", "HEAD")) + "\n"})
	origins, err := Blame(t.Context(), p.Task(), Version{File: name}, 1, 1)
	if err != nil || !origins[0].Commit.CutOff {
		t.Errorf("got %s, %v", subjects(origins), err)
	}
}

func TestALineIsFollowedThroughRenamesAndEdits(t *testing.T) {
	t.Parallel()
	p := edited(t)
	current := p.Task()
	changes, err := Changes(t.Context(), current, Version{File: name}, 2)
	p.Must(err)
	var story []string
	for _, change := range changes {
		story = append(story, change.Commit.Subject, change.Body)
		for _, line := range change.Diff {
			story = append(story, string(line.Op)+line.Text)
		}
	}
	if got := strings.Join(story, "|"); got != "Shout|It was too quiet.| one|-two|+TWO| three| four|Add||+one|+two|+three|+four" {
		t.Errorf("got %q", got)
	}
	changes, err = Changes(t.Context(), current, Version{File: name}, 4)
	if err != nil || len(changes) != 1 || changes[0].Line != 4 {
		t.Errorf("an edited line has %+v, %v", changes, err)
	}
	p.Write(testrepo.Files{name: "zero\none\nTWO\nthree\nfour\n"})
	if _, err := Changes(t.Context(), current, Version{File: name}, 1); !errors.Is(err, errNewLine) {
		t.Errorf("a new line gives %v", err)
	}
}
