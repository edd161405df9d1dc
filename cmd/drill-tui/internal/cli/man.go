package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/drill-tui/drill-tui/internal/config"
)

// manCommand prints the manual page for `make dist`. Cobra's own generator writes a page per command, and would link a
// Markdown parser into the program.
func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use: "man", Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(a.stdout, manPage(cmd.Root()))
			return err
		},
	}
}

type roff struct{ strings.Builder }

var roffEscapes = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n\n", "\n.sp\n\\&", "\n", "\n\\&")

// put writes a request, then text that can be taken for none.
func (r *roff) put(request, text string) {
	r.WriteString(request + "\n\\&" + roffEscapes.Replace(text) + "\n")
}

func (r *roff) entry(term, meaning string) {
	r.put(".TP\n.B", term)
	r.put(".", meaning)
}

func manPage(root *cobra.Command) string {
	var page roff
	fmt.Fprintf(&page, ".TH DRILL-TUI 1 \"\" %q\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n", root.Version, root.Name(), root.Short)
	page.put(".SH SYNOPSIS", root.Name()+" [COMMAND] [OPTIONS]")
	page.put(".SH DESCRIPTION", cmp.Or(root.Long, root.Short+"."))
	page.WriteString(".SH OPTIONS\n")
	page.flags(root)
	page.WriteString(".SH COMMANDS\n")
	page.commands(root)
	page.put(".SH SETTINGS", "Flags beat variables, which beat "+config.RepoFile+" at the repository's top, which beats $XDG_CONFIG_HOME/drill-tui/config.toml.")
	for _, setting := range config.Settings() {
		help := setting.Help
		if setting.Default != "" {
			help += " Default: " + setting.Default
		}
		page.entry(setting.Key+", $"+setting.Variable(), help)
	}
	page.WriteString(".SH EXIT STATUS\n")
	page.entry("0", "Done, or yes.")
	page.entry("1", "A clean no: not ready, not proven, not found, or lint blockers.")
	page.entry("2", "An error. The run command instead exits as its command did.")
	return page.String()
}

func (r *roff) commands(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		r.put(".SS", parent.CommandPath()+" "+command.Use)
		r.put(".", command.Short+".")
		r.flags(command)
		if command.Example != "" {
			r.put(".PP\n.nf", command.Example)
			r.WriteString(".fi\n")
		}
		r.commands(command)
	}
}

func (r *roff) flags(command *cobra.Command) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		term := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			term = "-" + flag.Shorthand + ", " + term
		}
		if !flag.Hidden {
			r.entry(term, usage)
		}
	})
}
