package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check git, tmux, the configuration, the lookups and the reviewer",
		RunE: func(cmd *cobra.Command, _ []string) error {
			checks, err := model.Diagnose(cmd.Context(), a.options(), ui.CheckSettings)
			if err != nil {
				return err
			}
			ok := !slices.ContainsFunc(checks, func(check model.Check) bool { return check.State == model.CheckFailed })
			return cmp.Or(present(a, struct {
				OK     bool          `json:"ok"`
				Checks []model.Check `json:"checks"`
			}{ok, checks}, func(p *printer) { p.checks(checks) }), answer(ok))
		},
	}
}

func (p *printer) checks(checks []model.Check) {
	var rows [][]string
	for _, check := range checks {
		state := p.judged(check.State == model.CheckOK, string(check.State))
		if check.State == model.CheckWarned {
			state = p.warn(string(check.State))
		}
		rows = append(rows, []string{state, p.strong(check.Name), termtext.Line(check.Detail)})
		if check.Fix != "" {
			rows = append(rows, []string{"", "", p.accent(termtext.Line(check.Fix))})
		}
	}
	p.table(rows)
}
