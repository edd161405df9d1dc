package evidence

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Waive accepts one doubt about one gate, on the record, and returns the gate as it then is.
func Waive(ctx context.Context, t *task.Task, id gate.ID, code gate.Code, reason string) (gate.Gate, error) {
	reason = strings.TrimSpace(reason)
	if reason == "" {
		return gate.Gate{}, errors.New("a waiver needs a reason, which the PR will show; give it with --reason")
	}
	before, err := judge.Audit(ctx, t)
	if err != nil {
		return gate.Gate{}, err
	}
	doubted := before.Gate(id)
	if doubted == nil {
		return gate.Gate{}, advice.Error(fmt.Errorf("there is no gate %q", id), advice.Do(advice.ShowGates, "list the gates and their doubts"))
	}
	doubt, err := doubtToWaive(doubted, code)
	if err != nil {
		return gate.Gate{}, err
	}
	note := ledger.Record{
		Kind: ledger.KindNote, Stage: doubted.Stage, Note: fmt.Sprintf("waives %s on %s", code, id), Text: reason,
		Waiver: new(audit.WaiverFor(id, doubted.Record, doubt)),
	}
	if err := Append(ctx, t, note); err != nil {
		return gate.Gate{}, err
	}
	after, err := judge.Audit(ctx, t)
	if err != nil {
		return gate.Gate{}, err
	}
	return *after.Gate(id), nil
}

// doubtToWaive picks, of several doubts with one code, the first that is not waived yet.
func doubtToWaive(g *gate.Gate, code gate.Code) (gate.Doubt, error) {
	found := slices.IndexFunc(g.Doubts, func(doubt gate.Doubt) bool { return doubt.Code == code && doubt.Waiver == "" })
	if found < 0 {
		found = slices.IndexFunc(g.Doubts, func(doubt gate.Doubt) bool { return doubt.Code == code })
	}
	if found < 0 {
		return gate.Doubt{}, advice.Error(fmt.Errorf("%s has no doubt %q", g.ID, code), advice.Do(advice.ShowGates, "list the doubts"))
	}
	if !code.Waivable() {
		return gate.Doubt{}, fmt.Errorf("%s cannot be waived. %s", code, g.Doubts[found].Fix)
	}
	return g.Doubts[found], nil
}
