// Package model is the drill's public face: each operation once, with its request and its typed result. The cockpit,
// the command line, the MCP server and the hooks all act through it.
//
// Nothing is decided here. A method of Drill finds the task, and hands it to the package under internal/ that has the
// subject; the types are those packages' own, under their public names.
package model

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

type (
	// Options say where and how to work.
	Options = workspace.Options
	// Config is the value of every setting.
	Config = config.Config
	// KeyBinding is the keys given to one of the cockpit's actions.
	KeyBinding = config.Binding
)

// ErrReadOnly is the answer to any write when Options.ReadOnly is set.
var ErrReadOnly = workspace.ErrReadOnly

// Drill is a workspace: a repository and its state directory. It is safe for concurrent use, and every operation sees
// the ledger and the repository as they are when it is called.
type Drill struct{ workspace *workspace.Workspace }

// Open finds the workspace and reads its configuration. It writes nothing and runs nothing.
func Open(ctx context.Context, options Options) (*Drill, error) {
	w, err := workspace.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Drill{w}, nil
}

// Close releases the code graph's databases.
func (d *Drill) Close() error { return d.workspace.Close() }

// WithTask returns the same workspace with another task; "" is the active one. Closing either closes both.
func (d *Drill) WithTask(id string) *Drill { return &Drill{d.workspace.WithTask(id)} }

// Reconfigured returns the workspace as its configuration now says, which is d itself if that has not changed.
// Otherwise the caller closes d when it is done with it.
func (d *Drill) Reconfigured(ctx context.Context) (*Drill, error) {
	fresh, err := Open(ctx, d.workspace.Options)
	if err != nil {
		return nil, err
	}
	if fresh.workspace.IsSameAs(d.workspace) {
		return d, nil
	}
	fresh.workspace.View = d.workspace.View
	return fresh, nil
}

// For returns the drill to ask about a folder: this one if the folder is "" or in the task's repository, and otherwise
// that folder's own, which a read-only drill refuses. Closing either closes both.
func (d *Drill) For(ctx context.Context, dir string) (*Drill, error) {
	if dir == "" {
		return d, nil
	}
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (*Drill, error) {
		w, err := t.WorkspaceFor(ctx, dir)
		if err != nil {
			return nil, err
		}
		if w == d.workspace {
			return d, nil
		}
		return &Drill{w}, nil
	})
}

// Config is the configuration as it was read by Open.
func (d *Drill) Config() *Config { return d.workspace.Config }

// ReadOnly reports whether every write is refused.
func (d *Drill) ReadOnly() bool { return d.workspace.CheckWritable() != nil }

// FromHere turns a command typed in a subfolder into one that does the same from the repository's top, where runs
// start. The record then says where it ran.
func (d *Drill) FromHere(cmd string) string { return d.workspace.CommandFromHere(cmd) }

// PathsFromHere turns paths or globs typed in any folder into ones relative to the repository's top.
func (d *Drill) PathsFromHere(typed []string) []string { return d.workspace.PathsFromHere(typed) }

// finder picks the task of an operation. It is task.Current where the operation needs a started task,
// task.CurrentOrDraft where a draft will do, and task.ForViewing where a task on another branch will too. Work that runs
// commands takes task.ForRun or task.ForRed, which start a new task after a finished one.
type finder func(context.Context, *workspace.Workspace) (*task.Task, error)

// withTask finds the task once, runs an operation on it, and closes it.
func withTask[T any](ctx context.Context, d *Drill, find finder, operation func(*task.Task) (T, error)) (T, error) {
	t, err := find(ctx, d.workspace)
	if err != nil {
		var none T
		return none, err
	}
	defer t.Close()
	return operation(t)
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
