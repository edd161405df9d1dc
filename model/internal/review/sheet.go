package review

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/craft"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// SheetRequest chooses what a reviewer is shown.
type SheetRequest struct {
	// Role is the configured default when empty.
	Role string
	// SinceFailed shows only what changed after the last failed review, if there is one.
	SinceFailed bool
}

// Sheet is all that a person needs to review the change.
type Sheet struct {
	// Files is the diff from the commit From to the code as it is now, whose id is Tree.
	Files      []diff.File
	From, Tree string
	// Uncommitted files are in the diff, and must be committed before a verdict.
	Uncommitted []string
	// UncommittedLines has, by file, the lines that HEAD lacks.
	UncommittedLines map[string][]int
	// OldTests are the places where the change edits, extends or deletes a test that was there before. Line 0 is a whole file.
	OldTests []Mark
	// Ticked are the items of the role's checklist that were ticked on this code.
	Ticked []string
	// FailedAt is the commit of the last review, if that failed and the code has changed since.
	FailedAt string
	// Plan is about the whole change. Its Gate is the lint of the diff.
	Plan      craft.Plan
	Role      reviewer.Role
	EdgeCases []judge.EdgeCase
	// Unnoticed are the parts of the fix that can be undone without a test failing.
	Unnoticed []ledger.Hunk
	// Last is the latest review, or nil.
	Last *Review
	// Blockers are those of all reviews, open or resolved.
	Blockers []blocker.Blocker
	// ResolvedByPass has the numbers of the open blockers that a PASS on this code would resolve.
	ResolvedByPass []int
	// Marks are the open blockers that name a place. Their lines are those of FailedAt, or else of Tree.
	Marks []Mark
	// Places has the same by the blocker's number, at the line of Tree that it has moved to.
	Places map[int]Mark
	// Reviewer is git's user, and Command the configured program; either may be "".
	Reviewer, Command string
}

// Mark is a remark on a line.
type Mark struct {
	File string
	Line int
	Text string
}

// String is the mark in the form that a blocker has.
func (m Mark) String() string { return m.File + ":" + strconv.Itoa(m.Line) + ": " + m.Text }

var markedPlace = lazyre.New("^`?([^:`]+):(\\d{1,9})(?:[:-]\\d+)?`?[:,]?\\s*(.*)")

// GatherSheet gathers the diff and what is known about it. It writes nothing, and the task may be a draft.
func GatherSheet(ctx context.Context, t *task.Task, request SheetRequest) (Sheet, error) {
	if err := t.NeedRepo(); err != nil {
		return Sheet{}, err
	}
	now, err := judge.Audit(ctx, t)
	if err != nil {
		return Sheet{}, err
	}
	tree := now.Snapshot().Tree
	sheet := Sheet{
		Tree: tree, Uncommitted: now.Uncommitted(), EdgeCases: now.EdgeCases,
		Unnoticed: recorded.UnnoticedHunks(t.Records, tree), Reviewer: t.Author(ctx), Command: t.Config().ReviewCommand,
	}
	if sheet.From, err = now.DiffBase(); err != nil {
		return Sheet{}, err
	}
	if sheet.Role, err = FindRole(t, request.Role); err != nil {
		return Sheet{}, err
	}
	sheet.Blockers = facts.Blockers(ctx, t)
	if last := now.Gate(gate.Review).Record; last != nil {
		sheet.Last = new(reviewOf(t, last, sheet.Blockers))
	}
	if failed := lastObjection(t.Records); failed != nil {
		if seen := now.TreeOf(failed.Head); seen != "" && seen != tree {
			sheet.FailedAt = failed.Head
		}
	}
	asReviewed := placesOf(ctx, t, sheet.Blockers, cmp.Or(sheet.FailedAt, tree))
	for _, number := range slices.Sorted(maps.Keys(asReviewed)) {
		sheet.Marks = append(sheet.Marks, asReviewed[number])
	}
	sheet.Places = placesOf(ctx, t, sheet.Blockers, tree)
	sheet.ResolvedByPass = resolvedByPass(ctx, t, sheet.Blockers, now.Snapshot())
	sheet.Ticked = tickedOn(t, tree)
	if sheet.UncommittedLines, err = uncommittedLines(ctx, t, now.Snapshot()); err != nil {
		return Sheet{}, err
	}
	if sheet.Files, err = t.Diff(ctx, sheet.From, tree); err != nil {
		return Sheet{}, err
	}
	sheet.Plan = craft.LintFiles(sheet.Files, t.Config().TestPaths...).Plan()
	sheet.OldTests = changedOldTests(now.World, sheet.From, sheet.Files)
	if request.SinceFailed && sheet.FailedAt != "" {
		sheet.From = sheet.FailedAt
		sheet.Files, err = t.Diff(ctx, sheet.From, tree)
	}
	return sheet, err
}

