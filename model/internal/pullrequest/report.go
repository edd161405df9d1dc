package pullrequest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// Report is the whole drill as Markdown, for someone who audits it.
type Report struct {
	Task string `json:"task"`
	// Path is "" when the drill is read-only and nothing was written.
	Path string `json:"path"`
	// Verdict is "READY", or "INCOMPLETE" with the gates that are missing.
	Verdict  string `json:"verdict"`
	Markdown string `json:"markdown"`
}

// WriteReport renders the report and replaces the task's report.md.
func WriteReport(ctx context.Context, t *task.Task) (Report, error) {
	known, err := facts.Gather(ctx, t)
	if err != nil {
		return Report{}, err
	}
	report := Report{Task: t.ID, Verdict: known.Conclusion(), Markdown: known.Report()}
	if t.Workspace.CheckWritable() != nil {
		return report, nil
	}
	report.Path = filepath.Join(t.Dir, "report.md")
	return report, writeDocument(report.Path, []byte(report.Markdown))
}

// writeDocument follows no link: one in a stranger's state directory could point at any file of the user's.
func writeDocument(path string, content []byte) error {
	if _, err := os.Readlink(path); err == nil {
		return fmt.Errorf("%s is a link, and what it points at is not ours to replace; remove it", path)
	}
	if _, err := workspace.ExistingFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return diskerr.WithRemedy(atomicfile.Write(path, content), filepath.Dir(path))
}
