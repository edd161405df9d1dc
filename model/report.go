package model

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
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

// Report renders the report and replaces the task's report.md.
func (d *Drill) Report(ctx context.Context) (Report, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return Report{}, err
	}
	facts, _, err := d.facts(ctx, t)
	if err != nil {
		return Report{}, err
	}
	report := Report{Task: t.ID(), Verdict: facts.Standing(), Markdown: facts.Report()}
	if d.options.ReadOnly {
		return report, nil
	}
	report.Path = filepath.Join(t.Dir(), "report.md")
	return report, writeDocument(report.Path, []byte(report.Markdown))
}

// writeDocument follows no link: one in a stranger's state directory could point at any file of the user's.
func writeDocument(path string, content []byte) error {
	if _, err := os.Readlink(path); err == nil {
		return fmt.Errorf("%s is a link, and what it points at is not ours to replace; remove it", path)
	}
	if err := atomicfile.Write(path, content); err != nil {
		return fmt.Errorf("%w; check that %s exists, is writable and has space", err, filepath.Dir(path))
	}
	return nil
}
