package graph

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/pathmap"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
)

// resolvedFrames holds what each distinct parsed frame turned out to be.
type resolvedFrames struct {
	view   *view
	texts  map[string]string
	frames map[trace.Frame]Frame
}

func (g *Graph) resolveFrames(ctx context.Context, stacks []trace.Stack) (*resolvedFrames, error) {
	r := &resolvedFrames{view: g.view(ctx), texts: map[string]string{}, frames: map[trace.Frame]Frame{}}
	defer r.view.Close()
	parsed := distinctCalls(stacks)
	if len(parsed) == 0 {
		return r, nil
	}
	files, err := r.view.Files()
	if err != nil {
		return nil, err
	}
	top, err := filepath.Abs(g.options.Root)
	if err != nil {
		return nil, err
	}
	matches := pathmap.Place(ctx, pathmap.Repo{Top: top, Files: files, Text: r.text, Function: r.function}, parsed)
	var wanted []string
	for _, match := range matches {
		if match.File != "" {
			wanted = append(wanted, match.File)
		}
	}
	slices.Sort(wanted)
	r.view.Load(slices.Compact(wanted))
	for i, match := range matches {
		f := parsed[i]
		if match.File != "" {
			r.frames[f] = r.inRepo(f, match.File, top)
		} else if !f.Doubtful || match.Choices != nil {
			r.frames[f] = outsideRepo(f, match)
		}
	}
	return r, ctx.Err()
}

func distinctCalls(stacks []trace.Stack) []trace.Frame {
	var frames []trace.Frame
	seen := map[trace.Frame]bool{}
	for _, stack := range stacks {
		for _, f := range stack.Frames {
			f.Repeats = 0
			if f.Line > 0 && !seen[f] {
				seen[f] = true
				frames = append(frames, f)
			}
		}
	}
	return frames
}

func (r *resolvedFrames) text(file string) string {
	if _, known := r.texts[file]; !known {
		r.texts[file] = string(r.view.Read(file))
	}
	return r.texts[file]
}

func (r *resolvedFrames) function(file string, line int) string {
	def, _ := r.view.enclosing(file, line)
	return def.Symbol
}

func (r *resolvedFrames) inRepo(f trace.Frame, file, top string) Frame {
	def, source := r.view.enclosing(file, f.Line)
	frame := Frame{File: file, Line: f.Line, Symbol: def.Symbol, Qualified: def.Qualified, Origin: OriginRepo, Source: source}
	if r.text(file) != "" {
		frame.Path = filepath.Join(top, file)
	}
	switch {
	case source == "": // a language that has no parser here
		frame.Symbol = f.Name
		frame.Qualified = f.Func
	case f.Name != "" && f.Name != def.Symbol && r.contradicts(file, f, def):
		frame.TraceName = f.Func
	}
	return frame
}

// contradicts reports whether the source shows that the line is not in the function the signal names.
func (r *resolvedFrames) contradicts(file string, f trace.Frame, around Definition) bool {
	facts := r.view.Facts(file)
	elsewhere := false
	for i := range facts.Defs {
		if d := &facts.Defs[i]; d.Name == f.Name {
			if d.FirstLine <= f.Line && f.Line <= d.EndLine {
				return false
			}
			elsewhere = elsewhere || d.Kind.IsFunction()
		}
	}
	// JavaScript and Ruby name a function after the property or alias it was called through,
	// and a source map may name it after the one that the line calls.
	if family := facts.Language.Family(); family == syntax.JavaScript || family == syntax.Ruby {
		if elsewhere {
			return !strings.Contains(lineOf(r.text(file), f.Line), f.Name)
		}
		return around.Symbol != "" && !strings.Contains(r.text(file), f.Name)
	}
	return elsewhere || around.Symbol != ""
}

func lineOf(text string, n int) string {
	for line := range strings.Lines(text) {
		n--
		if n == 0 {
			return line
		}
	}
	return ""
}

func outsideRepo(f trace.Frame, match pathmap.Match) Frame {
	frame := Frame{
		File: match.Path, Line: f.Line, Symbol: f.Name, Qualified: f.Func, Origin: OriginUnknown,
		Choices: match.Choices, Dependency: match.Dependency, Path: match.OnDisk,
	}
	if match.Dependency != "" {
		frame.Origin = OriginExternal
	}
	return frame
}

// stack returns the parsed stack resolved, and the index of the frame that failed.
func (r *resolvedFrames) stack(parsed trace.Stack) (stack Stack, start int) {
	stack = Stack{Title: parsed.Title, Count: parsed.Count}
	for i, f := range parsed.Frames {
		if i == parsed.Start {
			start = len(stack.Frames)
		}
		repeats := f.Repeats
		f.Repeats = 0
		if frame, ok := r.frames[f]; ok {
			frame.Repeats = repeats
			stack.Frames = append(stack.Frames, frame)
		}
	}
	return stack, start
}

// maxNamed is how many things one warning lists.
const maxNamed = 3

func (r *resolvedFrames) warnings(frames []Frame) []string {
	var stale, ambiguous []string
	lengths := map[string]int{}
	asked := map[string]bool{}
	for _, f := range frames {
		switch {
		case f.Choices != nil && !asked[f.File]:
			asked[f.File] = true
			ambiguous = append(ambiguous, fmt.Sprintf("%s could be %s", f.File, firstFew(f.Choices, " or ")))
		case f.TraceName != "":
			stale = append(stale, fmt.Sprintf("%s:%d is in %s here, not %s", f.File, f.Line, cmp.Or(f.Qualified, "no function"), f.TraceName))
		case f.Origin == OriginRepo && f.Path != "":
			if lengths[f.File] == 0 {
				lengths[f.File] = strings.Count(r.text(f.File), "\n") + 1
			}
			if f.Line > lengths[f.File] {
				stale = append(stale, fmt.Sprintf("%s has no line %d", f.File, f.Line))
			}
		}
	}
	warnings := []string{}
	if stale != nil {
		warnings = append(warnings, "the trace may come from other code than is checked out: "+firstFew(stale, "; "))
	}
	if ambiguous != nil {
		warnings = append(warnings, firstFew(ambiguous, "; ")+"; give more of the path to choose")
	}
	return warnings
}

func firstFew(items []string, separator string) string {
	if len(items) <= maxNamed {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%s%d more", strings.Join(items[:maxNamed], separator), separator, len(items)-maxNamed)
}
