package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
)

func (a *app) gateCommand() *cobra.Command {
	var ledgerOnly bool
	cmd := &cobra.Command{
		Use:   "gate",
		Short: "Give the verdict; exit 0 only when the drill is ready",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			judge := d.Gate
			if ledgerOnly {
				judge = d.RecordedGate
			}
			verdict, err := judge(ctx)
			if err != nil {
				return err
			}
			if err := present(a, verdict, func(p *printer) { p.verdict(verdict) }); err != nil {
				return err
			}
			return answer(verdict.Ready)
		}),
	}
	cmd.Flags().BoolVar(&ledgerOnly, "ledger-only", false, "apply only the plugin's rules, without auditing logs and code")
	return cmd
}

func (a *app) waiveCommand() *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:     "waive GATE CODE --reason TEXT",
		Short:   "Accept one doubt, on the record; the PR will show it",
		Example: `  drill-tui waive red timed-out --reason "the bug is a deadlock"`,
		Args:    cobra.ExactArgs(2),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			gate, err := d.Waive(ctx, model.GateID(args[0]), model.DoubtCode(args[1]), reason)
			if err != nil {
				return err
			}
			return present(a, gate, func(p *printer) { p.ladder(gate) })
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why the evidence is good all the same, as `TEXT`")
	return cmd
}

func (p *printer) verdict(verdict model.Verdict) {
	word, progress := model.Headline(verdict)
	p.line(p.strong(verdict.Task), "", p.strong(p.judged(verdict.Ready, word)), p.muted("("+progress+")"))
	for _, gate := range verdict.Gates {
		p.ladder(gate)
		if gate.ID == model.GateGreen && verdict.Suite != nil {
			p.line("    └ suite          ", p.judged(verdict.Suite.OK, verdict.Suite.Line))
		}
	}
	for _, warning := range verdict.Warnings {
		p.line(p.warn("Warning:"), warning)
	}
	p.line(p.accent("Next:"), verdict.Next)
}

func (p *printer) ladder(gates ...model.Gate) {
	for _, gate := range gates {
		name := string(gate.ID)
		if gate.Required {
			name += "*"
		}
		detail := gate.Detail
		if gate.State == model.StateDoubted {
			detail = ""
		}
		p.line(" ", p.mark(gate.State), name+strings.Repeat(" ", 9-len(name)), p.stateName(gate.State), detail)
		for _, doubt := range gate.Doubts {
			p.line("     ", p.warn(string(doubt.Code)+":"), termtext.Line(doubt.Message))
			if doubt.Waiver != "" {
				p.line("     ", p.muted("waived: "+termtext.Line(doubt.Waiver)))
			} else {
				p.line("     ", p.muted(doubt.Fix))
			}
		}
	}
}

func (p *printer) paintState(state model.GateState, text string) string {
	switch state {
	case model.StateHeld:
		return p.good(text)
	case model.StateOpen:
		return p.muted(text)
	}
	return p.warn(text)
}

func (p *printer) stateName(state model.GateState) string {
	return p.paintState(state, string(state)+strings.Repeat(" ", 8-len(state)))
}

func (p *printer) mark(state model.GateState) string {
	marks := map[model.GateState]string{
		model.StateHeld: themes.Held, model.StateWaived: themes.Waived, model.StateDoubted: themes.Doubted, model.StateOpen: themes.Open,
	}
	return p.paintState(state, marks[state])
}

// nextStep ends a command's output with where the drill now stands. It says nothing when that cannot be told.
func (p *printer) nextStep(ctx context.Context, d *model.Drill) {
	verdict, err := d.Gate(ctx)
	if err != nil {
		return
	}
	if verdict.Ready {
		word, progress := model.Headline(verdict)
		p.line(p.strong(p.good(word)), p.muted("("+progress+")"))
		if verdict.Suite != nil {
			p.line(model.SuiteSummary(verdict))
		}
	}
	p.line(p.accent("Next:"), verdict.Next)
}
