package command

import (
	"context"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

func linter(ctx context.Context, t *task.Task) (Command, error) {
	last := Last(t, ledger.KindHygiene)
	if last != nil && !last.Guessed { // a guess names only the files that had changed by then
		return Repeating(t, last), nil
	}
	if configured := t.Config().HygieneCommand; configured != "" {
		return Command{Line: configured, Origin: FromConfig}, nil
	}
	guess, err := GuessLinter(ctx, t, t.Root)
	if err != nil {
		return Command{}, err
	}
	if len(guess) > 0 {
		// Many projects fail a linter that is run in another way than theirs.
		return Command{Line: invocation.ShellLine(guess), Origin: FromGuess, NewOnly: hasBase(ctx, t)}, nil
	}
	base, err := t.BaseCommit(ctx)
	return Command{Line: strings.TrimSpace("git diff --check " + git.Short(base)), Origin: FromGuess}, err
}

// GuessLinter guesses the checks of the task's changed files, as far as a checkout has them.
func GuessLinter(ctx context.Context, t *task.Task, checkout string) ([]invocation.Invocation, error) {
	var changed []string
	if t.Repo != nil {
		comparison, err := t.Compare(ctx, "")
		if err != nil {
			return nil, err
		}
		for _, change := range comparison.Changes {
			changed = append(changed, change.Path)
		}
	}
	return ecosystem.GuessLinter(os.DirFS(checkout), changed), nil
}

func hasBase(ctx context.Context, t *task.Task) bool {
	if t.Repo == nil {
		return false
	}
	_, err := t.BaseToRunOn(ctx, "")
	return err == nil
}
