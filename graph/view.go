package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/drill-tui/drill-tui/graph/internal/c2g"
	"github.com/drill-tui/drill-tui/graph/internal/resolve"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
	"github.com/drill-tui/drill-tui/internal/phrase"
)

// view is the repository as one question sees it: v.Files() is listed once,
// v.Read(file) reads once, and v.Load(files) parses several files in parallel.
// Take one for each exported call, use it from one goroutine, and Close it.
type view struct {
	*workspace.Workspace
	resolver *resolve.Resolver
	// Each source opens when it is first asked; an absent one is nil.
	c2g, merged func() lookup
	closers     []func()
	warnings    []string

	tests   map[string]symbolsByLine // by file
	symbols map[fileInLookup]symbolsByLine
}

type fileInLookup struct {
	source Source
	file   string
}

func (g *Graph) view(ctx context.Context) *view {
	v := &view{Workspace: workspace.New(ctx, g.options.Root, g.store), tests: map[string]symbolsByLine{}, symbols: map[fileInLookup]symbolsByLine{}}
	v.resolver = resolve.New(v.Workspace)
	v.c2g = sync.OnceValue(func() lookup { return v.openC2G(ctx, g.options) })
	v.merged = sync.OnceValue(func() lookup { return v.openMerged(ctx, g.options) })
	return v
}

func (v *view) Close() {
	for _, release := range v.closers {
		release()
	}
	v.Workspace.Close()
}

func (v *view) builtin() lookup { return builtinLookup{v.resolver} }

func (v *view) openC2G(ctx context.Context, options Options) lookup {
	if !options.C2G {
		return nil
	}
	cache, warnings := c2g.Find(ctx, cmp.Or(options.C2GDir, c2g.DefaultDir()), c2g.Repository{Root: options.Root, Files: v.Files})
	if cache == nil {
		v.warn(warnings...)
		return nil
	}
	v.closers = append(v.closers, cache.Close)
	return &outsideLookup{graph: cache, name: SourceC2G, origin: cache.Path, warnings: warnings, read: v.Read}
}

func (v *view) openMerged(ctx context.Context, options Options) lookup {
	store, err := c2g.OpenMerged(ctx, options.MergedStore, options.ShardMap, v.Has)
	if err != nil {
		v.warn(fmt.Sprintf("the merged store was not used: %v", err))
	}
	if store == nil {
		return nil
	}
	v.closers = append(v.closers, store.Close)
	built := "built " + cmp.Or(store.BuiltAt, "at an unknown time")
	return &outsideLookup{
		graph: store, name: SourceEmbed, origin: store.Path + " (" + built + ")", read: v.Read,
		warnings: []string{"the merged store is a snapshot, " + built + ", and not the code as it is now"},
	}
}

func (v *view) warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(v.warnings, warning) {
			v.warnings = append(v.warnings, warning)
		}
	}
}

// provenance says where an answer came from; with no lookup it is text.
func (v *view) provenance(l lookup) Provenance {
	p := Provenance{Source: SourceText}
	if l != nil {
		p.Source = l.source()
	}
	if outside, ok := l.(*outsideLookup); ok {
		p.Origin = outside.origin
		v.warn(outside.warnings...)
	}
	if skipped := v.Skipped(); len(skipped) > 0 {
		v.warn("too large or too slow to parse: " + phrase.List(skipped, 3))
	}
	p.Warnings = append([]string{}, v.warnings...)
	return p
}

// enclosing finds the innermost named function or method around a line of a
// repository file. At the top level the definition is zero; so is the source
// when nothing can read the file.
func (v *view) enclosing(file string, line int) (Definition, Source) {
	var found symbol
	l := v.answer(func(l lookup) (bool, error) {
		symbols, err := v.symbolsIn(l, file)
		found, _ = innermost(symbols.around(line), line, Kind.IsFunction)
		return len(symbols.all) > 0 || l.source() == SourceBuiltin && v.Facts(file) != nil, err
	})
	if l == nil {
		return Definition{}, ""
	}
	return found.Definition, l.source()
}

// symbolsIn asks a lookup only once for a file's definitions.
func (v *view) symbolsIn(l lookup, file string) (symbolsByLine, error) {
	key := fileInLookup{l.source(), file}
	if symbols, known := v.symbols[key]; known {
		return symbols, nil
	}
	all, err := l.in(file)
	if err != nil {
		return symbolsByLine{}, err
	}
	v.symbols[key] = indexByLine(all)
	return v.symbols[key], nil
}
