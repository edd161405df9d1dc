package cli

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/setup"
	"github.com/drill-tui/drill-tui/model"
)

// setupResult is what setup did, and the entry that any other host needs.
type setupResult struct {
	Changes []setup.FileEdit        `json:"changes"`
	DryRun  bool                    `json:"dryRun"`
	Servers map[string]setup.Server `json:"mcpServers"`
}

func (a *app) setupCommand() *cobra.Command {
	options := setup.Options{Role: model.BundledRole()}
	var onlyPrint bool
	cmd := &cobra.Command{
		Use:   "setup [dsh|claude]",
		Short: "Install the skill, the auditor role, and the MCP and hook entries for a coding agent",
		Long: `Install the drill skill, the auditor role, and the MCP and hook entries for DSH or Claude Code: the one named,
or each that has a configuration folder. Existing files are merged into and backed up. It is safe to repeat.`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: []string{string(setup.DSH), string(setup.Claude)},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			hosts := setup.Found()
			switch {
			case onlyPrint:
				hosts = nil
			case len(args) > 0:
				hosts = []setup.Host{setup.Host(args[0])}
			case options.Dir != "":
				return errors.New("--dir is one host's folder; name the host too, as in `drill-tui setup dsh --dir DIR`")
			}
			if options.Program, err = ownPath(); err != nil {
				return err
			}
			options.Dir = a.path(options.Dir)
			result := setupResult{Changes: []setup.FileEdit{}, DryRun: options.DryRun, Servers: setup.Servers(options.Program)}
			for _, options.Host = range hosts {
				changes, err := setup.Run(options)
				if err != nil {
					return err
				}
				result.Changes = append(result.Changes, changes...)
			}
			return present(a, result, func(p *printer) { p.setup(result, options.Uninstall, onlyPrint) })
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "say what would change, and change nothing")
	flags.BoolVar(&options.Uninstall, "uninstall", false, "take out what setup put in")
	flags.BoolVar(&onlyPrint, "print", false, "only print the MCP entry, for any other host such as Kilo or Hermes")
	flags.StringVar(&options.Dir, "dir", "", "the host's configuration folder `DIR`, if it is not the usual one")
	return cmd
}

// ownPath prefers the name on PATH, which outlives an upgrade where the file that it links to may not.
func ownPath() (string, error) {
	running, err := os.Executable()
	if err != nil {
		return "", err
	}
	named, _ := exec.LookPath("drill-tui")
	a, errA := os.Stat(running)
	b, errB := os.Stat(named)
	if errA == nil && errB == nil && os.SameFile(a, b) {
		return filepath.Abs(named)
	}
	return running, nil
}

func (p *printer) setup(result setupResult, uninstall, onlyPrint bool) {
	var rows [][]string
	changed := false
	for _, change := range result.Changes {
		backup := ""
		if change.Backup != "" {
			backup = p.muted("backup: " + filepath.Base(change.Backup))
		}
		changed = changed || change.Action != setup.Unchanged
		rows = append(rows, []string{string(change.Host), string(change.Part), p.strong(string(change.Action)), change.Path, backup})
	}
	p.table(rows)
	switch {
	case changed && result.DryRun:
		p.line("This was a dry run: nothing was changed.")
	case changed:
		p.line("Restart the agent's host for this to take effect.")
	case rows != nil:
		p.line("Nothing needed changing.")
	case uninstall:
		p.line("Neither DSH nor Claude Code has a configuration folder here.")
	default:
		if !onlyPrint {
			p.line("Neither DSH nor Claude Code has a configuration folder here; name one to create it. For any other host, add:")
		}
		entry, _ := json.MarshalIndent(map[string]map[string]setup.Server{"mcpServers": result.Servers}, "", "  ")
		p.line(string(entry))
	}
}
