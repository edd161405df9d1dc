package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

func (a *app) recordCommand() *cobra.Command {
	var request model.RecordRequest
	var body string
	var quiet bool
	cmd := &cobra.Command{
		Use:   "record locate|blast|edge|pr|note [-- CMD]",
		Short: "State a finding; an edge case may bring a command that checks it",
		Example: `  drill-tui record locate --file cart/total.go:42
  drill-tui record edge --text "a cart of free items" -- go test ./cart -run TestFree`,
		Args:      argumentsThenCommand(1),
		ValidArgs: []string{"locate", "blast", "edge", "pr", "note"},
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			request.Kind = ledger.Kind(args[0])
			if request.Kind == ledger.KindPR && body != "" && len(args) == 1 {
				pr, err := d.RecordPRFile(ctx, body)
				if err != nil {
					return err
				}
				return a.showPR(pr, false)
			} else if body != "" {
				return errors.New("--body goes with `record pr`, which takes no command")
			}
			if err := model.CheckStatable(request.Kind); err != nil {
				return err
			}
			if len(args) > 1 {
				return a.checkEdge(ctx, d, request, commandLine(args[1:]))
			}
			record, err := d.Record(ctx, request)
			if err != nil {
				return err
			}
			return present(a, record, func(p *printer) { p.records([]ledger.Record{record}) })
		}, a.echoing(&quiet)),
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Text, "text", "", "the finding, as `TEXT`")
	flags.StringArrayVar(&request.Files, "file", nil, "a `PATH` or PATH:LINE that it is about; may be repeated")
	flags.StringArrayVar(&request.Symbols, "symbol", nil, "a `NAME` that it is about; may be repeated")
	flags.StringVar(&request.Note, "note", "", "a remark beside the finding, as `TEXT`")
	flags.StringVar(&request.Cmd, "found-with", "", "the `CMD` that led to the finding; it is not run")
	flags.StringVar((*string)(&request.Stage), "stage", "", "file it under `STAGE` (default: the kind's own)")
	flags.StringVar(&body, "body", "", "for pr: the `FILE` with a body written elsewhere, its title on the first line")
	flags.BoolVarP(&quiet, "quiet", "q", false, "do not show the output of an edge case's command")
	// Someone who tries `record test --exit 0` should learn why that is refused, not that a flag is unknown.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if earned, ok := errors.AsType[*model.EarnedKindError](model.CheckStatable(ledger.Kind(cmd.Flags().Arg(0)))); ok && earned.Kind != ledger.KindPR {
			return earned
		}
		return withUsageHint(cmd, err)
	})
	return cmd
}

func (a *app) checkEdge(ctx context.Context, d *model.Drill, request model.RecordRequest, line string) error {
	if request.Kind != ledger.KindEdge {
		return errors.New("only an edge case takes a command; drop what follows --")
	}
	if request.Note != "" || request.Cmd != "" || request.Stage != "" {
		return errors.New("--note, --found-with and --stage are for a finding that runs no command; drop them, or what follows --")
	}
	result, err := d.CheckEdge(ctx, model.EdgeRequest{Text: request.Text, Cmd: d.FromHere(line)})
	if err != nil {
		return err
	}
	code := exitCode(0)
	if result.Outcome != runner.Passed {
		code = exitNo
	}
	return a.endRun(ctx, d, string(model.GateEdge), result, code)
}
