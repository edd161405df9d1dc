package lookup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// How many files get each kind of checklist line.
const (
	successChecks   = 20
	failureChecks   = 10
	dependentChecks = 20
)

// DiffRequest asks what the branch changes. Whatever is left empty is the task's or the configured one.
type DiffRequest struct {
	Base  string
	Depth int
}

// DiffResult is what differs from the base, uncommitted changes included, and what depends on that.
type DiffResult struct {
	graph.Provenance
	// Base is empty when it could not be compared; the changes are then those since HEAD, and Note says so.
	Base    string            `json:"base"`
	Note    string            `json:"note"`
	Changed []string          `json:"changed"`
	Deleted []string          `json:"deleted"`
	Ripple  []graph.Dependent `json:"ripple"`
	// Truncated means that the ripple reaches further than it lists.
	Truncated bool `json:"truncated"`
	// Checklist proposes things to try; each can become an edge case.
	Checklist []string `json:"checklist"`
	// Functions are those that have a changed line.
	Functions []graph.Definition `json:"-"`

	commit string // what was compared with
}

// Empty reports whether nothing has changed.
func (r DiffResult) Empty() bool { return len(r.Changed)+len(r.Deleted) == 0 }

// Summary counts what the diff found, in a phrase.
func (r DiffResult) Summary() string {
	summary := phrase.Count(len(r.Changed), "file") + " changed"
	if len(r.Deleted) > 0 {
		summary += fmt.Sprintf(", %d deleted", len(r.Deleted))
	}
	return summary + ", " + phrase.Count(len(r.Ripple), "dependent")
}

// Diff lists the changed files and their dependents.
func Diff(ctx context.Context, t *task.Task, request DiffRequest) (DiffResult, error) {
	if request.Depth < 0 {
		return DiffResult{}, fmt.Errorf("a depth of %d finds nothing; use 1 for the direct dependents", request.Depth)
	}
	comparison, err := t.Compare(ctx, request.Base)
	if err != nil {
		return DiffResult{}, err
	}
	result := DiffResult{Base: cmp.Or(request.Base, t.Base), Changed: []string{}, Deleted: []string{}, commit: comparison.From}
	if comparison.IsFromHead {
		result.Note = fmt.Sprintf("the base %s cannot be compared with HEAD, so only uncommitted changes count", result.Base)
		result.Base = ""
	}
	var wholeFiles []graph.Change
	for _, change := range comparison.Changes {
		if change.Status == git.Deleted {
			result.Deleted = append(result.Deleted, change.Path)
			continue
		}
		result.Changed = append(result.Changed, change.Path)
		wholeFiles = append(wholeFiles, graph.Change{File: change.Path})
	}
	ripple, err := t.Graph().Dependents(ctx, wholeFiles, cmp.Or(request.Depth, t.Config().RippleDepth))
	if err != nil {
		return DiffResult{}, err
	}
	result.Provenance = ripple.Provenance
	result.Ripple = ripple.Files
	result.Truncated = ripple.Truncated
	lines, err := t.ChangedLines(ctx, comparison)
	for _, change := range lines {
		result.Functions = append(result.Functions, touchedFunctions(ripple.Changed, change)...)
	}
	result.Checklist = checklist(t.Workspace.IsTest, result, ripple.Changed, lines)
	return result, err
}

// DiffRecord is the record of an answer of Diff, for the blast gate.
func DiffRecord(result DiffResult) ledger.Record {
	record := ledger.Record{
		Kind: ledger.KindBlast, Cmd: "git diff --name-only " + git.Short(result.commit), Base: result.Base,
		Files: slices.Clone(result.Changed), Text: result.Summary(), Note: sourceNote(result.Note, result.Provenance),
	}
	for _, dependent := range result.Ripple {
		record.Files = append(record.Files, dependent.File)
	}
	return capped(record)
}

// checklist is about the code, and about tests only when nothing else has changed.
func checklist(isTest func(string) bool, result DiffResult, defined []graph.Definition, changes []graph.Change) []string {
	items := []string{}
	code := slices.DeleteFunc(slices.Clone(changes), func(c graph.Change) bool { return isTest(c.File) })
	if len(code) > 0 {
		changes = code
	}
	for i, change := range firstOf(changes, successChecks) {
		subject := change.File
		if names := changedFunctions(defined, change); len(names) > 0 {
			subject = phrase.List(names, 3) + " in " + change.File
		}
		items = append(items, subject+": ordinary input gives the result it gave before")
		if i < failureChecks {
			items = append(items, subject+": empty, extreme and invalid input is handled or refused")
		}
	}
	for _, file := range firstOf(result.Deleted, successChecks) {
		items = append(items, file+": nothing still needs it, now that it is deleted")
	}
	dependents := slices.DeleteFunc(slices.Clone(result.Ripple), func(x graph.Dependent) bool { return isTest(x.File) })
	for _, dependent := range firstOf(dependents, dependentChecks) {
		items = append(items, fmt.Sprintf("%s: its use of %s still works", dependent.File, dependent.Via))
	}
	return items
}

func changedFunctions(defined []graph.Definition, change graph.Change) (names []string) {
	for _, function := range touchedFunctions(defined, change) {
		names = append(names, function.Qualified)
	}
	return names
}

func touchedFunctions(defined []graph.Definition, change graph.Change) []graph.Definition {
	return slices.DeleteFunc(change.Touched(defined), func(d graph.Definition) bool { return !d.Kind.IsFunction() })
}
