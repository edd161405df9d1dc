// Package model is the drill: each operation once, with its typed result. The cockpit, the command line, the MCP server
// and the hooks all act through it, and only it writes evidence.
package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"sync"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// ErrReadOnly is the answer to any write when Options.ReadOnly is set.
var ErrReadOnly = errors.New("this was opened with --read-only; open it without that to change anything")

type (
	// Config is the value of every setting.
	Config = config.Config
	// KeyBinding is the keys given to one of the cockpit's actions.
	KeyBinding = config.Binding
)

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

// Drill is a workspace: a repository and its state directory. It is safe for concurrent use, and every operation sees
// the ledger and the repository as they are when it is called.
type Drill struct {
	options Options
	config  *config.Config
	store   *ledger.Store
	// home is the repository that the state directory lies in, or nil.
	home *git.Repo

	memory *memory
}

// memory holds what is slow to find out and cannot go out of date.
type memory struct {
	mutex   sync.Mutex
	graphs  map[string]*graph.Graph
	trees   memo[string]
	changes memo[[]git.Change]
	files   memo[[]byte]
	reports memo[runner.Report]
}

// Open finds the workspace and reads its configuration. It writes nothing and runs nothing.
func Open(ctx context.Context, options Options) (*Drill, error) {
	dir, err := existingFolder(options.Dir)
	if err != nil {
		return nil, err
	}
	if options.Task != "" {
		if err := ledger.CheckID(options.Task); err != nil {
			return nil, err
		}
	}
	options.Dir = dir
	d := &Drill{options: options, memory: &memory{graphs: map[string]*graph.Graph{}}}
	top, configDir := "", dir
	if d.home, _ = git.Open(ctx, dir); d.home != nil {
		top, configDir = d.home.Top, d.home.Top
	}
	if d.config, err = config.Load(configDir); err != nil {
		return nil, err
	}
	d.store = ledger.Find(dir, top, d.config.StateRoot)
	return d, nil
}

func existingFolder(dir string) (string, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if info, statErr := os.Stat(resolved); err != nil || statErr != nil || !info.IsDir() {
		return "", fmt.Errorf("%q is not a folder that can be opened; check the path", dir)
	}
	return resolved, nil
}

// Close releases the code graph's databases.
func (d *Drill) Close() error {
	d.memory.mutex.Lock()
	defer d.memory.mutex.Unlock()
	var err error
	for _, opened := range d.memory.graphs {
		err = errors.Join(err, opened.Close())
	}
	clear(d.memory.graphs)
	return err
}

// WithTask returns the same workspace with another task; "" is the active one. Closing either closes both.
func (d *Drill) WithTask(id string) *Drill {
	other := *d
	other.options.Task = id
	return &other
}

// Reconfigured returns the workspace as its configuration now says, which is d itself if that has not changed.
func (d *Drill) Reconfigured(ctx context.Context) (*Drill, error) {
	fresh, err := Open(ctx, d.options)
	if err != nil {
		return nil, err
	}
	if fresh.store.Dir() == d.store.Dir() && reflect.DeepEqual(fresh.config, d.config) && reflect.DeepEqual(fresh.home, d.home) {
		return d, nil
	}
	return fresh, nil
}

// Config is the configuration as it was read by Open.
func (d *Drill) Config() *Config { return d.config }

// ReadOnly reports whether every write is refused.
func (d *Drill) ReadOnly() bool { return d.options.ReadOnly }

func (d *Drill) notify(format string, args ...any) {
	if d.options.Notify != nil {
		d.options.Notify(fmt.Sprintf(format, args...))
	}
}

// isTest adds the configured test paths to the usual conventions.
func (d *Drill) isTest(file string) bool { return project.IsTestWith(d.config.TestPaths, file) }

// For returns the drill to ask about a folder: this one if the folder is "" or in the task's repository, and otherwise
// that folder's own, which a read-only drill refuses. Closing either closes both.
func (d *Drill) For(ctx context.Context, dir string) (*Drill, error) {
	if dir == "" {
		return d, nil
	}
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return nil, err
	}
	other, err := Open(ctx, Options{Dir: d.absolute(dir), By: d.options.By})
	switch {
	case err != nil:
		return nil, err
	case other.options.Dir == t.root || other.home != nil && other.home.Top == t.root:
		return d, nil
	case d.options.ReadOnly:
		return nil, fmt.Errorf("only %s can be looked at here; leave the folder out", t.root)
	}
	other.memory = d.memory
	return other, nil
}
