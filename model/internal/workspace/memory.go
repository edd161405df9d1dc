package workspace

import (
	"errors"
	"sync"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/tempdir"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/runner"
)

// Memory holds what is slow to find out and cannot go out of date.
type Memory struct {
	// Trees has the tree of a commit, Changes the difference of two trees, Files a file of a tree, and Reports what a
	// log says.
	Trees   Memo[string]
	Changes Memo[[]git.Change]
	Files   Memo[[]byte]
	Reports Memo[runner.Report]
	// FailureMatches has how a red run compares with a reported failure.
	FailureMatches Memo[reported.Match]
	// Subjects has the subject of the first commit in a range.
	Subjects Memo[string]

	mutex  sync.Mutex
	graphs map[string]*graph.Graph // by the repository's top
	temp   *tempdir.Dir
}

// Graph returns the code graph of the repository whose top is root.
func (w *Workspace) Graph(root string) *graph.Graph {
	m := w.Memory
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.graphs == nil {
		m.graphs = map[string]*graph.Graph{}
	}
	if m.graphs[root] == nil {
		m.graphs[root] = graph.Open(w.graphOptions(root))
	}
	return m.graphs[root]
}

func (w *Workspace) graphOptions(root string) graph.Options {
	c := w.Config
	options := graph.Options{
		Root: root, CacheDir: c.CacheDir, C2G: c.C2GEnabled, C2GDir: c.C2GCacheDir, ShardMap: c.EmbedRepoMap,
		Search: graph.SearchTools{
			Engine: c.SearchEngine, Ripgrep: c.RgBin, Tgrep: c.TgrepBin, AutoIndex: c.AutoIndex && !w.Options.ReadOnly,
			IndexDir: c.TgrepIndexDir,
		},
	}
	if c.EmbedEnabled {
		options.MergedStore = c.EmbedStore
	}
	return options
}

// Close releases the code graphs' databases and the temporary folder. They open again when they are needed.
func (w *Workspace) Close() error {
	m := w.Memory
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var err error
	for _, opened := range m.graphs {
		err = errors.Join(err, opened.Close())
	}
	clear(m.graphs)
	if m.temp != nil {
		m.temp.Remove()
		m.temp = nil
	}
	return err
}
