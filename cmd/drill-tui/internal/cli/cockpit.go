package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui"
)

func (a *app) cockpitCommand() *cobra.Command {
	var options ui.Options
	var readOnly bool
	cmd := &cobra.Command{
		Use:   "drill-tui",
		Short: "Fix one bug with proof",
		Long: `Fix one bug with proof: the test fails on base, passes with the fix, and the ledger shows it.

Alone, drill-tui opens the cockpit; without a terminal it prints the status.`,
		Example: `  drill-tui demo                   try it on a small project with a real bug
  drill-tui prove                  red and green for the change you have now
  go test ./... 2>&1 | drill-tui   open the cockpit on those frames`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.json || !isTerminal(a.stdout) {
				return a.with(func(ctx context.Context, d *model.Drill, _ []string) error { return a.showStatus(ctx, d) })(cmd, args)
			}
			options.Options = model.Options{Dir: a.dir, Task: a.task, ReadOnly: readOnly}
			if info, err := a.stdin.Stat(); err == nil && info.Mode()&os.ModeCharDevice == 0 {
				options.Signal = a.stdin
			}
			return a.openCockpit(cmd.Context(), options)
		},
	}
	cmd.Flags().BoolVar(&readOnly, "read-only", false, "watch without being able to change anything")
	lookFlags(cmd, &options)
	return cmd
}

func lookFlags(cmd *cobra.Command, options *ui.Options) {
	cmd.Flags().StringVar(&options.Theme, "theme", "", "use the theme `NAME`")
	cmd.Flags().BoolVar(&options.ASCII, "ascii", false, "draw with ASCII only")
	cmd.Flags().BoolVar(&options.Mouse, "mouse", false, "take clicks and the wheel")
}

func (a *app) openCockpit(ctx context.Context, options ui.Options) error {
	// In the cockpit ctrl+c is a key, so a SIGINT, which Main catches, was meant for an editor or a git hook.
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	go onHangUp(a.stdout, stop)
	running, err := ui.Run(ctx, options)
	p := newPrinter(a.stderr)
	for _, job := range running {
		p.linef("Still running: %s", termtext.Line(job.Cmd))
		p.line(p.muted("It is recorded when it ends. To stop it: drill-tui jobs kill " + job.ID))
	}
	return err
}

// onHangUp waits for the terminal to go away. SIGHUP says so too, but only if the shell passes it on.
func onHangUp(terminal *os.File, then func()) {
	watched := []unix.PollFd{{Fd: int32(terminal.Fd())}}
	_, err := unix.Poll(watched, -1)
	for errors.Is(err, unix.EINTR) {
		_, err = unix.Poll(watched, -1)
	}
	if watched[0].Revents&unix.POLLHUP != 0 {
		then()
	}
}
