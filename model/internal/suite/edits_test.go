package suite

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/split"
)

func TestATitleWithBracketsCountsAsAdded(t *testing.T) {
	edits := ReadEdits([]split.TestFile{{Path: "list.test.js", After: "test('reads [1, 2]', () => {})\n"}})
	if !edits.Added(testcase.ID{Path: []string{"reads [1, 2]"}}) {
		t.Error("the new test was taken for an old one")
	}
}
