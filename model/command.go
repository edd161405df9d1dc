package model

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

var errNoCommand = errors.New("no test command could be guessed here; give one after --, or set test.command in .drill.toml")

// CommandOrigin says where a proposed command comes from.
type CommandOrigin string

// The origins of a command, in order of preference.
const (
	FromLedger CommandOrigin = "the task's last"
	FromConfig CommandOrigin = "configured"
	FromGuess  CommandOrigin = "guessed"
)

// Command is a proposed shell line. Line is "" when nothing can be proposed.
type Command struct {
	Line   string
	Origin CommandOrigin
	// NewOnly is set for a linter that was last run for its new findings only.
	NewOnly bool
}

// CommandFor proposes the command for red, green or hygiene.
func (d *Drill) CommandFor(ctx context.Context, id GateID) (Command, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return Command{}, err
	}
	return d.commandFor(ctx, t, id), nil
}

func (d *Drill) commandFor(ctx context.Context, t *task, id GateID) Command {
	kind, configured := ledger.KindTest, d.config.TestCommand
	if id == GateHygiene {
		kind, configured = ledger.KindHygiene, d.config.HygieneCommand
	}
	if id == GateGreen {
		if red := d.redToRepeat(ctx, t); red != nil {
			return Command{Line: d.commandOf(t, red), Origin: FromLedger}
		}
	}
	if last := gate.Latest(t.records, func(r *ledger.Record) bool { return r.Kind == kind && r.Cmd != "" }); last != nil {
		return Command{Line: d.commandOf(t, last), Origin: FromLedger, NewOnly: last.Check != ""}
	}
	if configured != "" {
		return Command{Line: configured, Origin: FromConfig}
	}
	if id == GateHygiene {
		whitespace := strings.TrimSpace("git diff --check " + git.Short(t.baseCommit(ctx)))
		return Command{Line: cmp.Or(ecosystem.GuessLinter(os.DirFS(t.root)), whitespace), Origin: FromGuess}
	}
	changes, _ := d.changes(ctx, t)
	changes = slices.DeleteFunc(changes, func(change git.Change) bool { return change.Status == git.Deleted })
	return Command{Line: invocation.ShellLine(ecosystem.GuessTests(os.DirFS(t.root), git.Paths(changes), nil)), Origin: FromGuess}
}

// commandOf is the line that repeats a run from the repository's top. The plugin ran it where the task was started.
func (d *Drill) commandOf(t *task, run *ledger.Record) string {
	start := gate.Latest(t.records, func(r *ledger.Record) bool { return isStart(r) && r.Line() < run.Line() })
	if run.Outcome != "" || start == nil {
		return cmp.Or(run.Check, run.Cmd)
	}
	return inFolder(t.root, d.repoNamedBy(start), run.Cmd)
}

// redToRepeat is red, if green is doubted for having run something else.
func (d *Drill) redToRepeat(ctx context.Context, t *task) *ledger.Record {
	red, green := gate.Deciding(gate.Red, t.records), gate.Deciding(gate.Green, t.records)
	if !gate.Closes(gate.Red, red) || !gate.Closes(gate.Green, green) || red.Cmd == green.Cmd || red.Cmd == "" {
		return nil
	}
	w, err := d.observe(ctx, t)
	if err != nil || !slices.ContainsFunc(audit.New(t.records, w).Doubts(gate.Green, green), func(doubt Doubt) bool {
		return doubt.Code == gate.DifferentTest && doubt.Waiver == ""
	}) {
		return nil
	}
	return red
}
