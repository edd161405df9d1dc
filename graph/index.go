package graph

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drill-tui/drill-tui/graph/internal/search"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

type (
	// Progress counts the source files of an index run.
	Progress = workspace.Progress
	// TextIndex is tgrep's index of one repository.
	TextIndex = search.Index
)

// Indexed is the result of an index run.
type Indexed struct {
	Progress
	// Text is nil without tgrep.
	Text     *TextIndex `json:"tgrep,omitempty"`
	Warnings []string   `json:"warnings"`
}

// Index parses every source file that the cache lacks, or with force all of
// them, and builds tgrep's index if tgrep is installed. No answer needs it; it
// only makes the first ones quicker. Progress may be nil.
func (g *Graph) Index(ctx context.Context, force bool, progress func(Progress)) (Indexed, error) {
	if g.store == nil {
		return Indexed{}, errors.New("there is no cache folder to index into")
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	v := g.view(ctx)
	defer v.Close()
	done, err := v.Index(force, progress)
	if err != nil {
		return Indexed{}, fmt.Errorf("index into %s: %w", g.options.CacheDir, err)
	}
	indexed := Indexed{Progress: done}
	if searcher := g.searcher(v); searcher.CanIndex() {
		indexed.Text, err = searcher.BuildIndex(ctx, force)
		if err != nil {
			v.warn(err.Error())
		}
	}
	indexed.Warnings = v.provenance(nil).Warnings
	return indexed, ctx.Err()
}

// CachedFacts is how many files' facts are cached, for every repository, and their size on disk.
func (g *Graph) CachedFacts() (files int, bytes int64, err error) {
	g.store.Refresh()
	files, err = g.store.Count()
	return files, g.store.Size(), err
}

// ForgetFacts removes the facts that were last used before the day of cutoff,
// and returns how many files they were of and the bytes that were freed.
func (g *Graph) ForgetFacts(cutoff time.Time) (files int, freed int64, err error) {
	g.store.Refresh()
	before := g.store.Size()
	files, err = g.store.Prune(cutoff)
	return files, max(0, before-g.store.Size()), err
}

// TextIndexes lists tgrep's indexes of every repository. Each is a folder that may be removed.
func (g *Graph) TextIndexes() []TextIndex { return search.Indexes(g.options.Search.IndexDir) }