// LintChange judges the branch's diff against the base, uncommitted edits included.
func LintChange(ctx context.Context, t *task.Task) (craft.DiffLint, error) {
	if err := t.NeedRepo(); err != nil {
		return craft.DiffLint{}, err
	}
	world, err := judge.Observe(ctx, t)
	if err != nil {
		return craft.DiffLint{}, err
	}
	base, err := world.DiffBase()
	if err != nil {
		return craft.DiffLint{}, err
	}
	files, err := t.Diff(ctx, base, world.Snapshot().Tree)
	return craft.LintFiles(files, t.Config().TestPaths...), err
}

// resolvedByPass tries a PASS on a copy of the ledger, so that the rule stays in the package blocker.
func resolvedByPass(ctx context.Context, t *task.Task, blockers []blocker.Blocker, now *git.Snapshot) []int {
	open := blocker.Open(blockers)
	if len(open) == 0 {
		return nil
	}
	passed := *t
	pass := ledger.Record{Kind: ledger.KindReview, Verdict: ledger.Pass, Blockers: new(0), Head: now.Head.Commit, Tree: now.Tree}
	passed.Records = append(slices.Clone(t.Records), pass)
	afterwards := facts.Blockers(ctx, &passed)
	var numbers []int
	for _, each := range open {
		if !blocker.IsOpenAmong(afterwards, each.Number) {
			numbers = append(numbers, each.Number)
		}
	}
	return numbers
}

func uncommittedLines(ctx context.Context, t *task.Task, now *git.Snapshot) (map[string][]int, error) {
	if !now.Dirty() {
		return nil, nil
	}
	head, err := t.HeadOrEmpty(ctx, now.Head)
	if err != nil {
		return nil, err
	}
	edits, err := t.Diff(ctx, head, now.Tree)
	lines := map[string][]int{}
	for _, file := range edits {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if line.Op == diff.Add {
					lines[file.Path] = append(lines[file.Path], line.New)
				}
			}
		}
	}
	return lines, err
}

// placesOf finds the open blockers in a commit or tree, by their numbers. Each line is followed through the edits
// since the review that stated it.
func placesOf(ctx context.Context, t *task.Task, blockers []blocker.Blocker, code string) map[int]Mark {
	places := map[int]Mark{}
	editsSince := map[string][]diff.File{}
	for _, open := range blocker.Open(blockers) {
		place := markedPlace().FindStringSubmatch(open.Text)
		if place == nil || !git.IsObjectID(open.StatedAt) {
			continue
		}
		edits, isKnown := editsSince[open.StatedAt]
		if !isKnown {
			var err error
			if edits, err = t.Diff(ctx, open.StatedAt, code); err != nil {
				continue // git no longer has the commit, so the blocker has only its text
			}
			editsSince[open.StatedAt] = edits
		}
		line, _ := strconv.Atoi(place[2])
		places[open.Number] = Mark{File: place[1], Line: line, Text: place[3]}.after(edits)
	}
	return places
}

// after is the mark at the place that some edits move it to.
func (m Mark) after(edits []diff.File) Mark {
	for _, file := range edits {
		if file.OldPath == m.File && file.Status != diff.Copied {
			return Mark{File: file.Path, Line: file.Follow(m.Line), Text: m.Text}
		}
	}
	return m
}
