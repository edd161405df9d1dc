package graph

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/follow"
	"github.com/drill-tui/drill-tui/graph/internal/pathmap"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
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
	// Release is the tag or the short commit id that the tree was found by, and Commit is its full id. Both are empty for
	// the tree of a run.
	Release string `json:"release,omitempty"`
	Commit  string `json:"commit,omitempty"`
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
		return was + " was not found"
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
	return pathmap.Repo{Top: r.top, Files: version.FilesWith(r.view.Under(".")), Text: version.Text, Function: function, Defining: r.defining}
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
	clues := f.clues()
	was := &OldPlace{File: cmp.Or(f.match.Built, file), Line: clues.Line}
	found := follow.Result{Line: clues.Line, Outcome: follow.Lost}
	switch {
	case r.isUnchanged(f):
		return Frame{File: file, Line: clues.Line}
	case f.version != nil && f.match.Built == "":
		was.Tree = f.version.Tree
		was.Release = f.version.Release
		was.Commit = f.version.Commit
		was.Symbol = f.version.File(file).FunctionAt(clues.Line)
		clues = f.version.Clues(file, clues)
		if r.maySearch() {
			found = f.version.Follow(file, clues)
		}
		file = cmp.Or(f.version.NameToday(file), file)
	case r.maySearch():
		found = r.file(file).Find(clues)
		if found.Outcome > follow.Moved && f.match.Built == "" && r.file(file).Fits(clues) { // it only looked wrong
			return Frame{File: file, Line: clues.Line}
		}
	}
	if found.Outcome == follow.Lost {
		file, found = r.findInOtherFile(file, clues)
	}
	frame := Frame{File: file, Line: found.Line, Was: was, Drift: drifts[found.Outcome]}
	if frame.Drift == "" && file != was.File {
		frame.Drift = DriftMoved
	}
	if frame.Drift == "" && was.Tree == "" {
		frame.Was = nil
	}
	return frame
}

// isUnchanged reports whether there is no reason to look for the frame's line anywhere else.
func (r *resolvedFrames) isUnchanged(f placedFrame) bool {
	switch name := f.match.File; {
	case f.match.Built != "":
		return false
	case f.version != nil:
		return !f.version.Differs(name)
	default:
		isSuspect := r.isOtherCode && r.searches < maxSearches && r.file(name).LooksWrong(f.clues())
		return r.text(name) == "" || r.file(name).Fits(f.clues()) && !isSuspect
	}
}

// findInOtherFile looks for a function that has left its file. If it finds none, the line stays lost.
func (r *resolvedFrames) findInOtherFile(file string, clues follow.Clues) (string, follow.Result) {
	others := r.filesDefining(clues.Function, func(other string) bool {
		if path.Ext(other) != path.Ext(file) || project.IsTest(other) != project.IsTest(file) {
			return false
		}
		hasQuote := clues.Quote != "" && r.file(other).Find(clues).Outcome <= follow.Edited
		return hasQuote || path.Dir(other) == path.Dir(file) && r.file(other).Owns(clues)
	})
	if len(others) != 1 {
		return file, follow.Result{Line: clues.Line, Outcome: follow.Lost}
	}
	return others[0], r.file(others[0]).Find(clues)
}

// defining is pathmap's Repo.Defining.
func (r *resolvedFrames) defining(f trace.Frame, dir string) string {
	files := r.filesDefining(f.Name, func(file string) bool {
		isInPackage := dir == "." || strings.HasPrefix(file, dir+"/")
		isScript := syntax.LanguageOf(file).Family() == syntax.JavaScript
		return isInPackage && isScript && !project.IsTest(file) && r.file(file).Owns(follow.Clues{Function: f.Name, Qualified: f.Func})
	})
	if len(files) != 1 {
		return ""
	}
	return files[0]
}

// maxScans bounds how many names are searched for in the whole repository.
const maxScans = 24

func (r *resolvedFrames) filesDefining(name string, accept func(file string) bool) []string {
	if name == "" || r.scans == maxScans {
		return nil
	}
	r.scans++
	functions, _ := r.view.builtin().named(name, func(def Definition) bool { return def.Kind.IsFunction() }) // the built-in graph has no errors
	var files []string
	for _, function := range functions {
		if !slices.Contains(files, function.File) && accept(function.File) {
			files = append(files, function.File)
		}
	}
	return files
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
	case f.Drift == DriftLost && f.Was.Tree == "" && f.Was.File == f.File && f.Line > r.file(f.File).Length():
		return fmt.Sprintf("%s has no line %d", f.File, f.Line)
	case f.TraceName != "":
		return fmt.Sprintf("%s:%d is in %s here, not %s", f.File, f.Line, cmp.Or(f.Qualified, "no function"), f.TraceName)
	case f.Drift == DriftLost:
		return fmt.Sprintf("the code of %s:%d was not found", f.Was.File, f.Was.Line)
	case f.Drift == DriftFunction:
		return fmt.Sprintf("%s:%d is somewhere in %s, which now starts at line %d", f.Was.File, f.Was.Line, f.Symbol, f.Line)
	case f.Drift != "" && f.File != f.Was.File:
		return fmt.Sprintf("%s:%d is now %s:%d", f.Was.File, f.Was.Line, f.File, f.Line)
	case f.Drift != "":
		return fmt.Sprintf("%s:%d is now line %d", f.Was.File, f.Was.Line, f.Line)
	}
	return ""
}
