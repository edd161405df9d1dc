package status

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/job"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/tryout"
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
	Job *job.Job
	// Tryout is set for a run that is no evidence. Only the viewer that started it knows of it.
	Tryout *tryout.Tryout
	// IsAside marks a run that only helps to judge another, such as a suite's failures on the base.
	IsAside bool
	// Written is the time of the last output of a log with neither. It is the plugin's unless Cmd is set: then it is
	// that of a finished job whose record cites another file, as a review's does.
	Written time.Time
}

// runLogs lists the task's latest logs, oldest first, with those in progress last.
func runLogs(t *task.Task, running []job.Job) []RunLog {
	listed := map[string]bool{} // by base name
	live := liveLogs(running, listed)
	ended := slices.Concat(recordedLogs(t, listed), unclaimedLogs(t, listed))
	slices.SortStableFunc(ended, func(a, b RunLog) int { return a.Ended().Compare(b.Ended()) })
	return append(ended, live...)
}

func liveLogs(running []job.Job, listed map[string]bool) (logs []RunLog) {
	for i := range running {
		each := &running[i]
		if len(each.Logs) == 0 || each.Logs[len(each.Logs)-1] == "" {
			continue
		}
		path := each.Logs[len(each.Logs)-1]
		listed[filepath.Base(path)] = true
		logs = append(logs, RunLog{Path: path, Name: each.Step, Cmd: each.Cmd, Job: each})
	}
	return logs
}

func recordedLogs(t *task.Task, listed map[string]bool) (logs []RunLog) {
	treeOfSuite := map[string]string{} // by the logs of its runs with the fix
	for i := len(t.Records) - 1; i >= 0; i-- {
		record := &t.Records[i]
		if record.Suite != nil {
			for _, name := range record.Suite.WithFix {
				treeOfSuite[name] = record.Tree
			}
		}
		name := record.LogName()
		if name == "" || listed[name] || recorded.IsCarried(record) {
			continue
		}
		listed[name] = true
		if len(logs) < listedRuns && strings.HasSuffix(name, ".log") {
			log := LogOf(t.Folder.FindLog(record), record)
			isSuiteItself := record.Tree != "" && treeOfSuite[name] == record.Tree
			log.IsAside = log.IsAside && !isSuiteItself
			logs = append(logs, log)
		}
	}
	slices.Reverse(logs)
	return logs
}

// LogOf describes the log of a record, which is at that path.
func LogOf(path string, record *ledger.Record) RunLog {
	log := RunLog{Path: path, Name: GistOf(record).Title, Cmd: record.Cmd, Record: record}
	if record.Kind == ledger.KindNote && record.Exit != nil {
		log.IsAside = true
		log.Name = strings.ReplaceAll(strings.TrimRight(nameFromLog(record.LogName()), "-0123456789"), "-", " ")
	}
	return log
}

// IsRunning reports whether drill-tui is still writing the log.
func (r RunLog) IsRunning() bool { return r.Job != nil || r.Tryout != nil && r.Tryout.IsRunning() }

// unclaimedLogs are the files among the task's logs that no record cites.
func unclaimedLogs(t *task.Task, listed map[string]bool) (logs []RunLog) {
	entries, _ := os.ReadDir(t.Folder.LogsDir()) // a draft has no folder
	jobs := sync.OnceValue(task.Jobs(t.Folder).List)
	for _, entry := range entries {
		name := entry.Name()
		if listed[name] || !entry.Type().IsRegular() || strings.HasPrefix(name, ".") {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			continue // removed meanwhile
		}
		log := RunLog{Path: t.Folder.FindLog(&ledger.Record{Log: name}), Name: nameFromLog(name), Written: info.ModTime()}
		for _, writer := range jobs() {
			if slices.Contains(writer.Logs, name) {
				log.Cmd = writer.Cmd
			}
		}
		logs = append(logs, log)
	}
	return logs
}

// Started is when a run in progress began.
func (r RunLog) Started() time.Time {
	if r.Tryout != nil {
		return r.Tryout.StartedAt
	}
	return r.Job.StartedAt
}

// Ended is when the run was recorded, or last wrote.
func (r RunLog) Ended() time.Time {
	switch {
	case r.Record != nil:
		return r.Record.Time()
	case r.Tryout != nil:
		return r.Tryout.StartedAt.Add(time.Duration(r.Tryout.DurationMs) * time.Millisecond)
	}
	return r.Written
}

// nameFromLog reads <stamp>-<label>[-<arm>].log.
func nameFromLog(file string) string {
	_, label, _ := strings.Cut(strings.TrimSuffix(file, ".log"), "-")
	arm := ledger.Arm(label[strings.LastIndex(label, "-")+1:])
	if arm == ledger.ArmBase && strings.HasPrefix(label, evidence.FilingOf(trial.HygieneOnBase).Label) {
		return string(trial.HygieneOnBase)
	}
	if id := gate.Of(&ledger.Record{Kind: ledger.KindTest, Arm: arm}); id != "" {
		return string(id)
	}
	return label
}
