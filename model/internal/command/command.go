// Package command chooses what to run when the user names no command: the task's last, the configured or a guessed one.
package command

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// ErrNone means that there is no command to propose.
var ErrNone = advice.Error(errors.New("no test command could be guessed here"),
	advice.Do(advice.GiveCommand, "give one"), advice.ByHand("set test.command in .drill.toml"))

// ErrBadRepeat refuses a negative number of runs.
var ErrBadRepeat = errors.New("--repeat takes a number of runs, 1 or more")

// Origin says where a proposed command comes from.
type Origin string

// The origins of a command, in order of preference.
const (
	FromPins   Origin = "the pinned tests"
	FromLedger Origin = "the task's last"
	FromConfig Origin = "configured"
	FromGuess  Origin = "guessed"
)

// Command is a proposed shell line. Line is "" when nothing can be proposed.
type Command struct {
	Line   string
	Origin Origin
	// NewOnly is set for a linter that is guessed, or was last run for its new findings only.
	NewOnly bool
	// JUnit and Timeout are those of the run that Line repeats. JUnit is an absolute path.
	JUnit   string
	Timeout time.Duration
}

// For proposes the command for red, green or hygiene.
func For(ctx context.Context, t *task.Task, id gate.ID) (Command, error) {
	if id == gate.Hygiene {
		return linter(ctx, t)
	}
	if id == gate.Green {
		red, err := redToRepeat(ctx, t)
		if err != nil {
			return Command{}, err
		}
		if red != nil {
			return Repeating(t, red), nil
		}
	}
	var change task.Comparison
	if t.Repo != nil {
		var err error
		if change, err = t.Compare(ctx, ""); err != nil {
			return Command{}, err
		}
	}
	last := LastTest(ctx, t, change.From, change.Tree)
	if pinned, pinnedAt := Pinned(t); pinned.Line != "" && (last == nil || last.Time().Before(pinnedAt)) {
		return pinned, nil
	}
	if last != nil {
		return Repeating(t, last), nil
	}
	if configured := t.Config().TestCommand; configured != "" {
		return Command{Line: configured, Origin: FromConfig}, nil
	}
	return Command{Line: invocation.ShellLine(guessFor(ctx, t, change)), Origin: FromGuess}, nil
}

// ForProof is the command that somebody chose: the one asked for; else the pinned tests or the task's last run, whichever
// came later; else the configured one. Unlike For, it does not repeat an earlier guess, which names only the tests
// that had changed by then.
func ForProof(t *task.Task, asked Command, last *ledger.Record) Command {
	var chosen Command
	pinned, pinnedAt := Pinned(t)
	isLastOutdated := last == nil || last.Guessed || last.Time().Before(pinnedAt) || last.Cmd == pinned.Line
	switch {
	case asked.Line != "":
		chosen = asked
	case pinned.Line != "" && isLastOutdated:
		chosen = pinned
	case !isLastOutdated:
		chosen = Repeating(t, last)
	default:
		chosen = Command{Line: t.Config().TestCommand, Origin: FromConfig}
	}
	chosen.JUnit = cmp.Or(asked.JUnit, chosen.JUnit)
	chosen.Timeout = cmp.Or(asked.Timeout, chosen.Timeout)
	return chosen
}

// Pinned is the command of the task's pinned tests, and when they last changed. Its Line is "" if there are none.
func Pinned(t *task.Task) (pinned Command, changedAt time.Time) {
	chosen := pins.Of(t)
	run, _ := pins.Only(chosen.Tests) // tests that no command can select pin nothing
	if len(run) == 0 {
		return Command{}, chosen.ChangedAt
	}
	return Command{Line: invocation.ShellLine(run), Origin: FromPins, JUnit: absoluteResults(t, run[0])}, chosen.ChangedAt
}

func absoluteResults(t *task.Task, inv invocation.Invocation) string {
	if inv.Results == "" || filepath.IsAbs(inv.Results) {
		return inv.Results
	}
	return filepath.Join(t.Root, inv.Results)
}

// LastTest is the task's latest test run, unless that was for another change than the one from base to tree.
func LastTest(ctx context.Context, t *task.Task, base, tree string) *ledger.Record {
	last := Last(t, ledger.KindTest)
	if last == nil || t.Repo != nil && t.IsOfAnotherChange(ctx, last, base, tree) {
		return nil
	}
	return last
}

func guessFor(ctx context.Context, t *task.Task, comparison task.Comparison) []invocation.Invocation {
	var changed []string
	for _, change := range comparison.Changes {
		if change.Status != git.Deleted {
			changed = append(changed, change.Path)
		}
	}
	return GuessTests(ctx, t, comparison.From, changed)
}

// GuessTests returns the run of the tests that the changed files have or reach.
func GuessTests(ctx context.Context, t *task.Task, base string, changed []string) []invocation.Invocation {
	return ShowingReported(t, ecosystem.GuessTests(os.DirFS(t.Root), changed, t.FilesIn(ctx, base)))
}

// ShowingReported adds to a guessed run what it needs to show the failure that was pasted into the task.
func ShowingReported(t *task.Task, guess []invocation.Invocation) []invocation.Invocation {
	report := reported.Record(t.Records)
	if report == nil {
		return guess
	}
	return ecosystem.ToReveal(guess, report.Reported().Message)
}

// Last is the task's latest run of that kind, or nil.
func Last(t *task.Task, kind ledger.Kind) *ledger.Record {
	return recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Kind == kind && r.Cmd != "" })
}

// Repeating is the command that makes a recorded run again, from the repository's top.
func Repeating(t *task.Task, record *ledger.Record) Command {
	run := recorded.AsRun(record)
	first := run.ToRepeat()[0]
	repeat := Command{Line: run.Command(), Origin: FromLedger, NewOnly: run.IsNewOnly(), JUnit: absoluteResults(t, first), Timeout: first.Timeout}
	// The plugin runs its commands where the task was started.
	start := recorded.Latest(t.Records, func(r *ledger.Record) bool { return recorded.IsStart(r) && r.Line() < record.Line() })
	if run.ByPlugin() && start != nil {
		repeat.Line = workspace.CommandIn(t.Root, t.StartDirOf(start), run.Cmd)
	}
	return repeat
}

// redToRepeat is red, if green is doubted for having run something else.
func redToRepeat(ctx context.Context, t *task.Task) (*ledger.Record, error) {
	red, green := gate.Deciding(gate.Red, t.Records), gate.Deciding(gate.Green, t.Records)
	if !gate.Closes(gate.Red, red) || !gate.Closes(gate.Green, green) || red.Cmd == green.Cmd || red.Cmd == "" {
		return nil, nil
	}
	world, err := judge.Observe(ctx, t)
	if err != nil {
		return nil, err
	}
	for _, doubt := range audit.New(t.Records, world).Doubts(gate.Green, green) {
		if doubt.Code == gate.DifferentTest && doubt.Waiver == "" {
			return red, nil
		}
	}
	return nil, world.Err()
}
