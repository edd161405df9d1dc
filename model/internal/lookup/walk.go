package lookup

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/symbols"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Symbols makes an index of the repository's definitions and files.
func Symbols(ctx context.Context, t *task.Task) (symbols.Index, error) {
	definitions, err := t.Graph().Symbols(ctx)
	if err != nil {
		return symbols.Index{}, err
	}
	files, err := listFiles(ctx, t)
	return symbols.NewIndex(definitions, files, t.Workspace.IsTest), err
}

// LineRecord is the record that the bug is on a line, for the localize gate. The line need not be in any definition.
func LineRecord(ctx context.Context, t *task.Task, place graph.Place) (ledger.Record, error) {
	location, err := t.Graph().Locate(ctx, place.String())
	switch {
	case err != nil:
		return ledger.Record{}, err
	case location.At == nil:
		return ledger.Record{}, fmt.Errorf("%s has no line %d any more; choose the line again", place.File, place.Line)
	case len(location.Definitions) > 0:
		return LocationRecord(location), nil
	}
	at := location.At.String()
	return ledger.Record{Kind: ledger.KindLocate, Cmd: "locate " + at, Files: []string{at}, Text: "at " + at}, nil
}
