package command

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Invocations returns what runs for a command. A line that the task has run before, or that is the guess or the pins', stands for
// the same invocations as then: one for each project. Any other line is one invocation.
func Invocations(t *task.Task, c Command, guess []invocation.Invocation) []invocation.Invocation {
	known := guess
	if pinned, _ := pins.Only(pins.Of(t).Tests); len(pinned) > 0 && invocation.ShellLine(pinned) == c.Line {
		known = pinned
	}
	earlier := recorded.Latest(t.Records, func(r *ledger.Record) bool {
		return len(r.Invocations) > 0 && recorded.AsRun(r).Command() == c.Line
	})
	if earlier != nil {
		known = earlier.Invocations
	}
	run := invocation.For(c.Line, known)
	for i := range run {
		run[i].Timeout = c.Timeout
		run[i].Results = ""
		if c.JUnit != "" {
			run[i].Results = t.BelowRoot(c.JUnit)
		}
	}
	return run
}

// InvocationsInPlace is Invocations with the guess for the working tree. It also reports whether the line is that
// guess, which a front end passes back like any other.
func InvocationsInPlace(ctx context.Context, t *task.Task, c Command) (run []invocation.Invocation, isGuess bool, err error) {
	if t.Repo == nil {
		return Invocations(t, c, nil), false, nil
	}
	change, err := t.Compare(ctx, "")
	if err != nil {
		return nil, false, err
	}
	guess := guessFor(ctx, t, change)
	return Invocations(t, c, guess), invocation.ShellLine(guess) == c.Line, nil
}
