package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) reviewCommand() *cobra.Command {
	var program model.ReviewRequest
	var person model.VerdictRequest
	var verdict string
	var quiet, detach bool
	cmd := &cobra.Command{
		Use:   "review [--role ID | --verdict PASS|FAIL]",
		Short: "Have the configured program review the commit, or record a person's verdict",
		Example: `  drill-tui review
  drill-tui review --verdict FAIL --by "$PARTNER" --blocker 'cart/total.go:42: a nil cart still panics'`,
	}
	given := func(flags ...string) bool { return slices.ContainsFunc(flags, cmd.Flags().Changed) }
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, _ []string) (err error) {
		var review model.Review
		person.Verdict = ledger.Verdict(strings.ToUpper(verdict))
		switch {
		case given("verdict") && given("role", "model", "note", "timeout", "detach"):
			return errors.New("--verdict records a person's review, and the other flags are for a program's; drop one or the other")
		case given("verdict"):
			review, err = d.RecordVerdict(ctx, person)
		case given("blocker", "resolve", "unverified", "summary", "by"):
			return errors.New("a person's review needs its verdict; add --verdict PASS or --verdict FAIL")
		case detach:
			return a.detach(ctx, d, model.Work{Review: &program})
		default:
			review, err = d.RunReviewer(ctx, program)
		}
		if err == nil {
			err = present(a, review, func(p *printer) {
				p.review(review)
				p.commentAdvice(append(person.Blockers, person.Summary))
				p.nextStep(ctx, d.WithTask(review.Task))
			})
		}
		if err != nil {
			return err
		}
		return exitOf(model.WorkResult{Review: &review})
	}, a.echoing(&quiet))
	flags := cmd.Flags()
	flags.StringVar(&verdict, "verdict", "", "record a person's verdict, `PASS` or FAIL")
	flags.StringArrayVar(&person.Blockers, "blocker", nil, "what must change, as `FILE:LINE: TEXT`; may be repeated")
	flags.IntSliceVar(&person.Resolve, "resolve", nil, "the open blocker with the number `N` is resolved; may be repeated")
	flags.StringArrayVar(&person.Unverified, "unverified", nil, "`TEXT` on what was not checked; may be repeated")
	flags.StringVar(&person.Summary, "summary", "", "the review in a few sentences of `TEXT`")
	flags.StringVar(&person.By, "by", "", "the reviewer's `NAME` (default: git's user)")
	flags.StringVar(&program.Role, "role", "", "the `ID` of the program's role (default: default_role)")
	flags.StringVar(&program.Model, "model", "", "the `NAME` that the program finds in $DRILL_MODEL")
	flags.StringVar(&program.Note, "note", "", "`TEXT` that the program should know, added to its prompt")
	addTimeoutFlag(cmd, &program.Timeout)
	flags.BoolVarP(&quiet, "quiet", "q", false, "do not show the program's output; it is in the artifact")
	flags.BoolVar(&detach, "detach", false, "run the program in the background and print its job's id")
	return cmd
}

func (p *printer) review(review model.Review) {
	by := "by " + review.By
	if review.SelfReviewed {
		by = "self-reviewed " + by
	}
	p.line(p.strong("review:"), p.judged(review.Approved, string(review.Verdict)), strings.TrimSuffix(by, " by "), "at", git.Short(review.Head), p.muted(nearby(review.Artifact)))
	if review.Summary != "" {
		p.line(review.Summary)
	}
	for _, number := range review.Resolved {
		p.line(p.good(fmt.Sprintf("Resolved blocker %d.", number)))
	}
	for _, open := range review.OpenBlockers {
		origin := phrase.Join(", raised by ", fmt.Sprintf("number %d", open.Number), open.Raised.By)
		p.line(p.bad("Blocker:"), open.Text, p.muted("("+origin+")"))
	}
	for _, item := range review.Unverified {
		p.line(p.warn("Unverified:"), item)
	}
}

// commentAdvice shows only what would sting; `craft lint-comment` has the rest.
func (p *printer) commentAdvice(comments []string) {
	for _, comment := range comments {
		for _, advice := range model.WordingAdvice(comment) {
			p.line(p.muted("On your wording: " + advice))
		}
	}
}
