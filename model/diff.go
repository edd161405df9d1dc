package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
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

// Diff lists the changed files and their dependents. It records nothing; RecordDiff does.
func (d *Drill) Diff(ctx context.Context, request DiffRequest) (DiffResult, error) {
	if request.Depth < 0 {
		return DiffResult{}, fmt.Errorf("a depth of %d finds nothing; use 1 for the direct dependents", request.Depth)
	}
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return DiffResult{}, err
	}
	c, err := d.compare(ctx, t, request.Base)
	if err != nil {
		return DiffResult{}, err
	}
	result := DiffResult{Base: cmp.Or(request.Base, t.info.Base), Changed: []string{}, Deleted: []string{}, commit: c.from}
	if c.fellBack {
		result.Base, result.Note = "", fmt.Sprintf("the base %s cannot be compared with HEAD, so only uncommitted changes count", result.Base)
	}
	var whole []graph.Change
	for _, change := range c.changes {
		if change.Status == git.Deleted {
			result.Deleted = append(result.Deleted, change.Path)
		} else {
			result.Changed, whole = append(result.Changed, change.Path), append(whole, graph.Change{File: change.Path})
		}
	}
	ripple, err := d.graph(t).Dependents(ctx, whole, cmp.Or(request.Depth, d.config.RippleDepth))
	if err != nil {
		return DiffResult{}, err
	}
	result.Provenance, result.Ripple, result.Truncated = ripple.Provenance, ripple.Files, ripple.Truncated
	lines, err := c.lines(ctx, t)
	result.Checklist = d.checklist(result, ripple.Changed, lines)
	return result, err
}

// RecordDiff records an answer of Diff for the blast gate, and reports whether it did. No changes are not recorded.
func (d *Drill) RecordDiff(ctx context.Context, result DiffResult) (bool, error) {
	if result.Empty() {
		return false, nil
	}
	record := ledger.Record{
		Kind: ledger.KindBlast, Cmd: "git diff --name-only " + git.Short(result.commit), Base: result.Base,
		Files: slices.Clone(result.Changed), Text: result.Summary(), Note: lookupNote(result.Note, result.Provenance),
	}
	for _, dependent := range result.Ripple {
		record.Files = append(record.Files, dependent.File)
	}
	return d.recordAnswer(ctx, record)
}

// checklist is about the code, and about tests only when nothing else has changed.
func (d *Drill) checklist(result DiffResult, defined []graph.Definition, changes []graph.Change) []string {
	checklist := []string{}
	if code := slices.DeleteFunc(slices.Clone(changes), func(c graph.Change) bool { return d.isTest(c.File) }); len(code) > 0 {
		changes = code
	}
	for i, change := range changes[:min(len(changes), successChecks)] {
		subject := change.File
		if names := changedFunctions(defined, change); len(names) > 0 {
			subject = phrase.List(names, 3) + " in " + change.File
		}
		if checklist = append(checklist, subject+": ordinary input gives the result it gave before"); i < failureChecks {
			checklist = append(checklist, subject+": empty, extreme and invalid input is handled or refused")
		}
	}
	for _, file := range result.Deleted[:min(len(result.Deleted), successChecks)] {
		checklist = append(checklist, file+": nothing still needs it, now that it is deleted")
	}
	dependents := slices.DeleteFunc(slices.Clone(result.Ripple), func(x graph.Dependent) bool { return d.isTest(x.File) })
	for _, dependent := range dependents[:min(len(dependents), dependentChecks)] {
		checklist = append(checklist, fmt.Sprintf("%s: its use of %s still works", dependent.File, dependent.Via))
	}
	return checklist
}

func changedFunctions(defined []graph.Definition, change graph.Change) (names []string) {
	for _, definition := range change.Touched(defined) {
		if definition.Kind.IsFunction() {
			names = append(names, definition.Qualified)
		}
	}
	return names
}

// comparison is how the working tree differs from a commit.
type comparison struct {
	from, tree string
	changes    []git.Change
	// fellBack means that the base could not be compared, so from is HEAD.
	fellBack bool
}

// compare holds the working tree against a base, or with "" against the task's.
func (d *Drill) compare(ctx context.Context, t *task, base string) (c comparison, err error) {
	if err := t.needRepo(); err != nil {
		return c, err
	}
	now, err := d.snapshot(ctx, t)
	if err != nil {
		return c, err
	}
	if c.tree = now.Tree; base == "" {
		c.from = t.baseCommit(ctx)
	} else {
		c.from = t.repo.MergeBase(ctx, base, "HEAD")
	}
	if c.from == "" {
		c.from, c.fellBack = now.Head.Commit, now.Head.Commit != ""
	}
	if c.from == "" {
		if c.from, err = t.repo.EmptyTree(ctx); err != nil {
			return c, err
		}
	}
	c.changes, err = t.repo.Changes(ctx, c.from, c.tree)
	return c, err
}

// lines lists the files that were added or edited, each with its changed lines. A removal marks the line before it.
func (c comparison) lines(ctx context.Context, t *task) (changes []graph.Change, err error) {
	if len(c.changes) == 0 {
		return nil, nil
	}
	patch, err := t.repo.BarePatch(ctx, c.from, c.tree, "")
	for _, file := range diff.Parse(patch) {
		change := graph.Change{File: file.Path}
		for _, hunk := range file.Hunks {
			for line := range max(hunk.NewLines, 1) {
				change.Lines = append(change.Lines, max(hunk.NewStart+line, 1))
			}
		}
		changes = append(changes, change)
	}
	return changes, err
}

func (t *task) diff(ctx context.Context, from, to string) ([]diff.File, error) {
	patch, err := t.repo.Patch(ctx, from, to)
	return diff.Parse(patch), err
}
