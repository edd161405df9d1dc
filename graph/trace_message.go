package graph

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/message"
	"github.com/drill-tui/drill-tui/graph/internal/paste"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/graph/internal/workspace"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// mostStrings is how many strings that fit a message become frames.
const mostStrings = 10

const foundByMessage = "the text names no file and line, so these are the strings in the source that fit its message"

// traceMessage turns the strings that fit the signal of an empty trace into frames. If none fits, it returns that trace.
func (g *Graph) traceMessage(ctx context.Context, empty Trace) (Trace, error) {
	report, err := g.lookUpMessage(ctx, paste.Lines(textfile.Decode(empty.Signal)))
	if err != nil || len(report.Stacks) == 0 {
		return empty, err
	}
	t, err := g.resolveReport(ctx, report, Snapshot{})
	t.Signal = empty.Signal
	t.Warnings = append(t.Warnings, foundByMessage)
	return t, err
}

// lookUpMessage makes a report of the strings in the repository's code that fit a text without frames.
func (g *Graph) lookUpMessage(ctx context.Context, lines []string) (trace.Report, error) {
	if len(lines) == 0 {
		return trace.Report{}, nil
	}
	v := g.view(ctx)
	defer v.Close()
	files, err := v.Files()
	if err != nil {
		return trace.Report{}, err
	}
	text := message.New(lines)
	inFile := make([][]message.Match, len(files))
	workspace.Parallel(ctx, len(files), func(i int) {
		// A test often spells the whole message out, but it is not where the message comes from.
		if file := files[i]; project.IsCode(file) && !project.IsVendored(file) && !project.IsTest(file) {
			inFile[i] = text.In(file, v.Read(file))
		}
	})
	best := message.Best(slices.Concat(inFile...), mostStrings)
	if len(best) == 0 {
		return trace.Report{}, ctx.Err()
	}
	stack := trace.Stack{Title: best[0].Message, Count: 1}
	for _, match := range best {
		stack.Frames = append(stack.Frames, trace.Frame{Path: filepath.Join(g.options.Root, match.File), Line: match.Line})
	}
	return trace.Report{Message: stack.Title, Stacks: []trace.Stack{stack}}, ctx.Err()
}
