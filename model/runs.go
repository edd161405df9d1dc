package model

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// listedRuns bounds what a viewer is handed on every refresh. Older logs open from their records.
const listedRuns = 200

// RunLog is a log to look at: of a recorded run, of a job in progress, or one that the plugin is writing.
type RunLog struct {
	Path string
	// Name is what the run is for, such as red.
	Name string
	Cmd  string
	// Record is nil until the run is recorded.
	Record *ledger.Record
	// Job is set while one of drill-tui's own supervisors writes the log.
	Job *Job
	// Written is the time of the last output of a log with neither. It is the plugin's unless Cmd is set: then it is
	// that of a finished job whose record cites another file, as a review's does.
	Written time.Time
}

// runLogs lists the task's latest logs, oldest first, with those in progress last.
func (t *task) runLogs(running []Job) []RunLog {
	var recorded, unclaimed, live []RunLog
	known := map[string]bool{}
	for i := range running {
		if job := &running[i]; len(job.Logs) > 0 && job.Logs[len(job.Logs)-1] != "" {
			path := job.Logs[len(job.Logs)-1]
			known[filepath.Base(path)] = true
			live = append(live, RunLog{Path: path, Name: job.Step, Cmd: job.Cmd, Job: job})
		}
	}
	for i := len(t.records) - 1; i >= 0; i-- {
		record := &t.records[i]
		name := record.LogName()
		if name == "" || known[name] || record.CarriedFrom != "" {
			continue
		}
		known[name] = true
		if len(recorded) < listedRuns && strings.HasSuffix(name, ".log") {
			recorded = append(recorded, RunLog{Path: t.FindLog(record), Name: GistOf(record).Title, Cmd: record.Cmd, Record: record})
		}
	}
	entries, _ := os.ReadDir(t.LogsDir())
	jobs := sync.OnceValue(t.jobs().List)
	for _, entry := range entries {
		if known[entry.Name()] || !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if info, err := entry.Info(); err == nil {
			log := RunLog{Path: t.jobLog(entry.Name()), Name: nameFromLog(entry.Name()), Written: info.ModTime()}
			if own := slices.IndexFunc(jobs(), func(job runner.Job) bool { return slices.Contains(job.Logs, entry.Name()) }); own >= 0 {
				log.Cmd = jobs()[own].Cmd
			}
			unclaimed = append(unclaimed, log)
		}
	}
	slices.Reverse(recorded)
	logs := slices.Concat(recorded, unclaimed)
	slices.SortStableFunc(logs, func(a, b RunLog) int { return a.Ended().Compare(b.Ended()) })
	return append(logs, live...)
}

// Ended is when the run was recorded, or last wrote.
func (r RunLog) Ended() time.Time {
	if r.Record != nil {
		return r.Record.Time()
	}
	return r.Written
}

// nameFromLog reads <stamp>-<label>[-<arm>].log.
func nameFromLog(file string) string {
	_, label, _ := strings.Cut(strings.TrimSuffix(file, ".log"), "-")
	arm := ledger.Arm(label[strings.LastIndex(label, "-")+1:])
	if id := GateOf(&ledger.Record{Kind: ledger.KindTest, Arm: arm}); id != "" {
		return string(id)
	}
	return label
}
