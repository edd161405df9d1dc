package cli

import (
	"time"

	"github.com/spf13/cobra"
)

// addRunFlags adds the flags of every command that runs tests.
func addRunFlags(cmd *cobra.Command, junit *string, timeout *time.Duration, detach *bool) {
	flags := cmd.Flags()
	flags.StringVar(junit, "junit", "", "read the results from the JUnit XML that the command writes to `PATH`: a file, a folder or a glob")
	flags.BoolVar(detach, "detach", false, "run it in the background and print its job's id")
	addTimeoutFlag(cmd, timeout)
}

func addTimeoutFlag(cmd *cobra.Command, timeout *time.Duration) {
	cmd.Flags().Var(timeoutFlag{timeout}, "timeout", "stop it after this long, such as 90s; 0 is never (default: run_timeout_ms)")
}

// timeoutFlag sets a request's time limit. There, zero means the configured limit, so `--timeout 0` becomes negative.
type timeoutFlag struct{ limit *time.Duration }

func (f timeoutFlag) Set(text string) (err error) {
	*f.limit, err = time.ParseDuration(text)
	if *f.limit == 0 {
		*f.limit = -1
	}
	return err
}

func (timeoutFlag) String() string { return "" }

func (timeoutFlag) Type() string { return "duration" }
