package testtable

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// fileIndex lists the repository's files by their base names.
type fileIndex map[string][]string

func newFileIndex(ctx context.Context, t *task.Task) fileIndex {
	index := fileIndex{}
	if t.Repo == nil {
		return index
	}
	files, _ := t.Repo.Files(ctx) // without them, no test has a source to show
	for _, file := range files {
		index[path.Base(file)] = append(index[path.Base(file)], file)
	}
	return index
}

// find turns a file as a runner spells it into a path from the repository's top. It is "" if there is no such file.
func (index fileIndex) find(row *Row) string {
	spelled := path.Clean(row.File)
	var candidates []string
	for _, file := range index[path.Base(spelled)] {
		if strings.HasSuffix("/"+file, "/"+spelled) || strings.HasSuffix(spelled, "/"+file) {
			candidates = append(candidates, file)
		}
	}
	if len(candidates) == 0 {
		return ""
	}
	return slices.MaxFunc(candidates, row.compareFiles)
}

// compareFiles is positive if a is more likely the test's file than b: it is in the test's package, or else in its project.
func (r *Row) compareFiles(a, b string) int {
	packageMatch := func(file string) int {
		folder := strings.TrimPrefix(path.Dir(file)+"/", r.ID.Project+"/")
		if !strings.HasSuffix(r.name.Package+"/", "/"+folder) {
			return 0
		}
		return len(folder)
	}
	projectMatch := func(file string) int {
		if !strings.HasPrefix(file, r.ID.Project+"/") {
			return 0
		}
		return 1
	}
	return cmp.Or(packageMatch(a)-packageMatch(b), projectMatch(a)-projectMatch(b), len(b)-len(a))
}

// Declaration finds where a test is declared, for one whose runner names no file. It is the zero value if that is unknown.
func Declaration(ctx context.Context, t *task.Task, row *Row) graph.Definition {
	if len(row.ID.Path) == 0 {
		return graph.Definition{}
	}
	name := row.ID.Path[len(row.ID.Path)-1]
	if row.name.Package != "" {
		name = row.ID.Path[1] // a subtest is declared in its function
	}
	name = testcase.WithoutParameters(name)
	found, _ := t.Graph().Locate(ctx, name) // a title may be no name at all
	isNoTest := func(d graph.Definition) bool { return !d.Test && !t.Workspace.IsTest(d.File) }
	definitions := slices.DeleteFunc(found.Definitions, isNoTest)
	if len(definitions) == 0 {
		return graph.Definition{}
	}
	return slices.MaxFunc(definitions, func(a, b graph.Definition) int { return row.compareFiles(a.File, b.File) })
}

// placeBuildError gives the error the first of the repository's lines that it names.
func placeBuildError(ctx context.Context, t *task.Task, row *Row) {
	trace, err := t.Graph().Trace(ctx, []byte(row.Message))
	if err == nil && trace.Top != nil && trace.Top.Origin == graph.OriginRepo {
		row.File = trace.Top.File
		row.Line = trace.Top.Line
	}
}
