package model

import (
	"cmp"
	"context"
	"strconv"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/model/internal/craft"
)

type (
	// DiffFile is the change to one file.
	DiffFile = diff.File
	// DiffStatus says what happened to a file: "modified", "added", "deleted", "renamed" or "copied".
	DiffStatus = diff.Status
	// DiffHunk is one run of changed lines with its context.
	DiffHunk = diff.Hunk
	// DiffLine is one line of a hunk.
	DiffLine = diff.Line
	// DiffOp is a line's marker: " ", "+" or "-".
	DiffOp = diff.Op
)

// ReviewSheetRequest chooses what a reviewer is shown.
type ReviewSheetRequest struct {
	// Role is the configured default when empty.
	Role string
	// SinceFailed shows only what changed after the last failed review, if there is one.
	SinceFailed bool
}

// ReviewSheet is all that a person needs to review the change.
type ReviewSheet struct {
	// Files is the diff from the commit From to the code as it is now, whose id is Tree.
	Files      []DiffFile
	From, Tree string
	// Uncommitted files are in the diff, and must be committed before a verdict.
	Uncommitted []string
	// FailedAt is the commit of the last review, if that failed and the code has changed since.
	FailedAt string
	// Plan is about the whole change. Its Gate is the lint of the diff.
	Plan      ReviewPlan
	Role      Role
	EdgeCases []EdgeCase
	// Unnoticed are the parts of the fix that can be undone without a test failing.
	Unnoticed []Hunk
	// Last is the latest review, or nil. Marks are those of its blockers that name a place.
	Last  *Review
	Marks []Mark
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

// ReviewSheet gathers the diff and what is known about it. It writes nothing, and needs no task.
func (d *Drill) ReviewSheet(ctx context.Context, request ReviewSheetRequest) (ReviewSheet, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return ReviewSheet{}, err
	}
	if err := t.needRepo(); err != nil {
		return ReviewSheet{}, err
	}
	verdict, w, err := d.judge(ctx, t)
	if err != nil {
		return ReviewSheet{}, err
	}
	sheet := ReviewSheet{
		From: w.diffBase(), Tree: w.snapshot.Tree, Uncommitted: w.uncommitted(), EdgeCases: edgeCases(t, w),
		Unnoticed: t.unnoticedHunks(w.snapshot.Tree), Reviewer: d.author(ctx, t), Command: d.config.ReviewCommand,
	}
	if sheet.Role, err = d.role(t, request.Role); err != nil {
		return ReviewSheet{}, err
	}
	if last := verdict.Gate(GateReview).Record; last != nil {
		sheet.Last = new(d.reviewOf(t, last))
		sheet.Marks = marksOf(sheet.Last.Blockers)
	}
	if failed := lastObjection(t.records); failed != nil && cmp.Or(w.TreeOf(failed.Head), sheet.Tree) != sheet.Tree {
		sheet.FailedAt = failed.Head
	}
	if sheet.Files, err = t.diff(ctx, sheet.From, sheet.Tree); err != nil {
		return ReviewSheet{}, err
	}
	sheet.Plan = craft.LintFiles(sheet.Files, d.config.TestPaths...).Plan()
	if request.SinceFailed && sheet.FailedAt != "" {
		sheet.From = sheet.FailedAt
		sheet.Files, err = t.diff(ctx, sheet.From, sheet.Tree)
	}
	return sheet, err
}

func marksOf(blockers []string) []Mark {
	var marks []Mark
	for _, blocker := range blockers {
		if place := markedPlace().FindStringSubmatch(blocker); place != nil {
			line, _ := strconv.Atoi(place[2])
			marks = append(marks, Mark{File: place[1], Line: line, Text: place[3]})
		}
	}
	return marks
}
