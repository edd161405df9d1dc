package job

import (
	"context"
	"errors"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/bisect"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/inplace"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/review"
	"github.com/drill-tui/drill-tui/model/internal/suite"
	"github.com/drill-tui/drill-tui/model/internal/suspects"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Work is something that runs commands. One field is set.
type Work struct {
	Run      *inplace.Request     `json:"run,omitempty"`
	Edge     *inplace.EdgeRequest `json:"edge,omitempty"`
	Prove    *proof.Request       `json:"prove,omitempty"`
	Suite    *suite.Request       `json:"suite,omitempty"`
	Bisect   *bisect.Request      `json:"bisect,omitempty"`
	Review   *review.Request      `json:"review,omitempty"`
	Suspects *suspects.Request    `json:"suspects,omitempty"`
}

// WorkResult is the result of Work. A run and an edge case's check both give Run.
type WorkResult struct {
	Run      *evidence.RunResult `json:"run,omitempty"`
	Prove    *proof.Result       `json:"prove,omitempty"`
	Suite    *suite.Result       `json:"suite,omitempty"`
	Bisect   *bisect.Result      `json:"bisect,omitempty"`
	Review   *review.Review      `json:"review,omitempty"`
	Suspects *suspects.Result    `json:"suspects,omitempty"`
}

var errNoWork = errors.New("the job names no work")

// prepare checks the request and fills in its defaults. It records no evidence, and the task may be a draft.
// It returns the command that viewers show for the job.
func (w Work) prepare(ctx context.Context, t *task.Task) (cmd string, err error) {
	switch {
	case w.Run != nil:
		return inplace.Prepare(ctx, t, w.Run)
	case w.Suspects != nil:
		return suspects.Prepare(ctx, t, *w.Suspects)
	case w.Edge != nil:
		return inplace.PrepareEdge(*w.Edge)
	case w.Prove != nil:
		return proof.Prepare(ctx, t, w.Prove)
	case w.Suite != nil:
		return suite.Prepare(ctx, t, *w.Suite)
	case w.Bisect != nil:
		return bisect.Prepare(ctx, t, *w.Bisect)
	case w.Review != nil:
		return review.Prepare(ctx, t, *w.Review)
	}
	return "", errNoWork
}

// perform does the prepared work, perhaps in another process.
func (w Work) perform(ctx context.Context, s *supervisor) (result WorkResult, err error) {
	t, trials := s.task, s.trials()
	switch {
	case w.Run != nil:
		result.Run, err = inplace.Run(ctx, t, trials, *w.Run)
	case w.Suspects != nil:
		result.Suspects, err = suspects.Find(ctx, t, trials, *w.Suspects, s.showSuspects)
	case w.Edge != nil:
		result.Run, err = inplace.CheckEdge(ctx, t, trials, *w.Edge)
	case w.Prove != nil:
		result.Prove, err = proof.Prove(ctx, t, trials, *w.Prove)
	case w.Suite != nil:
		result.Suite, err = suite.RunAlone(ctx, t, trials, *w.Suite)
	case w.Bisect != nil:
		result.Bisect, err = bisect.Run(ctx, t, trials, *w.Bisect, s.showProbes)
	case w.Review != nil:
		result.Review, err = review.RunProgram(ctx, t, trials, *w.Review)
	default:
		err = errNoWork
	}
	return result, err
}

// Commands lists the shell lines that the work would run and that a repository or its ledger may have chosen. The
// cockpit runs them only once the user has accepted them.
func Commands(c *config.Config, w Work) []string {
	var commands []string
	usesScratch := true
	switch {
	case w.Run != nil:
		commands = append(commands, w.Run.Cmd)
		usesScratch = w.Run.NewOnly
	case w.Suspects != nil:
		commands = append(commands, w.Suspects.Cmd)
	case w.Edge != nil:
		commands = append(commands, w.Edge.Cmd)
		usesScratch = false
	case w.Prove != nil:
		commands = append(commands, w.Prove.Cmd)
		if w.Prove.Suite != proof.WithoutSuite {
			commands = append(commands, suiteSettings(c)...)
		}
	case w.Suite != nil && w.Suite.Cmd != "":
		commands = append(commands, w.Suite.Cmd)
	case w.Suite != nil:
		commands = suiteSettings(c)
	case w.Bisect != nil:
		commands = append(commands, w.Bisect.Cmd)
	case w.Review != nil && c.FromRepo("review.command"):
		commands = append(commands, c.ReviewCommand)
	}
	if usesScratch && c.FromRepo("scratch.setup") {
		commands = append(commands, c.ScratchSetup)
	}
	return commands
}

// suiteSettings lists the repository's own commands that a suite may run.
func suiteSettings(c *config.Config) []string {
	switch {
	case c.FromRepo("suite.command"):
		return []string{c.SuiteCommand}
	case c.SuiteCommand == "" && c.FromRepo("test.command"):
		return []string{c.TestCommand}
	}
	return nil
}

// Repeating returns the work that makes a recorded run again, in the way that it was made.
func Repeating(t *task.Task, record *ledger.Record) Work {
	id := gate.Of(record)
	switch {
	case record.Kind == ledger.KindEdge:
		return Work{Edge: &inplace.EdgeRequest{Text: record.Text, Cmd: record.Cmd}}
	case id == gate.Red && recorded.AsRun(record).IsOfProof(): // only a proof can run the base again
		return Work{Prove: &proof.Request{}}
	}
	request := &inplace.Request{Gate: id}
	inplace.Use(command.Repeating(t, record), request)
	return Work{Run: request}
}
