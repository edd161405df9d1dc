package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model"
)

const longestCraftInput = 64 << 20

// crafting is the flags that the craft commands share.
type crafting struct {
	*app
	text, file, role string
	fromStdin        bool
}

func (a *app) craftCommand() *cobra.Command {
	c := &crafting{app: a}
	cmd := &cobra.Command{
		Use: "craft", Short: "Get advice on a description, a review comment or a diff",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withUsageHint(cmd, errors.New("say what to do: lint-desc, lint-comment, lint-diff, plan or checklist"))
		},
	}
	file := cobra.MaximumNArgs(1)
	cmd.AddCommand(
		&cobra.Command{Use: "lint-desc [FILE]", Short: "Lint a description whose first line is its title", Args: file, RunE: c.lintDescription},
		&cobra.Command{Use: "lint-comment [FILE]", Short: "Lint a review comment and suggest a gentler wording", Args: file, RunE: c.lintComment},
		&cobra.Command{Use: "lint-diff [FILE]", Short: "Judge the size and make-up of a diff, by default the branch's", Args: file, RunE: c.lintDiff},
		&cobra.Command{Use: "plan [FILE]", Short: "Propose an order for reviewing a diff, by default the branch's", Args: file, RunE: c.plan},
		&cobra.Command{Use: "checklist", Short: "List the habits of a good review", RunE: c.checklist},
	)
	flags := cmd.PersistentFlags()
	flags.StringVar(&c.text, "text", "", "take this `TEXT` instead of stdin")
	flags.StringVar(&c.file, "file", "", "read `FILE` instead of stdin")
	flags.BoolVar(&c.fromStdin, "stdin", false, "read stdin even if it is a terminal")
	flags.StringVar(&c.role, "role", "", "`author`, reviewer or both, for lint-comment and checklist")
	return cmd
}

// named reports whether the user said where the input is.
func (c *crafting) named(args []string) bool {
	return c.fromStdin || c.file != "" || c.text != "" || len(args) > 0
}

func (c *crafting) input(ctx context.Context, args []string) (string, error) {
	name := cmp.Or(c.file, strings.Join(args, ""))
	if c.fromStdin {
		name = "-"
	} else if name == "" && c.text != "" {
		return c.text, nil
	}
	data, err := c.readInput(ctx, name, longestCraftInput)
	if len(data) > longestCraftInput {
		err = errors.New("the input is longer than 64 MiB; for a diff, pipe in `git diff --stat` instead")
	}
	return termtext.Plain(textfile.Decode(data)), err // as from git diff --color
}

func (c *crafting) lintDescription(cmd *cobra.Command, args []string) error {
	text, err := c.input(cmd.Context(), args)
	if err != nil {
		return err
	}
	lint := model.LintDescription(text)
	return cmp.Or(present(c.app, lint, func(p *printer) { p.descriptionLint(lint) }), answer(lint.OK))
}

func (c *crafting) lintComment(cmd *cobra.Command, args []string) error {
	party, err := model.ParseParty(cmp.Or(c.role, string(model.AsReviewer)))
	if err != nil {
		return err
	}
	text, err := c.input(cmd.Context(), args)
	if err != nil {
		return err
	}
	lint := model.LintComment(text, party)
	return cmp.Or(present(c.app, lint, func(p *printer) {
		p.line(p.strong("lint:"), p.judged(lint.OK, lint.Verdict))
		p.lintIssues(lint.Issues)
		if lint.Suggested != nil {
			p.line(p.accent("Perhaps:"), *lint.Suggested)
		}
	}), answer(lint.Blockers == 0))
}

// change judges the diff that was given or, with none, the branch's.
func (c *crafting) change(cmd *cobra.Command, args []string) (lint model.DiffLint, err error) {
	if c.named(args) || !isTerminal(c.stdin) {
		text, err := c.input(cmd.Context(), args)
		if err != nil {
			return lint, err
		}
		if text != "" || c.named(args) {
			return model.LintDiff(text)
		}
	}
	err = c.with(func(ctx context.Context, d *model.Drill, _ []string) (err error) {
		lint, err = d.LintChange(ctx)
		return err
	})(cmd, args)
	return lint, err
}

func (c *crafting) lintDiff(cmd *cobra.Command, args []string) error {
	lint, err := c.change(cmd, args)
	if err != nil {
		return err
	}
	return cmp.Or(present(c.app, lint, func(p *printer) { p.diffLint(lint) }), answer(len(lint.Issues.At(model.LintBlocker)) == 0))
}

func (c *crafting) plan(cmd *cobra.Command, args []string) error {
	lint, err := c.change(cmd, args)
	if err != nil {
		return err
	}
	plan := lint.Plan()
	return present(c.app, plan, func(p *printer) {
		p.diffLint(lint)
		for i, pass := range plan.Passes {
			p.linef("%d. %s", i+1, pass)
		}
		for _, note := range plan.Notes {
			p.line(p.muted(note))
		}
	})
}

func (c *crafting) checklist(*cobra.Command, []string) error {
	party, err := model.ParseParty(cmp.Or(c.role, string(model.AsBoth)))
	if err != nil {
		return err
	}
	list := model.ChecklistFor(party)
	return present(c.app, list, func(p *printer) {
		for _, item := range list.Items {
			p.line("[ ]", item)
		}
	})
}

func (p *printer) descriptionLint(lint model.DescriptionLint) {
	p.line(p.strong("lint:"), p.judged(lint.OK, fmt.Sprintf("%d/100, %s", lint.Score, lint.Verdict)))
	p.lintIssues(lint.Issues)
}

func (p *printer) diffLint(lint model.DiffLint) {
	p.line(p.strong("diff:"), p.judged(lint.Verdict == "ok", lint.Verdict), fmt.Sprintf("(%s, +%d -%d)", phrase.Count(lint.Files, "file"), lint.Added, lint.Removed), lint.Note)
	p.lintIssues(lint.Issues)
}

func (p *printer) lintIssues(issues []model.LintIssue) {
	var rows [][]string
	for _, issue := range issues {
		paint := p.muted
		switch issue.Level {
		case model.LintBlocker:
			paint = p.bad
		case model.LintWarn:
			paint = p.warn
		}
		rows = append(rows, []string{"  " + paint(string(issue.Level)), issue.Rule, issue.Message})
	}
	p.table(rows)
}
