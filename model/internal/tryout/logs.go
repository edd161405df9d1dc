package tryout

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

const casesSuffix = ".tests.jsonl"

// createLog creates a tryout's log, and removes the oldest ones. Their names sort by age.
func createLog(w *workspace.Workspace) (*os.File, error) {
	folder, err := w.TempFolder()
	if err != nil {
		return nil, err
	}
	logs, _ := fs.Glob(os.DirFS(folder), "*.log") // the pattern is valid
	for _, name := range logs[:max(len(logs)-KeptLogs, 0)] {
		_ = os.Remove(filepath.Join(folder, name)) // what stays goes with the folder
		_ = os.Remove(filepath.Join(folder, name+casesSuffix))
	}
	return os.CreateTemp(folder, time.Now().UTC().Format("20060102T150405.000")+"-try-*.log")
}

// oneLog gives a trial the log that was created for it.
type oneLog struct{ file *os.File }

func (l oneLog) CreateLog(trial.Step) (*os.File, error) { return l.file, nil }

func (oneLog) CasesPath(log string) string { return log + casesSuffix }
