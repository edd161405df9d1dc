package inplace

import (
	"context"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// lintWithGuess runs the guessed checks. If one does not get as far as the code, it guesses again without that one.
func lintWithGuess(ctx context.Context, t *task.Task, trials *trial.Runner, r Request, guess command.LinterGuess) (*evidence.Run, error) {
	for {
		r.Cmd = guess.Line()
		if guess.IsOnlyWhitespace() {
			trials.Notify("No linter that runs here was found, so only whitespace is checked. Name yours as hygiene.command in .drill.toml.")
		}
		how := manner{isNewOnly: r.NewOnly, linter: &guess}
		run, err := runOnce(ctx, t, trials, stepOf(r, guess.Invocations(r.Timeout)), how)
		if err != nil {
			return nil, err
		}
		if run.Record.Outcome != string(runner.NotRun) {
			return run, nil
		}
		idle, err := partsWithoutFindings(t, run)
		if err != nil {
			return nil, err
		}
		var unusable []ecosystem.Check
		var lines []string
		for _, part := range idle {
			unusable = append(unusable, guess.Checks[part])
			lines = append(lines, guess.Checks[part].Line)
		}
		guess = guess.Without(unusable, t.Root)
		if guess.Line() == r.Cmd {
			return run, nil
		}
		trials.Notify("`%s` checked no code, and %s says why. Trying without it.", strings.Join(lines, "` and `"), run.Log)
	}
}
