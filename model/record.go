package model

import (
	"context"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
)

// RecordRequest is a finding that a person or an agent states.
type RecordRequest struct {
	Kind ledger.Kind
	// Stage is the kind's own when empty.
	Stage   ledger.Stage
	Text    string
	Note    string
	Files   []string
	Symbols []string
	// Cmd says how the finding was made. It is not run; CheckEdge runs an edge case's command.
	Cmd string
}

// EarnedKindError refuses a record that only doing the work can make.
type EarnedKindError struct{ Kind ledger.Kind }

func (e *EarnedKindError) Error() string {
	command := map[ledger.Kind]string{
		ledger.KindTest:    "`drill-tui run --arm base|fix` or `drill-tui prove`",
		ledger.KindHygiene: "`drill-tui run --hygiene`",
		ledger.KindReview:  "`drill-tui review`",
		ledger.KindPR:      "`drill-tui pr` or `drill-tui record pr --body FILE`",
	}[e.Kind]
	return fmt.Sprintf("a %s record cannot be stated, only earned; use %s", e.Kind, command)
}

// CheckStatable says why a record of this kind cannot simply be stated, if it cannot.
func CheckStatable(kind ledger.Kind) error {
	switch kind {
	case ledger.KindLocate, ledger.KindBlast, ledger.KindEdge, ledger.KindNote:
		return nil
	case ledger.KindTest, ledger.KindHygiene, ledger.KindReview, ledger.KindPR:
		return &EarnedKindError{kind}
	}
	return fmt.Errorf("there is no kind %q; use locate, blast, edge, pr or note", kind)
}

// Record appends a stated finding and returns it as stored.
func (d *Drill) Record(ctx context.Context, request RecordRequest) (ledger.Record, error) {
	if err := CheckStatable(request.Kind); err != nil {
		return ledger.Record{}, err
	}
	record := ledger.Record{
		Kind: request.Kind, Stage: request.Stage, Cmd: request.Cmd, Note: request.Note,
		Text: strings.TrimSpace(request.Text), Files: request.Files, Symbols: request.Symbols,
	}
	if err := checkSubstance(&record); err != nil {
		return ledger.Record{}, err
	}
	t, err := d.currentTask(ctx)
	if err != nil {
		return ledger.Record{}, err
	}
	if err := d.record(ctx, t, record); err != nil {
		return ledger.Record{}, err
	}
	return t.stored(record), nil
}

func checkSubstance(record *ledger.Record) error {
	var wanted string
	switch {
	case isStart(record):
		return fmt.Errorf("the text %q marks the start of a task; word the note differently", startText)
	case record.Text != "":
	case record.Kind == ledger.KindEdge, record.Kind == ledger.KindNote && record.Note == "":
		wanted = "--text"
	case record.Kind == ledger.KindLocate && len(record.Files) == 0:
		wanted = "--file or --text"
	case record.Kind == ledger.KindBlast && len(record.Files)+len(record.Symbols) == 0:
		wanted = "--symbol, --file or --text"
	}
	if wanted != "" {
		return fmt.Errorf("this %s record would say nothing; give it %s", record.Kind, wanted)
	}
	return nil
}

// stored finds a record that was just appended, with its time and its line. Others may have appended since.
func (t *task) stored(record ledger.Record) ledger.Record {
	for i := len(t.records) - 1; i >= 0; i-- {
		if found := t.records[i]; found.Kind == record.Kind && found.Text == record.Text && found.Log == record.Log {
			return found
		}
	}
	return record
}
