package graph

import (
	"cmp"
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/graph/internal/follow"
	"github.com/drill-tui/drill-tui/graph/internal/pathmap"
	"github.com/drill-tui/drill-tui/internal/git"
)

// Drift says what became of a frame's line since the signal was printed.
type Drift string

// The kinds of drift. With the last two, the frame's Line is not the line that failed, and must not be marked as it.
const (
	DriftMoved    Drift = "moved"    // the same code is in another place
	DriftEdited   Drift = "edited"   // the code was changed or removed; Line is in its place
	DriftFunction Drift = "function" // only the function was found; Line declares it
	DriftLost     Drift = "lost"     // the code was not found; Line is still the signal's
)

var drifts = map[follow.Outcome]Drift{follow.Moved: DriftMoved, follow.Edited: DriftEdited, follow.InFunction: DriftFunction, follow.Lost: DriftLost}

// OldPlace is a frame's place in the code that printed the signal.
type OldPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Tree is the git tree that holds that code, if it is known. Symbol is then the function around the line there.
	Tree   string `json:"tree,omitempty"`
	Symbol string `json:"symbol,omitempty"`
	// Release is the tag or commit of that tree. It is empty for the tree of a run.
	Release string `json:"release,omitempty"`
}

// LineFits reports whether Line may be marked as the line that the signal means.
func (f *Frame) LineFits() bool { return f.Drift != DriftFunction && f.Drift != DriftLost }

// DriftText says in a few words what became of the line, such as "moved from line 4 of v1.2.0". It is "" without drift.
func (f *Frame) DriftText() string {
	if f.Drift == "" {
		return ""
	}
	was := fmt.Sprintf("line %d", f.Was.Line)
	if f.Was.File != f.File {
		was = fmt.Sprintf("%s:%d", f.Was.File, f.Was.Line)
	}
	if f.Was.Release != "" {
		was += " of " + f.Was.Release
	}
	switch f.Drift {
	case DriftMoved:
		return "moved from " + was
	case DriftEdited:
		return "edited since; was " + was
	case DriftFunction:
		return "somewhere in this function; was " + was
	default:
		return was + " is gone"
	}
}

// openSnapshot returns nil when the code is not known, or can no longer be read.
func (r *resolvedFrames) openSnapshot(ctx context.Context, code Snapshot) *follow.Version {
	if code.Tree == "" {
		return nil
	}
	repo, err := git.Open(ctx, r.top)
	var version *follow.Version
	if err == nil {
		version, err = follow.Open(ctx, repo.Borrowing(code.ObjectDirs...), code.Tree, r.today())
	}
	if err != nil {
		r.notes = append(r.notes, fmt.Sprintf("the code that failed cannot be read, so its lines may have moved since (%v)", err))
	}
	return version
}

func (r *resolvedFrames) today() follow.Today { return follow.Today{Text: r.text, File: r.file} }

func (r *resolvedFrames) repoAt(version *follow.Version) pathmap.Repo {
	function := func(file string, line int) string { return version.File(file).FunctionAt(line) }
	return pathmap.Repo{Top: r.top, Files: version.FilesWith(r.view.Under(".")), Text: version.Text, Function: function}
}

// maxSearches bounds the work on a huge signal. Further lines that do not fit count as lost.
const maxSearches = 500

func (r *resolvedFrames) maySearch() bool {
	r.searches++
	return r.searches <= maxSearches
}

// follow gives the frame's place today, and its drift.
func (r *resolvedFrames) follow(f placedFrame) Frame {
	file := f.match.File
	frame := Frame{File: file, Line: f.Line}
	was := &OldPlace{File: file, Line: f.Line}
	clues := follow.Clues{Line: f.Line, Function: f.Name, Qualified: f.Func, Quote: f.Quote, Callee: f.Callee}
	found := follow.Result{Line: f.Line, Outcome: follow.Lost}
	switch {
	case f.version != nil && !f.version.Differs(file):
		return frame
	case f.version != nil:
		was.Tree = f.version.Tree
		was.Release = f.version.Release
		was.Symbol = f.version.File(file).FunctionAt(f.Line)
		frame.File = cmp.Or(f.version.NameToday(file), file)
		if r.maySearch() {
			found = f.version.Follow(file, clues)
		}
	case r.text(file) == "" || r.file(file).Fits(clues):
		return frame
	case r.maySearch():
		found = r.file(file).Find(clues)
		if found.Outcome == follow.Same {
			return frame
		}
	}
	frame.Line = found.Line
	frame.Was = was
	frame.Drift = drifts[found.Outcome]
	if frame.Drift == "" && frame.File != file {
		frame.Drift = DriftMoved
	}
	return frame
}

// driftWarnings is about the frames whose code is not known. The others were followed through a diff, which is no guess.
func (r *resolvedFrames) driftWarnings(frames []Frame) []string {
	var misfits []string
	for _, f := range frames {
		if f.Was != nil && f.Was.Tree != "" && (f.LineFits() || f.Was.Release == "") {
			continue
		}
		if misfit := r.describeMisfit(&f); misfit != "" {
			misfits = append(misfits, misfit)
		}
	}
	if misfits == nil {
		return []string{}
	}
	return []string{"the trace may come from other code than is checked out: " + firstFew(misfits, "; ")}
}

func (r *resolvedFrames) describeMisfit(f *Frame) string {
	switch {
	case f.Drift == DriftLost && f.Was.Tree == "" && f.Line > r.file(f.File).Length():
		return fmt.Sprintf("%s has no line %d", f.File, f.Line)
	case f.TraceName != "":
		return fmt.Sprintf("%s:%d is in %s here, not %s", f.File, f.Line, cmp.Or(f.Qualified, "no function"), f.TraceName)
	case f.Drift == DriftLost:
		return fmt.Sprintf("the code of %s:%d is gone", f.Was.File, f.Was.Line)
	case f.Drift == DriftFunction:
		return fmt.Sprintf("%s:%d is somewhere in %s, which now starts at line %d", f.Was.File, f.Was.Line, f.Symbol, f.Line)
	case f.Drift != "":
		return fmt.Sprintf("%s:%d is now line %d", f.Was.File, f.Was.Line, f.Line)
	}
	return ""
}
