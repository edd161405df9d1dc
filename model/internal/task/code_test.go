package task_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestASnapshotLeavesOutResultFiles(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{"tests/results/a.xml": "<testsuite/>"})
	for results, wantDirty := range map[string]bool{"": true, "tests/results": false} {
		snapshot, err := p.Task().Snapshot(t.Context(), invocation.Invocation{Results: results})
		if err != nil || snapshot.Dirty() != wantDirty {
			t.Errorf("with the results in %q: got %+v, %v", results, snapshot, err)
		}
	}
}

func TestChangedLinesMarksTheLineBeforeARemoval(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{"count.sh": "1\n2\n3\n4\n5\n"})
	p.Write(testrepo.Files{"count.sh": "one\n2\n3\n5\n"})
	current := p.Task()
	comparison, err := current.Compare(t.Context(), "")
	p.Must(err)
	got, err := current.ChangedLines(t.Context(), comparison)
	if want := []graph.Change{{File: "count.sh", Lines: []int{1, 3}}}; err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
