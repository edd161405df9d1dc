package evidence

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Finding is something that a person or an agent states.
type Finding struct {
	Kind ledger.Kind
	// Stage is the kind's own when empty.
	Stage   ledger.Stage
	Text    string
	Note    string
	Files   []string
	Symbols []string
	// Cmd says how the finding was made. It is not run.
	Cmd string
}

// EarnedKindError refuses a record that only doing the work can make.
type EarnedKindError struct{ Kind ledger.Kind }

var earnedBy = map[ledger.Kind][]advice.Next{
	ledger.KindTest:    {advice.Do(advice.Prove, "earn it"), advice.Do(advice.RunRed, "run red"), advice.Do(advice.RunGreen, "run green")},
	ledger.KindHygiene: {advice.Do(advice.RunHygiene, "earn it")},
	ledger.KindReview:  {advice.Do(advice.RunReviewer, "earn it")},
	ledger.KindPR:      {advice.Do(advice.WritePR, "earn it"), advice.Do(advice.RecordPRFile, "have your own body linted")},
}

func (e *EarnedKindError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the refusal with its next step.
func (e *EarnedKindError) Unwrap() error {
	return advice.Error(fmt.Errorf("a %s record cannot be stated", e.Kind), earnedBy[e.Kind]...)
}

// CheckStatable says why a record of this kind cannot simply be stated, if it cannot.
func CheckStatable(kind ledger.Kind) error {
	if !slices.Contains(ledger.Kinds(), kind) {
		return fmt.Errorf("there is no kind %q; use locate, blast, edge or note", kind)
	}
	if earnedBy[kind] != nil {
		return &EarnedKindError{kind}
	}
	return nil
}

// RecordOfFinding checks a finding and returns its record.
func RecordOfFinding(finding Finding) (ledger.Record, error) {
	if err := CheckStatable(finding.Kind); err != nil {
		return ledger.Record{}, err
	}
	record := ledger.Record{
		Kind: finding.Kind, Stage: finding.Stage, Cmd: finding.Cmd, Note: finding.Note,
		Text: strings.TrimSpace(finding.Text), Files: finding.Files, Symbols: finding.Symbols,
	}
	if recorded.IsStart(&record) {
		return ledger.Record{}, fmt.Errorf("the text %q marks the start of a task; word the note differently", recorded.StartText)
	}
	if lacking := whatIsLacking(&record); lacking != "" {
		return ledger.Record{}, fmt.Errorf("this %s record would say nothing; give it %s", record.Kind, lacking)
	}
	return record, nil
}

func whatIsLacking(record *ledger.Record) string {
	switch {
	case record.Text != "":
		return ""
	case record.Kind == ledger.KindEdge, record.Kind == ledger.KindNote && record.Note == "":
		return "--text"
	case record.Kind == ledger.KindLocate && len(record.Files) == 0:
		return "--file or --text"
	case record.Kind == ledger.KindBlast && len(record.Files)+len(record.Symbols) == 0:
		return "--symbol, --file or --text"
	}
	return ""
}

// AppendFinding appends a finding's record and returns it as stored, with its time and its line.
func AppendFinding(ctx context.Context, t *task.Task, record ledger.Record) (ledger.Record, error) {
	// A finished task takes notes, and edge cases for its own change.
	isAddition := record.Kind == ledger.KindNote || record.Kind == ledger.KindEdge && !t.IsOvertaken(ctx)
	if err := t.CheckOpen(); err != nil && !isAddition {
		return ledger.Record{}, err
	}
	if err := Append(ctx, t, record); err != nil {
		return ledger.Record{}, err
	}
	// Others may have appended since.
	stored := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Kind == record.Kind && r.Text == record.Text })
	return *cmp.Or(stored, &record), nil
}
