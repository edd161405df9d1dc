package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
)

// Waive accepts one doubt about one gate, on the record, and returns the gate as it then stands.
func (d *Drill) Waive(ctx context.Context, id GateID, code DoubtCode, reason string) (Gate, error) {
	if reason = strings.TrimSpace(reason); reason == "" {
		return Gate{}, errors.New("a waiver needs a reason, which the PR will show; give it with --reason")
	}
	t, err := d.currentTask(ctx)
	if err != nil {
		return Gate{}, err
	}
	verdict, _, err := d.judge(ctx, t)
	if err != nil {
		return Gate{}, err
	}
	g := verdict.Gate(id)
	if g == nil {
		return Gate{}, fmt.Errorf("there is no gate %q; `drill-tui gate` lists them with their doubts", id)
	}
	// Of several doubts of one kind, each call waives the next.
	found := slices.IndexFunc(g.Doubts, func(doubt Doubt) bool { return doubt.Code == code && doubt.Waiver == "" })
	if found < 0 {
		found = slices.IndexFunc(g.Doubts, func(doubt Doubt) bool { return doubt.Code == code })
	}
	if found < 0 {
		return Gate{}, fmt.Errorf("%s has no doubt %q; `drill-tui gate` shows the doubts that there are", id, code)
	}
	if !code.Waivable() {
		return Gate{}, fmt.Errorf("%s cannot be waived. %s", code, g.Doubts[found].Fix)
	}
	note := ledger.Record{
		Kind: ledger.KindNote, Stage: g.Stage, Note: fmt.Sprintf("waives %s on %s", code, id), Text: reason,
		Waiver: new(audit.WaiverFor(id, g.Record, g.Doubts[found])),
	}
	if err := d.record(ctx, t, note); err != nil {
		return Gate{}, err
	}
	if verdict, _, err = d.judge(ctx, t); err != nil {
		return Gate{}, err
	}
	return *verdict.Gate(id), nil
}
