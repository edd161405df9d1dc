package model

import (
	"github.com/drill-tui/drill-tui/graph"
)

// graph returns the code graph of the task's repository.
func (d *Drill) graph(t *task) *graph.Graph {
	d.memory.mutex.Lock()
	defer d.memory.mutex.Unlock()
	if d.memory.graphs[t.root] == nil {
		d.memory.graphs[t.root] = graph.Open(d.graphOptions(t.root))
	}
	return d.memory.graphs[t.root]
}

func (d *Drill) graphOptions(root string) graph.Options {
	c := d.config
	options := graph.Options{
		Root: root, CacheDir: c.CacheDir, C2G: c.C2GEnabled, C2GDir: c.C2GCacheDir, ShardMap: c.EmbedRepoMap,
		Search: graph.SearchTools{
			Engine: c.SearchEngine, Ripgrep: c.RgBin, Tgrep: c.TgrepBin, AutoIndex: c.AutoIndex && !d.options.ReadOnly,
			IndexDir: c.TgrepIndexDir,
		},
	}
	if c.EmbedEnabled {
		options.MergedStore = c.EmbedStore
	}
	return options
}
