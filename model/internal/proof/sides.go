package proof

import (
	"context"
	"fmt"
	"maps"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// ChangedFile is a file of the change, with the side that the next proof will put it on.
type ChangedFile struct {
	Path string
	// OldPath differs from Path for a file that was renamed.
	OldPath        string
	Status         diff.Status
	Side           split.Side
	Added, Removed int
	// FirstLine is where the first change is.
	FirstLine int
}

// ChangedFiles lists the files that differ between a base and a tree, in the order of the diff.
func ChangedFiles(ctx context.Context, t *task.Task, base, tree string) ([]ChangedFile, error) {
	chosen := command.ForProof(t, command.Command{}, command.LastTest(ctx, t, base, tree))
	divided, err := split.New(ctx, t.Repo, base, tree, t.SplitRules(chosen.Line))
	if err != nil {
		return nil, err
	}
	sides := map[string]split.Side{}
	for _, file := range divided.Files {
		sides[file.Path] = file.Side
	}
	changes, err := t.Diff(ctx, base, tree)
	files := make([]ChangedFile, len(changes))
	for i, change := range changes {
		files[i] = ChangedFile{Path: change.Path, OldPath: change.OldPath, Status: change.Status, Side: sides[change.Path]}
		files[i].Added, files[i].Removed = change.Counts()
		files[i].FirstLine = change.FirstChange()
	}
	return files, err
}

// ChooseSide notes in the ledger that a file is a test, or the fix. The next proof and the next suite go by it.
func ChooseSide(ctx context.Context, t *task.Task, file ChangedFile, side split.Side) error {
	if side != split.Test && side != split.Fix {
		return fmt.Errorf("a file can be called test or fix, not %q", side)
	}
	sides := map[string]split.Side{}
	maps.Copy(sides, recorded.ChosenSides(t.Records))
	sides[file.Path] = side
	if file.Status == diff.Renamed { // a proof sees the old name as a deleted file
		sides[file.OldPath] = side
	}
	note := ledger.Record{Kind: ledger.KindNote, Stage: ledger.StagePatch, Text: file.Path + " counts as " + string(side), Sides: sides}
	return evidence.Append(ctx, t, note)
}
