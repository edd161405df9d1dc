package evidence

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/runner"
)

// LostReason is the error of a job whose process died.
const LostReason = "the run was interrupted, so it proves nothing"

func lostJobs(t *task.Task) []runner.Job {
	return slices.DeleteFunc(task.Jobs(t.Folder).List(), func(job runner.Job) bool { return job.State != runner.JobLost })
}

// notesOnLost returns a note for each lost job that the ledger does not mention yet.
func notesOnLost(t *task.Task, lost []runner.Job) []ledger.Record {
	var notes []ledger.Record
	for _, job := range lost {
		opening := "lost job " + job.ID + ": "
		mention := recorded.Latest(t.Records, func(record *ledger.Record) bool {
			citesLastLog := len(job.Logs) > 0 && record.LogName() == job.Logs[len(job.Logs)-1]
			return citesLastLog || strings.HasPrefix(record.Note, opening)
		})
		if mention == nil {
			notes = append(notes, ledger.Record{Kind: ledger.KindNote, Stage: ledger.StagePatch, Cmd: job.Cmd, Note: opening + LostReason})
		}
	}
	return notes
}
