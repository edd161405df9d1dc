package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/clipboard"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model"
)

// creation is the flags of `pr --create`.
type creation struct{ draft, push, yes bool }

// createdPR is the result of `pr --create`.
type createdPR struct {
	model.PR
	model.Handover `json:"handover"`
	URL            string `json:"url,omitempty"`
	Copied         bool   `json:"copied"`
}

func (a *app) createPR(ctx context.Context, d *model.Drill, pr model.PR, how creation) error {
	remarks := newPrinter(a.stderr)
	remarks.prOutcome(pr)
	handover, err := d.PlanHandover(ctx, pr, how.draft)
	if errors.Is(err, model.ErrNotReady) {
		return a.decline(err)
	} else if err != nil {
		return err
	}
	for _, line := range handover.Route() {
		remarks.line(line)
	}
	result := createdPR{PR: pr, Handover: handover}
	var commands []string
	if how.push && len(handover.Push) > 0 {
		commands = append(commands, shell.Join(handover.Push...))
	}
	if len(handover.Command) > 0 {
		commands = append(commands, shell.Join(handover.Command...))
	}
	if len(commands) > 0 {
		// With the push missing there is nothing to agree to: CreatePR refuses.
		viable := how.push || len(handover.Push) == 0
		if viable && !how.yes && !a.confirm(ctx, commands) {
			return a.unconfirmed(handover)
		}
		if result.URL, err = d.CreatePR(ctx, handover, how.push); err != nil {
			return err
		}
	}
	if len(handover.Command) > 0 {
		return present(a, result, func(p *printer) { p.line(result.URL) })
	}
	result.Copied = a.copy(ctx, handover.Body)
	return present(a, result, func(p *printer) { p.byHand(result, how.push) })
}

// decline gives a reason as an error would, for what is a clean no.
func (a *app) decline(reason error) error {
	_ = a.fail(reason)
	return exitNo
}

// unconfirmedPR is the result of `pr --create` without a yes. It lets a script read where the pull request would go.
type unconfirmedPR struct {
	Error struct {
		Message string `json:"message"`
	} `json:"error"`
	Handover model.Handover `json:"handover"`
}

func (a *app) unconfirmed(handover model.Handover) error {
	result := unconfirmedPR{Handover: handover}
	result.Error.Message = "no pull request was opened; answer y, or pass --yes"
	fmt.Fprintln(a.stderr, "drill-tui:", result.Error.Message)
	if err := present(a, result, func(*printer) {}); err != nil {
		return err
	}
	return exitNo
}

// byHand says how to open the pull request without gh.
func (p *printer) byHand(pr createdPR, pushed bool) {
	p.line(pr.WhyByHand)
	if pr.Copied {
		p.line("The body was copied to the clipboard.")
	} else {
		p.line("There is no clipboard. The body is in", nearby(pr.BodyPath)+", below its title.")
	}
	if len(pr.Push) > 0 && !pushed {
		p.line("Push the branch:", shell.Join(pr.Push...))
	}
	if pr.CompareURL != "" {
		p.line("Open the pull request:", pr.CompareURL)
	}
}

func (a *app) confirm(ctx context.Context, commands []string) bool {
	p := newPrinter(a.stderr)
	for _, command := range commands {
		p.line("  " + p.strong(command))
	}
	fmt.Fprint(a.stderr, "Run this? [y/N] ")
	replies := make(chan string, 1)
	go func() {
		reply, _ := bufio.NewReader(a.stdin).ReadString('\n')
		replies <- strings.ToLower(strings.TrimSpace(reply))
	}()
	select {
	case <-ctx.Done():
		return false
	case reply := <-replies:
		return reply == "y" || reply == "yes"
	}
}

func (a *app) copy(ctx context.Context, text string) bool {
	if clipboard.Copy(ctx, text) {
		return true
	}
	if !isTerminal(a.stderr) {
		return false
	}
	_, err := fmt.Fprint(a.stderr, ansi.SetSystemClipboard(text))
	return err == nil
}
