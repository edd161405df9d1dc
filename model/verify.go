package model

import (
	"context"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// Verification is the result of checking a whole ledger against its logs.
type Verification struct {
	Task     string    `json:"task"`
	OK       bool      `json:"ok"`
	Records  int       `json:"records"`
	Logs     int       `json:"logs"`
	Problems []Problem `json:"problems"`
}

// Problem is one record that does not match its log or its place in the chain.
type Problem struct {
	Line    int       `json:"line"`
	Code    DoubtCode `json:"code"`
	Message string    `json:"message"`
}

// Verify hashes every log anew and checks every link of the chain, for all records and not only the deciding ones.
func (d *Drill) Verify(ctx context.Context) (Verification, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return Verification{}, err
	}
	result := Verification{Task: t.ID(), Records: len(t.records), Problems: []Problem{}}
	digests := map[string]string{}
	for i := range t.records {
		record := &t.records[i]
		if record.SHA256 == "" {
			continue
		}
		if _, hashed := digests[record.LogName()]; !hashed {
			digests[record.LogName()] = digest.Fresh(t.FindLog(record))
		}
		if code, message := audit.LogProblem(record, digests[record.LogName()]); code != "" {
			result.Problems = append(result.Problems, Problem{record.Line(), code, message})
		}
		if ctx.Err() != nil {
			return Verification{}, ctx.Err()
		}
	}
	for _, i := range ledger.Breaks(t.records) {
		line := t.records[i].Line()
		message := fmt.Sprintf("Line %d does not follow from the line before: a record was edited, removed or inserted.", line)
		result.Problems = append(result.Problems, Problem{line, gate.LedgerAltered, message})
	}
	slices.SortStableFunc(result.Problems, func(a, b Problem) int { return a.Line - b.Line })
	result.OK, result.Logs = len(result.Problems) == 0, len(digests)
	return result, nil
}

// CheckLog says what is wrong with a record's log, or returns "". Unlike Verify it trusts the remembered hash of a
// large log that has not changed.
func (d *Drill) CheckLog(taskID string, record *ledger.Record) DoubtCode {
	code, _ := audit.LogProblem(record, d.digests().Of(d.LogPath(taskID, record)))
	return code
}
