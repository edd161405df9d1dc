package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

const (
	recentRecords = 6
	// longestSuiteInLine keeps the names of tests from filling a tmux bar.
	longestSuiteInLine = 72
)

func (a *app) statusCommand() *cobra.Command {
	var oneLine bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Sum up the task, its gates and its latest records",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			if oneLine && !a.json {
				return a.showStatusLine(ctx, d)
			}
			return a.showStatus(ctx, d)
		}),
	}
	cmd.Flags().BoolVar(&oneLine, "line", false, "print one line for a tmux bar or a prompt, and nothing where there is no task")
	return cmd
}

func (a *app) showStatus(ctx context.Context, d *model.Drill) error {
	status, err := d.StartedStatus(ctx)
	if err != nil {
		return err
	}
	return present(a, status, func(p *printer) {
		p.verdict(status.Verdict)
		p.line()
		p.taskFacts(status.Info)
		if len(status.Uncommitted) > 0 {
			p.line(" ", p.muted("uncommitted"), phrase.List(status.Uncommitted, 5))
		}
		for _, job := range status.Running {
			p.line(" ", p.muted("running"), job.Step, termtext.Line(job.Cmd), p.muted("(job "+job.ID+")"))
		}
		p.line()
		p.records(status.Records[max(0, len(status.Records)-recentRecords):])
	})
}

func (a *app) showStatusLine(ctx context.Context, d *model.Drill) error {
	status, err := d.Status(ctx)
	if errors.Is(err, git.ErrNoRepository) || err == nil && !status.Started {
		return nil
	}
	if err != nil {
		return err
	}
	p := newPrinter(a.stdout)
	var marks strings.Builder
	for _, gate := range status.Gates {
		marks.WriteString(p.mark(gate.State))
	}
	word, _ := model.Headline(status.Verdict)
	doing := ""
	if len(status.Running) > 0 {
		doing = "(running)"
	} else if pending := status.Pending(); pending != nil {
		doing = "(next: " + string(pending.ID) + ")"
	}
	suite := ""
	if status.Ready {
		suite = phrase.Cut(model.SuiteSummary(status.Verdict), longestSuiteInLine)
	}
	p.line(status.Task, marks.String(), phrase.Join(" ", p.judged(status.Ready, word), doing, suite))
	return p.err
}
