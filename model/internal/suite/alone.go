package suite

import (
	"context"
	"errors"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// Prepare checks that there is a change and a way to run its tests. It returns the command that will run.
func Prepare(ctx context.Context, t *task.Task, r Request) (string, error) {
	change, err := presentChange(ctx, t, r)
	if err != nil {
		return "", err
	}
	run, err := Choose(t, change, r)
	return invocation.ShellLine(run), err
}

// RunAlone runs the suite on the code that is here now, without a proof before it and without a budget.
func RunAlone(ctx context.Context, t *task.Task, trials *trial.Runner, r Request) (*Result, error) {
	change, err := presentChange(ctx, t, r)
	if err != nil {
		return nil, err
	}
	scratch, err := trials.OpenScratch(ctx)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	return New(ctx, t, scratch, change).Run(ctx, r, 0)
}

// presentChange divides the working tree's change as the last proof did.
func presentChange(ctx context.Context, t *task.Task, r Request) (Change, error) {
	if err := t.NeedRepo(); err != nil {
		return Change{}, err
	}
	snapshot, err := t.Snapshot(ctx, command.Invocations(t, command.Command{JUnit: r.JUnit}, nil)...)
	if err != nil {
		return Change{}, err
	}
	if snapshot.Head.Commit == "" {
		return Change{}, errors.New("there is no commit to compare with; commit the code that has the bug, then make the fix")
	}
	base, err := t.BaseToRunOn(ctx, "")
	if err != nil {
		return Change{}, err
	}
	cmd := ""
	if last := command.Last(t, ledger.KindTest); last != nil {
		cmd = last.Cmd
	}
	divided, err := split.New(ctx, t.Repo, base, snapshot.Tree, t.SplitRules(cmd))
	if err != nil {
		return Change{}, err
	}
	if len(divided.Files) == 0 {
		return Change{}, advice.Error(fmt.Errorf("nothing differs from the base, %s, so there is nothing to compare", git.Short(base)),
			advice.ByHand("make the fix"), advice.Do(advice.SetBase, "if it is committed already, name a base before it"))
	}
	return Change{Base: base, Tree: snapshot.Tree, Split: divided}, nil
}
