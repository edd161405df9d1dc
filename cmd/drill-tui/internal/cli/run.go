package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) runCommand() *cobra.Command {
	var request model.RunRequest
	var arm string
	var hygiene, quiet, detach bool
	cmd := &cobra.Command{
		Use:   "run (--arm base|fix | --hygiene) [-- CMD]",
		Short: "Run a test or a linter in place and record it; exit as it did",
		Example: `  drill-tui run --arm base -- go test ./cart -run TestEmpty
  drill-tui run --arm fix
  drill-tui run --hygiene -- 'go vet ./... && golangci-lint run'`,
		Args: argumentsThenCommand(0),
	}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) (err error) {
		if request.Gate, err = gateOfRun(ledger.Arm(arm), hygiene); err != nil {
			return err
		}
		request.Cmd = d.FromHere(commandLine(args))
		if detach {
			return a.detach(ctx, d, model.Work{Run: &request})
		}
		result, err := d.Run(ctx, request)
		if err != nil {
			return err
		}
		return a.endRun(ctx, d, string(request.Gate), result, exitOf(model.WorkResult{Run: &result}))
	}, a.echoing(&quiet))
	flags := cmd.Flags()
	flags.StringVar(&arm, "arm", "", "`base` for red, before the fix; fix for green")
	flags.BoolVar(&hygiene, "hygiene", false, "the command is a linter")
	flags.BoolVar(&request.NewOnly, "new-only", false, "run a failing linter on the base too, and fail only on new findings")
	flags.BoolVarP(&quiet, "quiet", "q", false, "do not show the output; it is in the log")
	flags.StringVar(&request.Label, "label", "", "put `NAME` in the log's name")
	flags.IntVar(&request.Repeat, "repeat", 1, "run and record it `N` times, to expose a flaky test")
	addRunFlags(cmd, &request.JUnit, &request.Timeout, &detach)
	return cmd
}

func gateOfRun(arm ledger.Arm, hygiene bool) (model.GateID, error) {
	switch {
	case hygiene && arm != "":
		return "", errors.New("a run is a test (--arm) or a linter (--hygiene); drop one of the two")
	case hygiene:
		return model.GateHygiene, nil
	case arm != "" && arm != ledger.ArmBase && arm != ledger.ArmFix:
		return "", fmt.Errorf("--arm is base (red) or fix (green), not %q", arm)
	}
	return model.GateOf(&ledger.Record{Kind: ledger.KindTest, Arm: arm}), nil
}

// endRun presents a run. The text goes to stderr, so that stdout is the command's own.
func (a *app) endRun(ctx context.Context, d *model.Drill, name string, result model.RunResult, code exitCode) error {
	if a.json {
		if err := writeJSON(a.stdout, result); err != nil {
			return err
		}
		return code
	}
	p := newPrinter(a.stderr)
	p.runResult(name, result)
	p.nextStep(ctx, d.WithTask(result.Task))
	return code
}

func (p *printer) runResult(name string, result model.RunResult) {
	facts := fmt.Sprintf("exit %d, %s", result.Exit, phrase.Duration(time.Duration(result.DurationMs)*time.Millisecond))
	facts = strings.TrimPrefix(facts, result.Summary+", ")
	if result.Tests == nil && name != string(model.GateHygiene) {
		facts += ", " + model.ExitCodeOnly
	}
	p.line(p.strong(name+":"), p.judged(result.Exit == 0, result.Summary), p.muted("("+facts+")"), p.muted(nearby(result.Log)))
}
