package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/mcp"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) mcpCommand() *cobra.Command {
	var options mcp.Options
	var pass string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the drill's tools to a coding agent, over MCP on stdin and stdout",
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if options.Wait < 0 {
				return errors.New("--wait takes a length of time, such as 45s")
			}
			options.Version = version()
			options.Drill.Dir = a.dir
			options.Drill.Task = a.task
			if pass != "" {
				options.Drill.ReadOnly = true
				if options.Pass, err = model.OpenToolPass(pass); err != nil {
					return err
				}
			}
			if isTerminal(a.stdin) {
				fmt.Fprintln(a.stderr, "This waits for an MCP client; `drill-tui setup` tells an agent's host to start it. Press ctrl+c to leave.")
			}
			return mcp.Serve(cmd.Context(), a.stdin, a.stdout, options)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.Drill.ReadOnly, "read-only", false, "serve only look-ups and file reads, and record nothing")
	flags.DurationVar(&options.Wait, "wait", mcp.DefaultWait, "how long a call waits before its run goes on as a job")
	flags.StringVar(&pass, "pass", "", "serve a reviewer on the terms in `FILE`")
	flags.Lookup("pass").Hidden = true
	return cmd
}
