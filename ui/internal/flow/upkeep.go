package flow

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func index(h *pane.Host) tea.Cmd {
	var progress atomic.Pointer[graph.Progress]
	warm := func(ctx context.Context, d *model.Drill) (model.IndexResult, error) {
		return d.Index(ctx, false, func(now graph.Progress) { progress.Store(&now) })
	}
	cmd := pane.Work(h, "Indexing", warm, func(result model.IndexResult) tea.Cmd {
		h.Say(fmt.Sprintf("The cache has %s; %d were parsed now.", phrase.Count(result.Total, "file"), result.Parsed))
		return nil
	})
	h.ReportProgress(func() string {
		if now := progress.Load(); now != nil {
			return fmt.Sprintf("%d of %d", now.Done, now.Total)
		}
		return ""
	})
	return cmd
}

func verify(h *pane.Host) tea.Cmd {
	check := func(ctx context.Context, d *model.Drill) (model.Verification, error) { return d.Verify(ctx) }
	return pane.Work(h, "Hashing every log", check, func(result model.Verification) tea.Cmd {
		checked := phrase.Count(result.Records, "record") + " and " + phrase.Count(result.Logs, "log")
		if result.OK {
			h.Say(checked + ": all as recorded.")
			return nil
		}
		var lines []string
		for _, problem := range result.Problems {
			lines = append(lines, fmt.Sprintf("Line %d, %s: %s", problem.Line, problem.Code, problem.Message))
		}
		message := dialog.Message(phrase.Count(len(lines), "problem")+" in "+checked, strings.Join(lines, "\n"))
		message.Alarming = true
		h.Ask(message)
		return nil
	})
}

func report(h *pane.Host) tea.Cmd {
	write := func(ctx context.Context, d *model.Drill) (model.Report, error) { return d.Report(ctx) }
	return pane.Work(h, "Writing the report", write, func(report model.Report) tea.Cmd {
		h.Say("Wrote " + h.Relative(report.Path) + ".")
		return nil
	})
}
