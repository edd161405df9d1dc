package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

const listedTests = 10

func (a *app) proveCommand() *cobra.Command {
	var request model.ProveRequest
	var plan, quiet, detach, withSuite, withoutSuite bool
	cmd := &cobra.Command{
		Use:   "prove [-- CMD]",
		Short: "Show that the test fails without the fix and passes with it",
		Long: `Split the change, committed or not, into tests and fix. In a scratch checkout, run the command
on the base with only the tests (red), then on the whole change (green), and record both.
If the command was guessed or made from pinned tests, go on to the other tests, as suite does.
Your files, index and refs are not touched. Exits 1 when it is not proven.`,
		Example: `  drill-tui prove
  drill-tui prove --repeat 10 -- go test ./cart -run TestEmpty
  drill-tui prove --base HEAD~1 --test scripts/repro.sh --hunks`,
		Args: argumentsThenCommand(0),
	}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) error {
		request.Cmd = d.FromHere(commandLine(args))
		request.Test = d.PathsFromHere(request.Test)
		request.Fix = d.PathsFromHere(request.Fix)
		if withSuite {
			request.Suite = model.WithSuite
		} else if withoutSuite {
			request.Suite = model.WithoutSuite
		}
		switch {
		case plan:
			return a.showPlan(ctx, d, request)
		case detach:
			return a.detachProof(ctx, d, request)
		}
		result, err := d.Prove(ctx, request)
		if err != nil {
			return err
		}
		return a.endProof(result)
	}, a.echoing(&quiet))
	flags := cmd.Flags()
	flags.StringVar(&request.Base, "base", "", "the branch or commit `REF` that has the bug (default: the task's, or the default branch)")
	flags.StringArrayVar(&request.Test, "test", nil, "count the changed file, folder or glob `PATH` as a test")
	flags.StringArrayVar(&request.Fix, "fix", nil, "count `PATH` as part of the fix")
	flags.IntVar(&request.Repeat, "repeat", 1, "run both `N` times, to expose a flaky test")
	flags.BoolVar(&request.Intermittent, "intermittent", false, "the bug shows only sometimes: prove it by its rate, over --repeat rounds or else 30")
	flags.BoolVar(&withSuite, "suite", false, "go on to the other tests (default: if the command was guessed or pinned)")
	flags.BoolVar(&withoutSuite, "no-suite", false, "do not go on to the other tests")
	cmd.MarkFlagsMutuallyExclusive("suite", "no-suite")
	flags.BoolVar(&request.Hunks, "hunks", false, "undo each hunk of the fix in turn, and list those that no test notices")
	flags.StringVar(&request.Summary, "summary", "", "add the result to the end of `FILE`, as Markdown")
	addRunFlags(cmd, &request.JUnit, &request.Timeout, &detach)
	flags.BoolVar(&plan, "plan", false, "only show the base, the command and the split")
	flags.BoolVarP(&quiet, "quiet", "q", false, "do not show the output; it is in the logs")
	return cmd
}

// detachProof starts no job where there is nothing to prove, and then ends as a proof in this process does.
func (a *app) detachProof(ctx context.Context, d *model.Drill, request model.ProveRequest) error {
	err := a.detach(ctx, d, model.Work{Prove: &request})
	if noFix, isRefused := errors.AsType[*model.NoFixError](err); isRefused {
		return a.endProof(*noFix.Result())
	}
	return err
}

func (a *app) endProof(result model.ProveResult) error {
	if err := present(a, result, func(p *printer) { p.proof(result) }); err != nil {
		return err
	}
	return exitOf(model.WorkResult{Prove: &result})
}

func (a *app) showPlan(ctx context.Context, d *model.Drill, request model.ProveRequest) error {
	plan, err := d.PlanProof(ctx, request)
	if err != nil {
		return err
	}
	return present(a, plan, func(p *printer) {
		command := []string{p.muted("run"), termtext.Line(plan.Cmd)}
		if plan.Cmd == "" {
			command[1] = p.warn("no command could be guessed; give one after --")
		} else if plan.Origin != "" {
			command[1] += p.muted(" (" + string(plan.Origin) + ")")
		}
		rows := [][]string{{p.muted("base"), git.Short(plan.Base)}, command}
		for _, file := range plan.Files {
			rows = append(rows, []string{p.accent(string(file.Side)), termtext.Line(file.Path)})
		}
		p.table(rows)
		if plan.Problem != "" {
			p.line(p.warn(plan.Problem))
		}
	})
}

func (p *printer) proof(result model.ProveResult) {
	if result.Red != nil {
		p.line()
		p.arm("red", *result.Red, result.RedFailed, result.Rounds, "failed")
		p.arm("green", *result.Green, result.GreenPassed, result.Rounds, "passed")
		if result.Suite != nil {
			p.suite(*result.Suite)
		}
		p.line()
	}
	if !result.Proven {
		p.line(p.bad(p.strong("NOT PROVEN")))
		for _, hint := range result.Hints {
			p.line("  " + hint)
		}
		return
	}
	p.line(p.good(p.strong("PROVEN")), "It fails on", git.Short(result.Base), "and passes with the fix.", p.failureMatch(result.FailureMatch))
	for i, name := range result.FailToPass {
		if i == listedTests {
			p.linef("  and %d more", len(result.FailToPass)-i)
			break
		}
		p.line("  "+p.muted("fail → pass"), termtext.Line(name))
	}
	if result.Rate != "" {
		p.line("It " + result.Rate + ".")
	}
	if len(result.AlsoPassOnBase) > 0 {
		p.line(p.warn("New, and passing on the base too:"), termtext.Line(phrase.List(result.AlsoPassOnBase, listedTests)))
	}
	if result.Suite == nil {
		p.line(p.warn("The other tests have not run; `drill-tui suite` runs them."))
	}
	if len(result.Hunks) > 0 {
		p.line(model.DescribeHunks(result.Hunks))
	}
	for _, hunk := range model.Unnoticed(result.Hunks) {
		p.line("  "+p.warn(fmt.Sprintf("%s:%d", termtext.Line(hunk.File), hunk.Line)), termtext.Line(hunk.Text))
	}
	if trace := result.Trace; trace != nil {
		p.linef("Red fails at %s:%d. To record that as localize evidence: %s", termtext.Line(trace.Top.File), trace.Top.Line, shell.Join("drill-tui", "error", nearby(result.Red.Log)))
	}
	p.line(p.accent("Next:"), result.Next)
}

// failureMatch says whether red is the reported failure, or asks the user to look.
func (p *printer) failureMatch(match *model.FailureMatch) string {
	switch {
	case match == nil:
		return "Check that red is the failure you meant."
	case match.Likeness == model.DifferentFailure:
		return p.warn(match.Sentence)
	}
	return match.Sentence
}

// arm shows one side of a proof, which did as it should in right of its rounds.
func (p *printer) arm(name string, run model.RunResult, right, rounds int, did string) {
	facts := run.Summary
	if rounds > 1 {
		facts += fmt.Sprintf(", %s %d of %d times", did, right, rounds)
	}
	if run.Tests == nil && (run.Outcome == runner.Passed || run.Outcome == runner.Failed) {
		facts += ", " + model.ExitCodeOnly
	}
	p.line(p.strong(fmt.Sprintf("%-6s", name)), p.judged(right == rounds, facts), p.muted(nearby(run.Log)))
	for line := range strings.Lines(run.Excerpt) {
		p.line("       " + line)
	}
}
