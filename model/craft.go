package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/craft"
	"github.com/drill-tui/drill-tui/model/internal/review"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// DescriptionLint is the advice on a pull request's title and body.
	DescriptionLint = craft.Description
	// CommentLint is the advice on a review comment.
	CommentLint = craft.Comment
	// DiffLint is the advice on a diff's size and make-up. Its Plan method proposes how to review it.
	DiffLint = craft.DiffLint
	// ReviewPlan is an order in which to read a change.
	ReviewPlan = craft.Plan
	// Checklist is the habits of a good review.
	Checklist = craft.Checklist
	// LintIssue is one rule that fired.
	LintIssue = craft.Issue
	// LintIssues are those of one lint, in the order of their rules.
	LintIssues = craft.Issues
	// LintLevel is how much a LintIssue matters.
	LintLevel = craft.Level
	// FileChurn is how much one file of a diff changed.
	FileChurn = craft.FileChurn
	// ChecklistSections is the whole checklist, whatever the party.
	ChecklistSections = craft.Sections
	// Party is who is speaking in a review.
	Party = craft.Role
)

// The levels of a LintIssue.
const (
	LintBlocker = craft.Blocker
	LintWarn    = craft.Warn
	LintNit     = craft.Nit
	LintInfo    = craft.Info
)

// The parties to a review.
const (
	AsAuthor   = craft.Author
	AsReviewer = craft.Reviewer
	AsBoth     = craft.Both
)

// ParseParty checks the name of a party.
func ParseParty(name string) (Party, error) { return craft.ParseRole(name) }

// LintDescription judges a description whose first line is its title. Like the other lints, it also takes a JSON
// object that has the text under "text" or "message".
func LintDescription(text string) DescriptionLint { return craft.LintDescription(craft.Unwrap(text)) }

// LintComment judges a review comment.
func LintComment(text string, by Party) CommentLint { return craft.LintComment(craft.Unwrap(text), by) }

// WordingAdvice is what LintComment has against a reviewer's words, leaving out nits. No words get no advice.
func WordingAdvice(text string) (advice []string) {
	if text == "" {
		return nil
	}
	for _, issue := range LintComment(text, AsReviewer).Issues {
		if issue.Level == LintBlocker || issue.Level == LintWarn {
			advice = append(advice, issue.Message)
		}
	}
	return advice
}

// LintDiff judges a unified diff or a diffstat.
func LintDiff(text string) (DiffLint, error) { return craft.LintDiff(craft.Unwrap(text)) }

// ChecklistFor returns the checklist of one party, or of both.
func ChecklistFor(party Party) Checklist { return craft.ChecklistFor(party) }

// LintChange judges the branch's diff against the base, uncommitted edits included.
func (d *Drill) LintChange(ctx context.Context) (DiffLint, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (DiffLint, error) { return review.LintChange(ctx, t) })
}
