package graph

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/follow"
	"github.com/drill-tui/drill-tui/graph/internal/pathmap"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/distinct"
)

// resolvedFrames holds what each distinct parsed frame turned out to be.
type resolvedFrames struct {
	view        *view
	top         string
	texts       map[string]string
	files       map[string]*follow.File
	frames      map[trace.Frame]Frame
	searches    int      // how many lines have been searched for
	scans       int      // how many functions have been searched for in the whole repository
	isOtherCode bool     // a frame shows that the signal does not come from today's code
	notes       []string // warnings about the signal as a whole
}

// A placedFrame is a parsed frame and its file. With a version, that is the file's name in that version.
type placedFrame struct {
	trace.Frame
	match   pathmap.Match
	version *follow.Version
}

// newResolvedFrames starts with no frames. The caller closes its view.
func (g *Graph) newResolvedFrames(ctx context.Context) (*resolvedFrames, error) {
	top, err := filepath.Abs(g.options.Root)
	if err != nil {
		return nil, err
	}
	return &resolvedFrames{view: g.view(ctx), top: top, texts: map[string]string{}, files: map[string]*follow.File{}, frames: map[trace.Frame]Frame{}}, nil
}

func (f placedFrame) clues() follow.Clues {
	if f.match.SourceLine > 0 { // the rest describes the built file
		return follow.Clues{Line: f.match.SourceLine}
	}
	return follow.Clues{Line: f.Line, Column: f.Column, Function: f.Name, Qualified: f.Func, Quote: f.Quote, Callee: f.Callee}
}

func (g *Graph) resolveFrames(ctx context.Context, stacks []trace.Stack, code Snapshot) (*resolvedFrames, error) {
	r, err := g.newResolvedFrames(ctx)
	if err != nil {
		return nil, err
	}
	defer r.view.Close()
	parsed := distinctCalls(stacks)
	if len(parsed) == 0 {
		return r, nil
	}
	placed, err := r.place(ctx, parsed, code)
	if err != nil {
		return nil, err
	}
	r.isOtherCode = slices.ContainsFunc(sites(placed), func(site follow.Site) bool { return !r.file(site.File).Fits(site.Clues) })
	for _, f := range placed {
		if f.match.File != "" {
			r.frames[f.Frame] = r.inRepo(f)
		} else if !f.Doubtful || f.match.Choices != nil {
			r.frames[f.Frame] = outsideRepo(f.Frame, f.match)
		}
	}
	return r, ctx.Err()
}

// place finds each frame's file, in the code that printed the signal if that is known.
func (r *resolvedFrames) place(ctx context.Context, frames []trace.Frame, code Snapshot) ([]placedFrame, error) {
	files, err := r.view.Files()
	if err != nil {
		return nil, err
	}
	repo := pathmap.Repo{Top: r.top, Files: files, Text: r.text, Function: r.function, Defining: r.defining}
	version := r.openSnapshot(ctx, code)
	if version != nil {
		repo = r.repoAt(version)
	}
	var placed []placedFrame
	var wanted []string
	for i, match := range pathmap.Place(ctx, repo, frames) {
		placed = append(placed, placedFrame{frames[i], match, version})
		if match.File != "" {
			wanted = append(wanted, match.File)
		}
	}
	r.view.Load(distinct.Sorted(wanted))
	if version == nil {
		r.placeInReleases(ctx, placed)
	}
	return placed, nil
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

func (r *resolvedFrames) file(name string) *follow.File {
	if r.files[name] == nil {
		r.files[name] = follow.NewFile(r.text(name), r.view.Facts(name))
	}
	return r.files[name]
}

func (r *resolvedFrames) inRepo(f placedFrame) Frame {
	frame := r.follow(f)
	frame.Origin = OriginRepo
	if r.text(frame.File) != "" {
		frame.Path = filepath.Join(r.top, frame.File)
	}
	def, source := r.view.enclosing(frame.File, frame.Line)
	frame.Source = source
	frame.Symbol = def.Symbol
	frame.Qualified = def.Qualified
	today := follow.Clues{Line: frame.Line, Function: f.clues().Function}
	switch {
	case frame.Drift == DriftLost && frame.Was.Tree != "": // the function that has this line number now is another one
		frame.Symbol = frame.Was.Symbol
		frame.Qualified = frame.Was.Symbol
	case source == "": // a language that has no parser here
		frame.Symbol = f.Name
		frame.Qualified = f.Func
	case f.Name != def.Symbol && r.file(frame.File).ContradictsName(today):
		frame.TraceName = f.Func
	}
	return frame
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
	var ambiguous []string
	asked := map[string]bool{}
	for _, f := range frames {
		if f.Choices != nil && !asked[f.File] {
			asked[f.File] = true
			ambiguous = append(ambiguous, fmt.Sprintf("%s could be %s", f.File, firstFew(f.Choices, " or ")))
		}
	}
	warnings := append(r.driftWarnings(frames), r.notes...)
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
