package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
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
	Code    gate.Code `json:"code"`
	Message string    `json:"message"`
}

// Verify hashes every file that a record cites anew and checks every link of the chain, for all records and not only
// the deciding ones.
func Verify(ctx context.Context, t *task.Task) (Verification, error) {
	problems := []Problem{}
	logs := map[string]string{}  // digests, by name
	lists := map[string]string{} // those of the lists of tests
	check := func(digests map[string]string, cites *ledger.Record, line int) {
		if cites.SHA256 == "" {
			return
		}
		name := cites.LogName()
		if _, isHashed := digests[name]; !isHashed {
			digests[name] = digest.Fresh(t.Folder.FindLog(cites))
		}
		if code, message := audit.LogProblem(cites, digests[name]); code != "" {
			problems = append(problems, Problem{line, code, message})
		}
	}
	for i := range t.Records {
		record := &t.Records[i]
		check(logs, record, record.Line())
		check(lists, runlog.CasesCitation(record), record.Line())
		if ctx.Err() != nil {
			return Verification{}, ctx.Err()
		}
	}
	for _, i := range ledger.Breaks(t.Records) {
		line := t.Records[i].Line()
		message := fmt.Sprintf("Line %d does not follow from the line before: a record was edited, removed or inserted.", line)
		problems = append(problems, Problem{line, gate.LedgerAltered, message})
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Line - b.Line })
	return Verification{Task: t.ID, OK: len(problems) == 0, Records: len(t.Records), Logs: len(logs), Problems: problems}, nil
}

// CheckLog says what is wrong with a record's log, or returns "". Unlike Verify it trusts the remembered hash of a
// large log that has not changed.
func CheckLog(w *workspace.Workspace, path string, record *ledger.Record) gate.Code {
	code, _ := audit.LogProblem(record, w.Digests().Of(path))
	return code
}
