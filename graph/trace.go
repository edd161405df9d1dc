package graph

import (
	"context"
	"errors"
	"fmt"

	"github.com/drill-tui/drill-tui/graph/internal/paste"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// MaxSignalBytes is the size of the largest failure signal that Trace reads.
const MaxSignalBytes = 16 << 20

var errSignalTooLarge = errors.New("the failure signal is larger than 16 MiB; pass only the part that holds the failure, for example with tail or grep")

// Origin says whose code a frame is in.
type Origin string

// The origins of a frame.
const (
	OriginRepo     Origin = "repo"
	OriginExternal Origin = "external" // a dependency or the toolchain
	OriginUnknown  Origin = "unknown"  // no file fits, or several do
)

// Frame is one place in a failure signal.
type Frame struct {
	// For OriginRepo, File is relative to the repository's top, and File and Line are where the code is today.
	// Otherwise they are as the signal gave them.
	File string `json:"file"`
	Line int    `json:"line"`
	// Symbol is the bare name of the function around the line, and Qualified is its full one, such as Cart.Average.
	// For OriginRepo they come from the source and are empty at top level; otherwise they are the signal's.
	Symbol    string `json:"symbol"`
	Qualified string `json:"qualified,omitempty"`
	// TraceName is the signal's own name for the function, set only when the source disagrees with it.
	TraceName string `json:"traceName,omitempty"`
	Origin    Origin `json:"origin"`
	// Source says what named the symbol; it is empty when only the signal did.
	Source Source `json:"source"`
	// Repeats counts the further times that recursion passed through this frame.
	Repeats int `json:"repeats,omitempty"`
	// Choices are the repository's files that fit the path equally well.
	Choices []string `json:"choices,omitempty"`
	// Dependency is the library or package of an external frame, such as net/http.
	Dependency string `json:"dependency,omitempty"`
	// Path is the absolute path of the frame's source, when that is on this machine.
	Path string `json:"path,omitempty"`
	// Drift says what became of the line since the signal was printed. It is empty if nothing is known to have.
	Drift Drift `json:"drift,omitempty"`
	// Was is the place in the code that printed the signal. It is set when the line has drifted, and when that code is
	// known and its file has changed since.
	Was *OldPlace `json:"was,omitempty"`
}

// Stack is one thread, exception or diagnostic.
type Stack struct {
	Title  string  `json:"title"`  // such as "goroutine 1 [running]" or "Caused by …"
	Count  int     `json:"count"`  // how many identical stacks this stands for; at least 1
	Frames []Frame `json:"frames"` // innermost first
}

// Trace is a failure signal, resolved against the repository.
type Trace struct {
	// Message is the root cause's, or with several failures the first one's.
	Message string `json:"message"`
	// Top is where to start reading: the root cause's innermost frame in the repository. It points into Stacks.
	Top *Frame `json:"top"`
	// Frames has each distinct file and line once, in the order of Stacks.
	Frames []Frame `json:"frames"`
	// Stacks has the root cause's or the failing thread's first.
	Stacks   []Stack  `json:"stacks"`
	Warnings []string `json:"warnings"`
	// Signal is the text that was read.
	Signal []byte `json:"-"`
}

// Trace finds the frames in whatever was pasted: a panic, a traceback, a test report, compiler errors or prose.
// Text without any is looked up among the strings in the source, and those that fit become its frames. If none fits,
// that is no error: the Trace is empty.
func (g *Graph) Trace(ctx context.Context, signal []byte) (Trace, error) {
	t, err := g.TraceOn(ctx, signal, Snapshot{})
	if err != nil || len(t.Frames) > 0 {
		return t, err
	}
	return g.traceMessage(ctx, t)
}

// Snapshot is code that git has stored.
type Snapshot struct {
	// Tree is the id of a git tree. When it is empty, the code is not known.
	Tree string
	// ObjectDirs are further folders of git objects, for a tree that the repository itself does not hold.
	ObjectDirs []string
}

// TraceOn is Trace for a signal that is known to come from the given code. The frames are found there, and followed to
// the files as they are now. A text without frames is not looked up.
func (g *Graph) TraceOn(ctx context.Context, signal []byte, code Snapshot) (Trace, error) {
	if len(signal) > MaxSignalBytes {
		return Trace{}, errSignalTooLarge
	}
	t, err := g.resolveReport(ctx, trace.Parse(paste.Lines(textfile.Decode(signal))), code)
	if err != nil {
		return Trace{}, fmt.Errorf("resolve the failure signal: %w", err)
	}
	t.Signal = signal
	return t, nil
}

func (g *Graph) resolveReport(ctx context.Context, report trace.Report, code Snapshot) (Trace, error) {
	r, err := g.resolveFrames(ctx, report.Stacks, code)
	if err != nil {
		return Trace{}, err
	}
	t := Trace{Message: report.Message, Frames: []Frame{}, Stacks: []Stack{}}
	for _, parsed := range report.Stacks {
		stack, start := r.stack(parsed)
		if len(stack.Frames) == 0 {
			continue
		}
		if t.Top == nil {
			t.Top = firstInRepo(stack.Frames[start:], stack.Frames[:start])
		}
		t.Stacks = append(t.Stacks, stack)
	}
	t.Frames = distinctFrames(t.Stacks)
	t.Warnings = r.warnings(t.Frames)
	return t, nil
}

func firstInRepo(lists ...[]Frame) *Frame {
	for _, frames := range lists {
		for i := range frames {
			if frames[i].Origin == OriginRepo {
				return &frames[i]
			}
		}
	}
	return nil
}

func distinctFrames(stacks []Stack) []Frame {
	type place struct {
		file    string
		line    int
		oldLine int // several lines may have drifted to one
	}
	frames := []Frame{}
	seen := map[place]bool{}
	for _, stack := range stacks {
		for _, f := range stack.Frames {
			at := place{f.File, f.Line, f.Line}
			if f.Was != nil {
				at.oldLine = f.Was.Line
			}
			if !seen[at] {
				seen[at] = true
				frames = append(frames, f)
			}
		}
	}
	return frames
}
