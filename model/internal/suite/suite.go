// Package suite answers "did I break anything?". It runs the tests that a change can affect with the fix, and holds
// each failure against the base. Where the change altered tests, their old versions run with the fix too.
//
// All of it happens in the scratch checkout, and its runs are notes: the plugin's verdict never changes through them.
package suite

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// Request runs the other tests with the fix, and compares them with the base.
type Request struct {
	// Cmd is a shell line, run at the checkout's top. When empty it is suite.command, or else the tests that the change
	// can affect.
	Cmd string `json:"cmd,omitempty"`
	// JUnit is the results that the command writes, for a runner whose output is not known: a file, a folder or a glob.
	JUnit string `json:"junit,omitempty"`
	// Timeout is for each run: the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Result is how the other tests did. Each list has the names of tests.
type Result struct {
	Task string `json:"task"`
	Cmd  string `json:"cmd"`
	gate.Suite
	Passed int `json:"passed"`
	// Broken fail with the fix and not on the base. A build, or a command that names no tests, may be among them.
	Broken []string `json:"broken"`
	// The old version of a Weakened or a Rewritten test fails with the fix. Only the new version of a Rewritten one
	// fails on the base.
	Weakened      []string `json:"weakened"`
	Rewritten     []string `json:"rewritten"`
	FailingOnBase []string `json:"failingOnBase"`
	Flaky         []string `json:"flaky"`
	// Unfinished says what did not run to its end, and why.
	Unfinished []string `json:"unfinished"`
	// Excerpt is the first failure that the change caused.
	Excerpt    string `json:"excerpt,omitempty"`
	DurationMs int64  `json:"durationMs"`
}

// ErrNoCommand means that no way to run the other tests is known.
var ErrNoCommand = advice.Error(errors.New("no command for the other tests could be guessed here"),
	advice.Do(advice.GiveCommand, "give one"), advice.ByHand("set suite.command in .drill.toml"))

// Change is the change that the suite is about.
type Change struct {
	// Base is the commit that it starts from, and Tree the code with all of it.
	Base, Tree string
	Split      *split.Split
}

// Choose returns what the suite runs for a change.
func Choose(t *task.Task, change Change, r Request) ([]invocation.Invocation, error) {
	chosen := command.Command{Line: cmp.Or(strings.TrimSpace(r.Cmd), t.Config().SuiteCommand), JUnit: r.JUnit, Timeout: r.Timeout}
	var guess []invocation.Invocation
	if chosen.Line == "" {
		guess = withoutRepeats(ecosystem.AffectedTests(os.DirFS(t.Root), paths(change.Split.Files)))
		chosen.Line = cmp.Or(invocation.ShellLine(guess), t.Config().TestCommand)
	}
	if chosen.Line == "" {
		return nil, ErrNoCommand
	}
	return command.Invocations(t, chosen, guess), nil
}

func paths(files []split.File) []string {
	list := make([]string, len(files))
	for i, file := range files {
		list[i] = file.Path
	}
	return list
}

// withoutRepeats runs a Cargo workspace once, though each of its changed crates asks for all of it.
func withoutRepeats(run []invocation.Invocation) []invocation.Invocation {
	return slices.CompactFunc(run, func(a, b invocation.Invocation) bool {
		return a.Line == b.Line && strings.Contains(a.Line, "--workspace") && path.Dir(a.Dir) == path.Dir(b.Dir)
	})
}

// Suite is a suite under way.
type Suite struct {
	task    *task.Task
	scratch *trial.Scratch
	change  Change
	edits   Edits

	// budget is zero for no limit. Otherwise it ends at the deadline.
	budget   time.Duration
	deadline time.Time

	found   ledger.Suite
	excerpt string
	// failures are those of the change's own tests with the fix.
	failures []failure
	// passed has the tests that have passed with the fix. Two commands may run the same test.
	passed map[ledger.TestName]bool
	// notes are the runs so far. They are recorded together with the result.
	notes []ledger.Record
}

// New prepares to run tests of a change in the scratch checkout.
func New(ctx context.Context, t *task.Task, scratch *trial.Scratch, change Change) *Suite {
	return &Suite{task: t, scratch: scratch, change: change, edits: ReadEdits(change.Split.TestFiles(ctx))}
}

// Run runs the suite and records its result. With a budget, it starts nothing further once that is used up.
func (s *Suite) Run(ctx context.Context, r Request, budget time.Duration) (*Result, error) {
	run, err := Choose(s.task, s.change, r)
	if err != nil {
		return nil, err
	}
	started := time.Now()
	s.found = ledger.Suite{Given: strings.TrimSpace(r.Cmd) != ""}
	s.passed = map[ledger.TestName]bool{}
	s.budget = budget
	s.deadline = started.Add(budget)
	for _, inv := range run {
		if err := s.compareWithBase(ctx, inv); err != nil {
			return nil, err
		}
	}
	if err := s.tryOldTests(ctx, run, r); err != nil {
		return nil, err
	}
	for _, names := range []*[]ledger.TestName{
		&s.found.Broken, &s.found.FailingNew, &s.found.FailingOnBase, &s.found.Flaky, &s.found.Rewritten, &s.found.Weakened,
	} {
		*names = distinct.InOrder(*names)
	}
	note := ledger.Record{
		Kind: ledger.KindNote, Stage: ledger.StagePatch, Cmd: invocation.ShellLine(run), Text: "Suite: " + recorded.SuiteLine(&s.found),
		Tree: s.change.Tree, Suite: &s.found, DurationMs: time.Since(started).Milliseconds(),
	}
	s.notes = append(s.notes, note)
	return s.resultOf(&note), s.RecordRuns(ctx)
}

// RecordRuns appends the notes on the runs so far.
func (s *Suite) RecordRuns(ctx context.Context) error {
	notes := s.notes
	s.notes = nil
	if len(notes) == 0 {
		return nil
	}
	return evidence.Append(ctx, s.task, notes...)
}

func (s *Suite) resultOf(note *ledger.Record) *Result {
	found := note.Suite
	return &Result{
		Task: s.task.ID, Cmd: note.Cmd, Suite: *gate.SuiteOf(note), Passed: found.Passed,
		Broken: recorded.BrokenNames(found), Weakened: recorded.Names(found.Weakened), Rewritten: recorded.Names(found.Rewritten),
		FailingOnBase: recorded.Names(found.FailingOnBase), Flaky: recorded.Names(found.Flaky),
		Unfinished: append([]string{}, found.Unfinished...), Excerpt: s.excerpt, DurationMs: note.DurationMs,
	}
}
