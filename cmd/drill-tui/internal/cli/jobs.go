package cli

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// jsonOutputBytes is how much of a job's output, from its end, goes into JSON.
const jsonOutputBytes = 64 << 10

func (a *app) jobsCommand() *cobra.Command {
	var all bool
	list := a.with(func(_ context.Context, d *model.Drill, _ []string) error { return a.listJobs(d, all) })
	cmd := &cobra.Command{Use: "jobs", Short: "List, read, await or stop the runs in progress", RunE: list}
	cmd.PersistentFlags().BoolVar(&all, "all", false, "list finished jobs too")
	cmd.AddCommand(
		&cobra.Command{Use: "list", Short: "List the runs in progress", RunE: list},
		&cobra.Command{Use: "output ID", Short: "Show a job's output so far", Args: cobra.ExactArgs(1), RunE: a.with(a.showJobOutput)},
		a.waitCommand(),
		&cobra.Command{
			Use: "kill ID", Short: "Stop a job; it will prove nothing", Args: cobra.ExactArgs(1),
			RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
				return a.showJob(d.CancelJob(ctx, args[0]))
			}),
		},
	)
	return cmd
}

func (a *app) waitCommand() *cobra.Command {
	var exitStatus bool
	cmd := &cobra.Command{Use: "wait ID", Short: "Wait until a job is over, and show its result", Args: cobra.ExactArgs(1)}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) error {
		job, err := d.AwaitJob(ctx, args[0])
		if err := a.showJob(job, err); err != nil || !exitStatus {
			return err
		}
		return exitCode(job.ExitCode())
	})
	cmd.Flags().BoolVar(&exitStatus, "exit-status", false, "exit as the job's own command would have")
	return cmd
}

func (a *app) listJobs(d *model.Drill, all bool) error {
	jobs, err := d.Jobs(all)
	if err != nil {
		return err
	}
	return present(a, struct {
		Jobs []model.Job `json:"jobs"`
	}{jobs}, func(p *printer) {
		if len(jobs) == 0 {
			p.line("Nothing is running.")
		}
		p.jobs(jobs...)
	})
}

func (a *app) showJob(job model.Job, err error) error {
	if err != nil {
		return err
	}
	return present(a, job, func(p *printer) {
		p.jobs(job)
		p.jobResult(job)
	})
}

// jobResult shows what the job's own command would have shown at its end.
func (p *printer) jobResult(job model.Job) {
	switch result := job.Result; {
	case result == nil:
	case result.Run != nil:
		p.runResult(string(job.Gate), *result.Run)
	case result.Suspects != nil:
		p.suspects(*result.Suspects)
	case result.Prove != nil:
		p.proof(*result.Prove)
	case result.Suite != nil:
		p.suite(*result.Suite)
	case result.Bisect != nil:
		p.bisection(*result.Bisect)
	case result.Review != nil:
		p.review(*result.Review)
	}
}

func (p *printer) jobs(jobs ...model.Job) {
	var rows [][]string
	for _, job := range jobs {
		rows = append(rows, []string{
			p.strong(job.ID), string(job.State), job.Task, termtext.Line(job.Step), p.muted(phrase.Ago(time.Since(job.StartedAt))),
			termtext.Line(job.Cmd), p.warn(termtext.Line(job.Error)),
		})
	}
	p.table(rows)
}

func (a *app) showJobOutput(_ context.Context, d *model.Drill, args []string) error {
	job, err := d.Job(args[0])
	if err != nil {
		return err
	}
	output, size := job.Output(0)
	defer output.Close()
	if !a.json {
		_, err := io.Copy(termtext.NewWriter(a.stdout), output)
		return err
	}
	end, _ := job.Output(size - jsonOutputBytes)
	defer end.Close()
	text, err := io.ReadAll(io.LimitReader(end, jsonOutputBytes))
	if err != nil {
		return err
	}
	return writeJSON(a.stdout, struct {
		model.Job
		Output    string `json:"output"`
		Truncated bool   `json:"truncated"`
	}{job, string(text), size > jsonOutputBytes})
}

// detach starts work in the background and says how to follow it.
func (a *app) detach(ctx context.Context, d *model.Drill, work model.Work) error {
	job, err := d.Detach(ctx, work)
	if err != nil {
		return err
	}
	return present(a, job, func(p *printer) {
		p.linef("Started job %s. Watch it in the cockpit, or with `drill-tui jobs output %s`.", p.strong(job.ID), job.ID)
	})
}

func (a *app) superviseCommand() *cobra.Command {
	return &cobra.Command{
		Use: model.SuperviseCommand + " JOB", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error { return d.Supervise(ctx, args[0]) }),
	}
}
