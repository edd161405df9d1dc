package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// commandGroup is one heading of the help. A new command is a row here.
type commandGroup struct {
	title    string
	commands []*cobra.Command
}

func (a *app) commandGroups() []commandGroup {
	return []commandGroup{
		{"Find the bug", []*cobra.Command{
			a.startCommand(),
			a.errorCommand(),
			a.suspectsCommand(),
			a.bisectCommand(),
			a.locateCommand(),
			a.blastCommand(),
			a.diffCommand(),
			a.searchCommand(),
		}},
		{"Prove the fix", []*cobra.Command{
			a.proveCommand(),
			a.suiteCommand(),
			a.watchCommand(),
			a.suggestCommand(),
			a.runCommand(),
			a.testsCommand(),
			a.recordCommand(),
			a.waiveCommand(),
			a.jobsCommand(),
		}},
		{"Hand it over", []*cobra.Command{
			a.reviewCommand(),
			a.gateCommand(),
			a.prCommand(),
			a.reportCommand(),
			a.craftCommand(),
		}},
		{"Inspect a drill", []*cobra.Command{
			a.statusCommand(),
			a.briefCommand(),
			a.todoCommand(),
			a.logCommand(),
			a.tasksCommand(),
			a.verifyCommand(),
			a.restoreCommand(),
		}},
		{"Set up", []*cobra.Command{
			a.setupCommand(),
			a.mcpCommand(),
			a.hookCommand(),
			a.indexCommand(),
			a.cacheCommand(),
			a.doctorCommand(),
			a.manCommand(),
			a.demoCommand(),
			a.superviseCommand(),
		}},
	}
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := a.cockpitCommand()
	root.Version = version()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(withUsageHint)
	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "directory", "C", "", "work as if started in `DIR`")
	flags.StringVar(&a.task, "task", "", "use the task `ID` instead of the active one")
	flags.BoolVar(&a.json, "json", false, "print one JSON object; progress goes to stderr")
	for _, group := range a.commandGroups() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		root.SetHelpCommandGroupID(group.title)
		root.SetCompletionCommandGroupID(group.title)
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
			hintAtUsage(command)
		}
	}
	return root
}

func withUsageHint(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// hintAtUsage makes a command's complaints about its arguments end with the next step. Without Args it takes none.
func hintAtUsage(command *cobra.Command) {
	check := command.Args
	if check == nil {
		check = cobra.NoArgs
	}
	command.Args = func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return withUsageHint(cmd, err)
		}
		return nil
	}
	for _, child := range command.Commands() {
		hintAtUsage(child)
	}
}

// release is set by `make dist`.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
