package suspects

import (
	"context"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// code is the code that fails, as the scratch checkout holds it.
type code struct {
	top string
	// files are sorted.
	files     []string
	testPaths []string
	graph     *graph.Graph
	outlines  map[string][]*function
}

// function is a definition that holds code, with its text.
type function struct {
	graph.Definition
	text string
	// isOfTests is true of a test, and of a helper among the tests that a source file holds.
	isOfTests bool
}

func openCode(ctx context.Context, t *task.Task, tree, top string) (*code, error) {
	files, err := t.Repo.FilesOf(ctx, tree)
	if err != nil {
		return nil, err
	}
	return &code{
		top: top, files: files, testPaths: t.Config().TestPaths,
		graph: graph.Open(graph.Options{Root: top, CacheDir: t.Config().CacheDir}), outlines: map[string][]*function{},
	}, nil
}

func (c *code) isTest(file string) bool { return project.IsTestWith(c.testPaths, file) }

// mayHoldFault is true of the project's own code, apart from its tests.
func (c *code) mayHoldFault(file string) bool {
	_, isOwn := slices.BinarySearch(c.files, file)
	return isOwn && !c.isTest(file) && !project.IsVendored(file)
}

func (c *code) read(file string) string { return string(workspace.ReadSource(c.top, file)) }

// outline lists a file's definitions in source order.
func (c *code) outline(file string) []*function {
	outline, isKnown := c.outlines[file]
	if isKnown {
		return outline
	}
	source := c.read(file)
	_, inlineTests := testsource.CutInlineTests(file, source)
	for _, definition := range graph.Outline(file, []byte(source)) {
		definition.File = file
		start := startOfComment(source, definition.Span.Start)
		outline = append(outline, &function{
			Definition: definition, text: source[start:definition.Span.End],
			isOfTests: definition.Test || strings.Contains(inlineTests, source[definition.Span.Start:definition.Span.End]),
		})
	}
	c.outlines[file] = outline
	return outline
}

// startOfComment moves an offset back over the lines of comment directly above it.
func startOfComment(source string, offset int) int {
	start := strings.LastIndexByte(source[:offset], '\n') + 1
	if offset-start > longestLead {
		return offset
	}
	for start > 0 {
		above := strings.LastIndexByte(source[:start-1], '\n') + 1
		if line := strings.TrimSpace(source[above:start]); line == "" || !strings.ContainsAny(line[:1], "/*#") {
			break
		}
		start = above
	}
	return start
}

// longestLead is how far into its line a definition may start and still own that line.
const longestLead = 80

// functionAt is the innermost function around a line, or else a variable that holds one. It is nil in a test.
func (c *code) functionAt(file string, line int) *function {
	if !c.mayHoldFault(file) {
		return nil
	}
	var found *function
	for _, f := range c.outline(file) {
		switch {
		case line < f.Line || line > f.EndLine:
		case f.isOfTests:
			return nil
		case f.isCallable(), found == nil && f.Kind == "variable":
			found = f
		}
	}
	return found
}

func (f *function) isCallable() bool {
	return f.Kind == graph.KindFunction || f.Kind == graph.KindMethod || f.Kind == "property"
}
