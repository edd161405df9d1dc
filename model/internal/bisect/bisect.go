// Package bisect finds the commit that brought a failure. It carries today's failing test back through history in the
// scratch checkout, and needs no commit that is known to be good.
//
// A commit is named only if the test fails there as it does today, and does not on the commit's parent.
package bisect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/failing"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// Request looks for the commit that brought a test's failure. Of several failing tests, the first is taken.
type Request struct {
	// Cmd, Test, JUnit and Timeout say where the failing test is. Whatever is left empty is chosen as for a proof.
	Cmd     string        `json:"cmd,omitempty"`
	Test    string        `json:"test,omitempty"`
	JUnit   string        `json:"junit,omitempty"`
	Timeout time.Duration `json:"timeout,omitempty"`
	// Good is a revision where the test is thought to pass. It is tried first, and not taken on trust.
	Good string `json:"good,omitempty"`
}

// RequestFor is the request for one test of a run.
func RequestFor(test pins.Test) Request {
	inv := test.Alone()
	return Request{Cmd: inv.ShellLine(), Test: test.Name, JUnit: inv.Results}
}

func (r Request) plan(ctx context.Context, t *task.Task) (*failing.Plan, error) {
	return failing.NewPlan(ctx, t, failing.Request{Cmd: r.Cmd, Test: r.Test, JUnit: r.JUnit, Timeout: r.Timeout})
}

// Result is the answer, and the probes that led to it.
type Result struct {
	Task string `json:"task"`
	Cmd  string `json:"cmd"`
	ledger.Bisection
	// Line is the answer in words.
	Line string `json:"line"`
	// Shallow means that the search ended where this clone's history does.
	Shallow bool `json:"shallow,omitempty"`
	// Probes are in the order in which they ran.
	Probes []Probe `json:"probes"`
}

// Progress is a search under way.
type Progress struct {
	Test   string  `json:"test,omitempty"`
	Probes []Probe `json:"probes"`
	// Oldest is the depth of the oldest commit that is known to have the failure. Left counts the commits, from that one
	// back, that may have brought it.
	Oldest int `json:"oldest"`
	Left   int `json:"left"`
}

// Prepare checks the request, and returns the command that will run.
func Prepare(ctx context.Context, t *task.Task, r Request) (string, error) {
	plan, err := r.plan(ctx, t)
	if err != nil {
		return "", err
	}
	_, err = depthOfGood(ctx, t.Repo, plan.Snapshot.Head.Commit, r.Good)
	return plan.Cmd, err
}

// bisection is a search under way.
type bisection struct {
	prober
	// commits are the first parents, by depth.
	commits []string
	search  *search
	probes  []Probe
	report  func(Progress)
}

// Run searches, reports its progress after each probe, and records its runs and the answer as notes.
func Run(ctx context.Context, t *task.Task, trials *trial.Runner, r Request, report func(Progress)) (*Result, error) {
	plan, err := r.plan(ctx, t)
	if err != nil {
		return nil, err
	}
	scratch, err := trials.OpenScratch(ctx)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	failure, err := plan.Find(ctx, scratch)
	if err != nil {
		return nil, err
	}
	b := &bisection{prober: prober{task: t, scratch: scratch, notes: []ledger.Record{failure.Note}}, report: report}
	result, err := b.answer(ctx, plan, failure, r.Good)
	if err == nil {
		b.notes = append(b.notes, ledger.Record{
			Kind: ledger.KindNote, Stage: ledger.StageLocalize, Cmd: result.Cmd, Rare: &ledger.Rare{Bisection: &result.Bisection},
			Text: fmt.Sprintf("Bisect of %s: %s", cmp.Or(withoutPackage(b.test), "the test"), result.Line),
		})
	}
	// The runs are recorded even without an answer, because their logs stay.
	return result, cmp.Or(err, evidence.Append(context.WithoutCancel(ctx), t, b.notes...))
}

func (b *bisection) answer(ctx context.Context, plan *failing.Plan, failure *failing.Failure, good string) (*Result, error) {
	newest := plan.Base
	if failure.NeedsChange {
		newest = plan.Snapshot.Head.Commit
	}
	goodDepth, err := depthOfGood(ctx, b.task.Repo, newest, good)
	if err != nil {
		return nil, err
	}
	if b.commits, err = firstParents(ctx, b.task.Repo, newest); err != nil {
		return nil, err
	}
	b.search = newSearch(len(b.commits), min(goodDepth, len(b.commits)-1))
	if err := b.follow(ctx, failure, plan.Split); err != nil {
		return nil, err
	}
	if err := b.reproduce(ctx, failure); err != nil {
		return nil, err
	}
	if err := b.narrow(ctx); err != nil {
		return nil, err
	}
	return b.conclude(ctx)
}

// follow chooses the test, and learns how it fails and what it is made of.
func (b *bisection) follow(ctx context.Context, failure *failing.Failure, change *split.Split) (err error) {
	b.test = caseOfOutput(failure.Run)
	if len(failure.Tests) > 0 {
		b.test = failure.Tests[0]
	}
	if b.code, err = readTestCode(ctx, b.task, failure.Tree, b.test); err != nil {
		return err
	}
	b.symptom = symptomOf(b.test, b.code.lineAt)
	b.carrier = carrier{
		task: b.task, today: failure.Tree, project: b.test.ID.Project, home: b.code.home, alsoTests: slices.Clone(b.task.Config().TestPaths),
	}
	b.carrier.alsoTests = append(b.carrier.alsoTests, ownTestFiles(change)...)
	return nil
}

