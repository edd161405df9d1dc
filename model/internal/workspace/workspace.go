// Package workspace is where a drill happens: the user's folder, its repository, its state directory and its
// configuration. It also holds what is worth remembering between operations. It knows no task.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/backup"
	"github.com/drill-tui/drill-tui/model/internal/digest"
)

// ErrReadOnly is the answer to any write when Options.ReadOnly is set.
var ErrReadOnly = errors.New("this was opened with --read-only; open it without that to change anything")

// Options say where and how to work.
type Options struct {
	// Dir is where the user is; "" is the process's directory.
	Dir string
	// Task overrides the active task.
	Task     string
	ReadOnly bool
	// By names the author of records; "" is git's user.
	By string
	// Echo, if set, receives the output of runs that this process supervises.
	Echo io.Writer
	// Notify, if set, receives progress and remarks, one sentence at a time.
	Notify func(message string)
}

// Workspace is safe for concurrent use.
type Workspace struct {
	Options Options
	Config  *config.Config
	Store   *ledger.Store
	// Home is the repository that the state directory lies in, or nil.
	Home   *git.Repo
	Memory *Memory
	// View is set for a screen.
	View *View
}

// Open finds the workspace and reads its configuration. It writes nothing and runs nothing.
func Open(ctx context.Context, options Options) (*Workspace, error) {
	dir, err := ExistingFolder(options.Dir)
	if err != nil {
		return nil, err
	}
	if options.Task != "" {
		if err := ledger.CheckID(options.Task); err != nil {
			return nil, err
		}
	}
	options.Dir = dir
	w := &Workspace{Options: options, Memory: &Memory{}}
	top := ""
	w.Home, _ = git.Open(ctx, dir) // a drill also works outside git
	if w.Home != nil {
		top = w.Home.Top
	}
	w.Config, err = config.Load(cmp.Or(top, dir))
	if err != nil {
		return nil, err
	}
	w.Store = ledger.Find(dir, top, w.Config.StateRoot)
	return w, nil
}

// WithTask returns the same workspace with another task; "" is the active one.
func (w *Workspace) WithTask(id string) *Workspace {
	other := *w
	other.Options.Task = id
	other.View = nil
	return &other
}

// IsSameAs reports whether two openings of one folder found the same repository, state directory and settings.
func (w *Workspace) IsSameAs(other *Workspace) bool {
	return w.Store.Dir() == other.Store.Dir() && reflect.DeepEqual(w.Config, other.Config) && reflect.DeepEqual(w.Home, other.Home)
}

// CheckWritable is the one check of Options.ReadOnly. Whatever writes asks it first.
func (w *Workspace) CheckWritable() error {
	if w.Options.ReadOnly {
		return ErrReadOnly
	}
	return nil
}

// Notify tells the user something while an operation goes on.
func (w *Workspace) Notify(format string, args ...any) {
	if w.Options.Notify != nil {
		w.Options.Notify(fmt.Sprintf(format, args...))
	}
}

// IsTest reports whether a file is a test, by the usual conventions or the configured test paths.
func (w *Workspace) IsTest(file string) bool { return project.IsTestWith(w.Config.TestPaths, file) }

// Digests remembers the hashes of large logs.
func (w *Workspace) Digests() digest.Cache { return digest.In(w.Config.CacheDir) }

// LostTasks lists the tasks that are gone from their folders and can be restored.
func (w *Workspace) LostTasks() []string {
	if w.Home == nil {
		return nil
	}
	return backup.In(w.Home).Lost(w.Store)
}
