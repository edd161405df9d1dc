package model

import (
	"context"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// RecordRequest is a finding that a person or an agent states.
	RecordRequest = evidence.Finding
	// EarnedKindError refuses a record that only doing the work can make.
	EarnedKindError = evidence.EarnedKindError
)

// CheckStatable says why a record of this kind cannot simply be stated, if it cannot.
func CheckStatable(kind ledger.Kind) error { return evidence.CheckStatable(kind) }

// Record appends a stated finding and returns it as stored.
func (d *Drill) Record(ctx context.Context, request RecordRequest) (ledger.Record, error) {
	record, err := evidence.RecordOfFinding(request)
	if err != nil {
		return ledger.Record{}, err
	}
	return withTask(ctx, d, task.Current, func(t *task.Task) (ledger.Record, error) { return evidence.AppendFinding(ctx, t, record) })
}
