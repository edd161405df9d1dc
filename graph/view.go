package graph

import (
	"context"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
)

// view is the repository as one question sees it: v.Files() is listed once,
// v.Read(file) reads once, and v.Load(files) parses several files in parallel.
// Take one for each exported call, and Close it.
type view struct {
	*workspace.Workspace
}

func (g *Graph) view(ctx context.Context) *view {
	return &view{Workspace: workspace.New(ctx, g.options.Root, g.store)}
}

// enclosing finds the innermost named function or method around a line of a
// repository file. At the top level the definition is zero; so is the source
// when nothing can read the file.
func (v *view) enclosing(file string, line int) (Definition, Source) {
	facts := v.Facts(file)
	if facts == nil {
		return Definition{}, ""
	}
	id := facts.Innermost(line, func(d *syntax.Def) bool { return d.Kind.IsFunction() })
	if id == syntax.TopLevel {
		return Definition{}, SourceBuiltin
	}
	return describe(file, facts, id), SourceBuiltin
}
