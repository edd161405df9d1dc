package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

const (
	maxOutput     = 16 << 10 // of one job_output
	maxRunOutput  = 4 << 10  // beside a run's own excerpt
	progressEvery = time.Second
)

// asJob is the parameter of every tool that runs commands.
type asJob struct {
	Background bool `json:"run_in_background,omitempty" jsonschema:"return a job id at once; collect with job_output"`
}

// pending stands in for a result that is not there yet.
type pending struct {
	Kind  string `json:"kind,omitempty" jsonschema:"background or promoted, when the work goes on as a job and there is no result yet"`
	JobID string `json:"jobId,omitempty"`
	Hint  string `json:"hint,omitempty"`
}

// work does everything as a detached job, so that none of it is lost with the host. The job's result is nil while it runs.
func (c *call) work(ctx context.Context, work model.Work, how asJob) (model.Job, pending, error) {
	job, err := c.drill.Detach(ctx, work)
	if err != nil {
		return job, pending{}, err
	}
	c.drill = c.drill.WithTask(job.Task)
	later := pending{Kind: "background", JobID: job.ID, Hint: "It is still running. Call job_output with this job_id and wait: true; do not start it again."}
	if how.Background {
		return job, later, nil
	}
	job, err = c.await(ctx, job.ID, c.Wait)
	switch {
	case ctx.Err() != nil:
		// Only a cancellation by the client has no other cause. A lost connection leaves the job running.
		if errors.Is(context.Cause(ctx), context.Canceled) && c.stopping.Err() == nil {
			_, err = c.drill.CancelJob(c.stopping, later.JobID)
		}
		return job, later, errors.Join(ctx.Err(), err)
	case err != nil:
		return job, later, err
	case job.State == runner.JobRunning:
		later.Kind = "promoted"
		return job, later, nil
	case job.Result == nil:
		return job, later, fmt.Errorf("job %s: %s", job.ID, job.Error)
	}
	return job, pending{}, nil
}

// await returns the job when it ends or the time is up, and reports progress meanwhile.
func (c *call) await(ctx context.Context, id string, limit time.Duration) (model.Job, error) {
	for began := time.Now(); ; {
		slice, cancel := context.WithTimeout(ctx, min(progressEvery, limit-time.Since(began)))
		job, err := c.drill.AwaitJob(slice, id)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return job, err
		}
		if time.Since(began) >= limit || c.stopping.Err() != nil {
			return job, nil
		}
		c.progress(ctx, time.Since(began).Seconds(), 0, fmt.Sprintf("%s, %s: %s", job.Step, phrase.Duration(time.Since(job.StartedAt)), job.Cmd))
	}
}

func (c *call) progress(ctx context.Context, done, total float64, message string) {
	if token := c.request.Params.GetProgressToken(); token != nil {
		// A client that cannot be told will not get the answer either.
		_ = c.request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: done, Total: total, Message: message})
	}
}

// newOutput is the end of what the job has written since this server last handed its output out.
func (s *server) newOutput(job model.Job, limit int64) (text string, skipped int64, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all, size := job.Output(0)
	all.Close()
	from := max(s.read[job.ID], size-limit)
	output, _ := job.Output(from)
	defer output.Close()
	data, err := io.ReadAll(io.LimitReader(output, limit))
	if job.State == runner.JobRunning {
		// A line still being written may end in half a character or colour code.
		if end := strings.LastIndexByte(string(data), '\n'); end >= 0 {
			data = data[:end+1]
		}
	}
	skipped = from - s.read[job.ID]
	s.read[job.ID] = from + int64(len(data))
	return termtext.Plain(string(data)), skipped, err
}

type jobInfo struct {
	ID     string   `json:"id"`
	Task   string   `json:"task"`
	Label  string   `json:"label" jsonschema:"its command"`
	Step   string   `json:"step,omitempty"`
	Status string   `json:"status" jsonschema:"running, completed, killed or failed; a completed run may still have a failing exit"`
	Error  string   `json:"error,omitempty"`
	Logs   []string `json:"logs" jsonschema:"the files that hold all of its output"`
}

func describeJob(job model.Job) jobInfo {
	info := jobInfo{ID: job.ID, Task: job.Task, Label: job.Cmd, Step: job.Step, Status: "completed", Error: job.Error, Logs: texts(job.Logs)}
	switch {
	case job.State == runner.JobRunning:
		info.Status = "running"
	case job.Cancelled():
		info.Status = "killed"
	case job.Error != "":
		info.Status = "failed"
	}
	return info
}

// listedJobs is how many finished jobs job_list shows.
const listedJobs = 20

type jobListOut struct {
	Jobs []jobInfo `json:"jobs"`
}

func (c *call) jobList(_ context.Context, _ inTask) (jobListOut, error) {
	jobs, err := c.drill.Jobs(true)
	out := jobListOut{Jobs: []jobInfo{}}
	for i, job := range jobs {
		if job.State == runner.JobRunning || i >= len(jobs)-listedJobs {
			out.Jobs = append(out.Jobs, describeJob(job))
		}
	}
	return out, err
}

type (
	jobOutputIn struct {
		JobID     string `json:"job_id"`
		Wait      bool   `json:"wait,omitempty" jsonschema:"wait until the job ends, or for as long as a call may"`
		TimeoutMs int    `json:"timeout_ms,omitempty" jsonschema:"wait no longer than this"`
	}
	jobOutputOut struct {
		Job       jobInfo `json:"job"`
		Text      string  `json:"text" jsonschema:"the output since the last read"`
		Truncated bool    `json:"truncated" jsonschema:"the start of the new output was left out; the logs have it"`
		jobResult
		gatesAndNext
	}
)

func (c *call) jobOutput(ctx context.Context, in jobOutputIn) (out jobOutputOut, err error) {
	var limit time.Duration
	if in.Wait {
		limit = c.Wait
		if in.TimeoutMs > 0 {
			limit = min(limit, time.Duration(in.TimeoutMs)*time.Millisecond)
		}
	}
	job, err := c.await(ctx, in.JobID, limit)
	if err != nil {
		return out, err
	}
	c.drill = c.drill.WithTask(job.Task)
	text, skipped, err := c.newOutput(job, maxOutput)
	return jobOutputOut{Job: describeJob(job), Text: text, Truncated: skipped > 0, jobResult: resultOf(job)}, err
}

type (
	jobKillIn struct {
		JobID  string `json:"job_id"`
		Reason string `json:"reason,omitempty" jsonschema:"not kept"`
	}
	jobKillOut struct {
		Job jobInfo `json:"job"`
	}
)

func (c *call) jobKill(ctx context.Context, in jobKillIn) (jobKillOut, error) {
	job, err := c.drill.CancelJob(ctx, in.JobID)
	return jobKillOut{describeJob(job)}, err
}
