package command

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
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
	guess, err := GuessLinter(ctx, t)
	if err != nil {
		return Command{}, err
	}
	// Many projects fail a linter that is run in another way than theirs.
	isNewOnly := !guess.IsOnlyWhitespace() && hasBase(ctx, t)
	return Command{Line: guess.Line(), Origin: FromGuess, NewOnly: isNewOnly}, nil
}

// LinterGuess is the guessed checks of a task's changed files.
type LinterGuess struct {
	// Checks are never empty.
	Checks []ecosystem.Check

	changed  []string
	unusable []ecosystem.Check
	// whitespace is the check of a project that has no other.
	whitespace ecosystem.Check
}

// GuessLinter makes the guess for the working tree.
func GuessLinter(ctx context.Context, t *task.Task) (LinterGuess, error) {
	var guess LinterGuess
	base, err := t.BaseCommit(ctx)
	if err != nil {
		return guess, err
	}
	if t.Repo != nil {
		comparison, err := t.Compare(ctx, "")
		if err != nil {
			return guess, err
		}
		for _, change := range comparison.Changes {
			guess.changed = append(guess.changed, change.Path)
		}
	}
	guess.whitespace.Line = whitespaceCheck(t.Root, base, guess.changed)
	return guess.In(t.Root), nil
}

// whitespaceCheck tells git about Windows line ends, which it would take for trailing space.
func whitespaceCheck(root, base string, changed []string) string {
	const enoughForALine = 4096
	hasWindowsLines := func(file string) bool {
		return strings.Contains(runlog.Part(filepath.Join(root, file), 0, enoughForALine), "\r\n")
	}
	program := "git"
	if slices.ContainsFunc(changed, hasWindowsLines) {
		program = "git -c core.whitespace=cr-at-eol"
	}
	return strings.TrimSpace(program + " diff --check " + git.Short(base))
}

// In guesses again, for the files as a checkout has them.
func (g LinterGuess) In(checkout string) LinterGuess {
	g.Checks = ecosystem.GuessLinter(os.DirFS(checkout), g.changed, g.unusable)
	if len(g.Checks) == 0 {
		g.Checks = []ecosystem.Check{g.whitespace}
	}
	return g
}

// Without guesses again for a checkout, and from now on passes over these checks.
func (g LinterGuess) Without(unusable []ecosystem.Check, checkout string) LinterGuess {
	g.unusable = slices.Concat(g.unusable, unusable)
	return g.In(checkout)
}

// Invocations has one for each check.
func (g LinterGuess) Invocations(timeout time.Duration) []invocation.Invocation {
	var run []invocation.Invocation
	for _, check := range g.Checks {
		run = append(run, invocation.Invocation{Dir: check.Dir, Line: check.Line, Timeout: timeout})
	}
	return run
}

// IsOnlyWhitespace reports whether no linter was found.
func (g LinterGuess) IsOnlyWhitespace() bool { return g.Checks[0] == g.whitespace }

// Line is the shell line of all the checks.
func (g LinterGuess) Line() string { return invocation.ShellLine(g.Invocations(0)) }

func hasBase(ctx context.Context, t *task.Task) bool {
	if t.Repo == nil {
		return false
	}
	_, err := t.BaseToRunOn(ctx, "")
	return err == nil
}
