// Package runlog reads what a recorded run left on disk: its log, and the list of its tests.
package runlog

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/runner"
)

// Report reads what a run's log says about its tests. The watched tests are among the passing ones if they passed.
// A log that is gone reads as an empty one; the audit reports its loss.
func Report(t *task.Task, run *ledger.Record, watch ...string) runner.Report {
	path := t.Folder.FindLog(run)
	key := fmt.Sprint(digest.Identity(path), exitOf(run), watch)
	report, _ := t.Workspace.Memory.Reports.Get(key, func() (runner.Report, error) {
		reader := runner.NewLogReader(watch...)
		log, err := os.Open(path)
		if err == nil {
			defer log.Close()
			_, err = io.Copy(reader, log)
		}
		return reader.Finish(exitOf(run)), err
	})
	return report
}

func exitOf(run *ledger.Record) int {
	if run.Exit == nil {
		return 0
	}
	return *run.Exit
}

// FailingInRed names the tests that green has to show passing.
func FailingInRed(t *task.Task) []string {
	red := gate.Deciding(gate.Red, t.Records)
	if red == nil {
		return nil
	}
	if recorded.AsRun(red).ByPlugin() {
		return recorded.FailingNames(recorded.TestsOf(Report(t, red)))
	}
	return recorded.FailingNames(red.Tests)
}

// Part reads at most that many bytes of a file from an offset. It is "" when there is no such file.
func Part(path string, offset, most int64) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	part, _ := io.ReadAll(io.NewSectionReader(file, offset, most))
	return string(part)
}

// Tail reads at most that many bytes from the end of a file.
func Tail(path string, most int64) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return Part(path, max(info.Size()-most, 0), most)
}

// EachLine shows each line of a run's log to visit. A very long line comes in pieces.
func EachLine(t *task.Task, run *ledger.Record, visit func(line string)) {
	log, err := os.Open(t.Folder.FindLog(run))
	if err != nil {
		return
	}
	defer log.Close()
	reader := bufio.NewReader(log)
	for {
		line, _, err := reader.ReadLine()
		if err != nil {
			return
		}
		visit(string(line))
	}
}
