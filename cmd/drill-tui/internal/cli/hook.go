package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

const (
	// maxHookEvent leaves room for a tool's whole response.
	maxHookEvent = 64 << 20
	// hookPatience ends a hook before its host would call it failed.
	hookPatience = 15 * time.Second
)

func (a *app) hookCommand() *cobra.Command {
	// Exit 2 would block the agent, so nothing here is an error: not even a wrong flag.
	complain := func(err error) {
		if err != nil {
			fmt.Fprintln(a.stderr, "drill-tui hook:", termtext.Line(err.Error()))
		}
	}
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer a coding agent's hook event on stdin; always exits 0",
		Args:  cobra.ArbitraryArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			ctx, cancel := context.WithTimeout(cmd.Context(), hookPatience)
			defer cancel()
			done := make(chan error, 1)
			go func() {
				defer func() { // a panic exits 2 as well
					if cause := recover(); cause != nil {
						done <- fmt.Errorf("internal error: %v", cause)
					}
				}()
				done <- a.answerHook(ctx)
			}()
			select {
			case err := <-done:
				complain(err)
			case <-ctx.Done():
				complain(ctx.Err())
			}
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		complain(err)
		return nil
	})
	return cmd
}

type hookOutput struct {
	SystemMessage string      `json:"systemMessage,omitempty"`
	Specific      hookContext `json:"hookSpecificOutput,omitzero"`
}

type hookContext struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

func (a *app) answerHook(ctx context.Context) error {
	input, err := a.readInput(ctx, "", maxHookEvent)
	if err != nil {
		return err
	}
	var event model.HookEvent
	if err := json.Unmarshal(input, &event); err != nil {
		return fmt.Errorf("stdin is not a hook event: %w", err)
	}
	d, err := model.Open(ctx, model.Options{Dir: cmp.Or(a.dir, event.Dir), Task: a.task})
	if err != nil {
		return err
	}
	defer d.Close()
	answer, err := d.Hook(ctx, event)
	if answer == (model.HookAnswer{}) {
		return err
	}
	output := hookOutput{SystemMessage: answer.ForUser}
	if answer.ForAgent != "" {
		output.Specific = hookContext{event.Name, answer.ForAgent}
	}
	return cmp.Or(writeJSON(a.stdout, output), err)
}
