package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) testsCommand() *cobra.Command {
	var request model.TestsRequest
	cmd := &cobra.Command{
		Use:   "tests [LOG]",
		Short: "List each test of the latest run, or of the run with that log",
		Args:  cobra.MaximumNArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			request.Log = cmp.Or(args...)
			list, err := d.Tests(ctx, request)
			if err != nil {
				return err
			}
			return present(a, list, func(p *printer) { p.testList(list) })
		}),
	}
	cmd.Flags().BoolVar(&request.OnlyFailed, "failed", false, "list only the tests that failed")
	return cmd
}

func (p *printer) testList(list model.TestList) {
	for _, test := range list.Tests {
		p.test(test)
	}
	p.line(p.strong(termtext.Line(list.Cmd)+":"), list.Summary, p.muted(nearby(list.Log)))
	if list.Note != "" {
		p.line(p.warn(list.Note))
	}
}

func (p *printer) test(test model.Test) {
	status := fmt.Sprintf("%-7s", test.Status)
	switch test.Status {
	case testcase.Passed:
		status = p.good(status)
	case testcase.Failed:
		status = p.bad(status)
	case testcase.Skipped, testcase.PassedOnRetry:
		status = p.warn(status)
	}
	var facts []string
	if test.Project != "" {
		facts = append(facts, "in "+test.Project)
	}
	if test.Line > 0 {
		facts = append(facts, fmt.Sprintf("%s:%d", test.File, test.Line))
	}
	if test.DurationMs > 0 {
		facts = append(facts, phrase.Duration(time.Duration(test.DurationMs)*time.Millisecond))
	}
	p.line(status, termtext.Line(test.Name), p.muted(termtext.Line(strings.Join(facts, ", "))))
	for line := range strings.Lines(test.Message) {
		p.line("        " + line)
	}
}