// reproduce finds the least that shows the failure on the newest commit: the test alone, cut out of its file, or else
// the whole run. The less goes back, the older the commits that can run it.
func (b *bisection) reproduce(ctx context.Context, failure *failing.Failure) error {
	whole := b.limited(failure.Invocation, failure.Run.Duration)
	alone := whole
	if len(failure.Tests) > 0 {
		alone, _ = ecosystem.Only(whole, []testcase.ID{b.test.ID}) // an unknown command stays as it is
	}
	b.inv = ecosystem.ForOldCode(alone)
	b.carrier.sources = b.code.cut
	probe, err := b.probeAt(ctx, 0)
	if err == nil && probe.Verdict != SameFailure {
		b.inv = ecosystem.ForOldCode(whole)
		b.carrier.sources = b.code.whole
		probe, err = b.probeAt(ctx, 0)
	}
	switch {
	case err != nil:
		return err
	case probe.Verdict == SameFailure:
		b.learn(probe)
		return nil
	case failure.NeedsChange:
		return fmt.Errorf("no commit brought this failure: it needs your uncommitted changes (%s %s); look at those", git.Short(probe.Commit), probe.Outcome())
	}
	return unsteadyError(probe)
}

func unsteadyError(probe Probe) error {
	return fmt.Errorf("the test does not do the same each time on %s, so no commit can be named (the last run: %s); read %s, and make its result and its message steady",
		git.Short(probe.Commit), probe.Outcome(), probe.Log)
}

// limited keeps a probe from waiting long for old code that hangs.
func (b *bisection) limited(inv invocation.Invocation, took time.Duration) invocation.Invocation {
	const shortest, slack = 2 * time.Minute, 10
	limit := max(shortest, slack*took)
	if configured := b.task.Config().RunTimeout(); inv.Timeout == 0 && (configured <= 0 || limit < configured) {
		inv.Timeout = limit
	}
	return inv
}

// narrow probes until the search is over. The parent of a commit that would be named runs twice, because a flaky test
// passes anywhere.
func (b *bisection) narrow(ctx context.Context) error {
	for depth, found := b.search.next(); found; depth, found = b.search.next() {
		probe, err := b.probeAt(ctx, depth)
		if err != nil {
			return err
		}
		b.learn(probe)
	}
	oldest, _ := b.search.bounds()
	parent := b.probed(oldest + 1)
	if parent.Verdict != Passes && parent.Verdict != OtherFailure {
		return nil
	}
	again, err := b.probeAt(ctx, parent.Depth)
	if err == nil && again.Verdict != parent.Verdict {
		return unsteadyError(again)
	}
	return err
}

func (b *bisection) probeAt(ctx context.Context, depth int) (Probe, error) {
	probe, err := b.probe(ctx, b.commits[depth])
	if err != nil {
		return Probe{}, err
	}
	probe.Depth = depth
	probe.Subject, err = subjectOf(ctx, b.task.Repo, probe.Commit)
	return probe, err
}

func (b *bisection) learn(probe Probe) {
	b.search.verdicts[probe.Depth] = probe.Verdict
	b.probes = append(b.probes, probe)
	oldest, end := b.search.bounds()
	b.task.Workspace.Notify("%s, %d back: %s", git.Short(probe.Commit), probe.Depth, probe.Outcome())
	b.report(Progress{Test: withoutPackage(b.test), Probes: slices.Clone(b.probes), Oldest: oldest, Left: end - oldest})
}

// withoutPackage is a test's name without its Go package or Python module.
func withoutPackage(test testcase.Case) string {
	if len(test.ID.Path) < 2 {
		return test.Name
	}
	return strings.TrimPrefix(test.Name, test.ID.Path[0]+".")
}

// probed returns the probe at a depth. It is empty if there was none.
func (b *bisection) probed(depth int) Probe {
	if i := slices.IndexFunc(b.probes, func(p Probe) bool { return p.Depth == depth }); i >= 0 {
		return b.probes[i]
	}
	return Probe{}
}

func (b *bisection) conclude(ctx context.Context) (result *Result, err error) {
	oldest, end := b.search.bounds()
	found := ledger.Bisection{Result: b.search.conclude(), Test: b.test.Name, Runs: b.scratch.Runs()}
	isShallow := end == len(b.commits) && b.task.Repo.Shallow()
	if isShallow && found.Result == ledger.BisectAlways {
		found.Result = ledger.BisectRange
	}
	switch found.Result {
	case ledger.BisectRange:
		found.OpenEnded = !b.search.verdicts[end].clears()
		if found.OpenEnded {
			end = len(b.commits) - 1
		}
		found.From = b.commits[end]
		found.To = b.commits[oldest]
	case ledger.BisectIntroduced, ledger.BisectSinceAdded:
		found.Commit = b.commits[oldest]
		found.Subject = b.probed(oldest).Subject
		switch parent := b.probed(oldest + 1); parent.Verdict {
		case LacksName:
			found.Lacks = parent.Detail
		case OtherFailure:
			found.EarlierFailure = cmp.Or(parent.Detail, "no message")
		}
		found.FirstTag, err = firstTagWith(ctx, b.task.Repo, found.Commit)
	}
	line := recorded.PlainBisectionLine(&found)
	return &Result{Task: b.task.ID, Cmd: b.inv.ShellLine(), Bisection: found, Line: line, Shallow: isShallow, Probes: b.probes}, err
}
