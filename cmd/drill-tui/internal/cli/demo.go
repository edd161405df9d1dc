package cli

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/demo"
	"github.com/drill-tui/drill-tui/internal/tempdir"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui"
)

func (a *app) demoCommand() *cobra.Command {
	var options ui.Options
	var auto bool
	cmd := &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Drill a real bug in a small Go project; Enter leads the way",
		Long: `Drill a real bug in a small Go project; Enter leads the way.

It goes from a panic to the suspects and the commit that broke it, through a wrong fix and the right one, to the PR.
Only the edits are scripted: every run is real. The review's verdict has no default, so choose it with Space.

The project goes into a temporary folder that is removed afterwards, or into DIR, which stays.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			remarks := newPrinter(a.stderr)
			dir, cleanUp, err := a.demoFolder(args)
			if err != nil {
				return err
			}
			defer cleanUp()
			remarks.line(remarks.muted("Building a small shop in " + dir + ", and crashing it."))
			project, err := demo.Create(ctx, dir)
			if err != nil {
				return err
			}
			if auto || a.json || !isTerminal(a.stdout) || !isTerminal(a.stdin) {
				return a.playDemo(ctx, project)
			}
			options.Dir = dir
			options.Signal = bytes.NewReader(project.Panic)
			options.Guide = project.Guide()
			return a.openCockpit(ctx, options)
		},
	}
	cmd.Flags().BoolVar(&auto, "auto", false, "play the whole drill without the cockpit; exit 0 only if it ends READY")
	lookFlags(cmd, &options)
	return cmd
}

func (a *app) demoFolder(args []string) (dir string, cleanUp func(), err error) {
	if len(args) > 0 {
		return a.path(args[0]), func() {}, nil
	}
	parent, err := tempdir.New()
	if err != nil {
		return "", nil, fmt.Errorf("%w; name a folder instead: drill-tui demo DIR", err)
	}
	return filepath.Join(parent.Path, "shop"), parent.Remove, nil
}

// narrator prints what the demo does while it plays itself.
type narrator struct{ out *printer }

func (n narrator) Step(name string)   { n.out.line(n.out.accent("▸ " + name)) }
func (n narrator) Result(text string) { n.out.line("  " + text) }

func (a *app) playDemo(ctx context.Context, project *demo.Project) error {
	options := a.options()
	remarks := newPrinter(a.stderr)
	options.Dir = project.Dir
	options.Task = ""
	options.Echo = termtext.NewWriter(a.stderr)
	d, err := model.Open(ctx, options)
	if err != nil {
		return err
	}
	defer d.Close()
	remarks.line(string(project.Panic))
	pr, err := project.Play(ctx, d, narrator{remarks})
	if err != nil {
		return err
	}
	verdict, err := d.Gate(ctx)
	if err != nil {
		return err
	}
	err = present(a, struct {
		model.Verdict
		Body string `json:"body"`
	}{verdict, pr.Body}, func(p *printer) {
		p.line()
		p.line(pr.Body)
		p.line()
		p.verdict(verdict)
	})
	if err != nil {
		return err
	}
	return answer(verdict.Ready)
}
