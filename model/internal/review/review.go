// Package review records reviews of the committed change, by a person or by the configured program, and gathers what a
// reviewer is shown.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// VerdictRequest is a person's review of HEAD.
type VerdictRequest struct {
	Verdict ledger.Verdict
	// Blockers that start with "file:line:" are marked in the diff.
	Blockers   []string
	Unverified []string
	Summary    string
	// Resolve has the numbers of open blockers that are resolved. A PASS on changed code resolves all of them.
	Resolve []int
	// By is the reviewer's name; "" is git's user.
	By string
	// Tree, if set, is the ReviewSheet's. The verdict is refused unless HEAD has that code.
	Tree string
}

// Review is a recorded review.
type Review struct {
	Task    string         `json:"task"`
	Verdict ledger.Verdict `json:"verdict"`
	// Approved is a PASS without blockers.
	Approved     bool     `json:"approved"`
	Blockers     []string `json:"blockers"`
	Unverified   []string `json:"unverified"`
	Summary      string   `json:"summary"`
	By           string   `json:"by,omitempty"`
	SelfReviewed bool     `json:"selfReviewed"`
	// NoVerdict marks a FAIL that is the program's own: Summary says what went wrong.
	NoVerdict  bool            `json:"noVerdict,omitempty"`
	Role       string          `json:"role,omitempty"`
	RoleSource reviewer.Source `json:"roleSource,omitempty"`
	Head       string          `json:"head,omitempty"`
	Artifact   string          `json:"artifact,omitempty"`
	// Resolved has the numbers of the blockers that this review names as resolved.
	Resolved []int `json:"resolved,omitempty"`
	// OpenBlockers are those of this review and of earlier ones that no review has resolved.
	OpenBlockers []blocker.Blocker `json:"openBlockers,omitempty"`
}

// RecordVerdict records a person's review, bound to HEAD.
func RecordVerdict(ctx context.Context, t *task.Task, request VerdictRequest) (Review, error) {
	if request.Verdict != ledger.Pass && request.Verdict != ledger.Fail {
		return Review{}, fmt.Errorf("the verdict is PASS or FAIL, not %q", request.Verdict)
	}
	head, err := t.Committed(ctx)
	if err != nil {
		return Review{}, err
	}
	if request.Tree != "" && request.Tree != head.Tree {
		return Review{}, errors.New("the code that was shown is not what is committed now; commit it, or read the new diff, and review again")
	}
	if err := checkOpen(facts.Blockers(ctx, t), request.Resolve); err != nil {
		return Review{}, err
	}
	user := t.Author(ctx)
	name := cmp.Or(strings.TrimSpace(request.By), user)
	isOwnChange, err := isAuthor(ctx, t, name, name == user)
	if err != nil {
		return Review{}, err
	}
	answer := reviewer.Answer{
		Pass: request.Verdict == ledger.Pass, Blockers: withoutBlanks(request.Blockers), Unverified: withoutBlanks(request.Unverified),
		Summary: strings.TrimSpace(request.Summary),
	}
	claim := ledger.Record{By: name, SelfReviewed: isOwnChange}
	claim.EditRare().Resolves = distinct.Sorted(request.Resolve)
	return record(ctx, t, head, reviewer.Artifact{Answer: answer, Provider: name}, claim)
}

// checkOpen refuses a number that is not an open blocker's.
func checkOpen(blockers []blocker.Blocker, numbers []int) error {
	var open []string
	for _, b := range blocker.Open(blockers) {
		open = append(open, fmt.Sprintf("%d (%s)", b.Number, phrase.Cut(b.Text, 60)))
	}
	for _, number := range numbers {
		switch {
		case len(open) == 0:
			return fmt.Errorf("blocker %d cannot be resolved, because no blocker is open; give the verdict without it", number)
		case !blocker.IsOpenAmong(blockers, number):
			return fmt.Errorf("no open blocker has the number %d; choose from %s", number, strings.Join(open, ", "))
		}
	}
	return nil
}

func withoutBlanks(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return strings.TrimSpace(item) == "" })
}

// isAuthor reports whether someone wrote or co-wrote a commit of the change. Git's own user is known by address too.
func isAuthor(ctx context.Context, t *task.Task, name string, isGitUser bool) (bool, error) {
	if name == "" { // someone who gives no name cannot be told apart from the author
		return true, nil
	}
	const format = "--format=%an%n%ae%n%(trailers:key=Co-authored-by,valueonly)"
	log, err := t.CommitLog(ctx, format)
	if log == "" && err == nil {
		log, err = t.Repo.Line(ctx, "log", "-1", "--no-show-signature", format, "HEAD", "--")
	}
	address := ""
	if isGitUser {
		address, _ = t.Repo.Line(ctx, "config", "user.email") // fails when none is set
	}
	for author := range strings.FieldsFuncSeq(log, func(r rune) bool { return strings.ContainsRune("\n<>", r) }) {
		author = strings.TrimSpace(author)
		if strings.EqualFold(author, name) || address != "" && strings.EqualFold(author, address) {
			return true, nil
		}
	}
	return false, err
}

// record keeps the artifact and appends the review's record, in which the caller has said who reviewed.
func record(ctx context.Context, t *task.Task, head git.Head, artifact reviewer.Artifact, claim ledger.Record) (Review, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return Review{}, err
	}
	artifact.Task = t.ID
	artifact.Head = head.Commit
	artifact.Role = claim.Role
	content := []byte(artifact.Markdown())
	path, err := t.Folder.SaveArtifact("review", ".md", content)
	if err != nil {
		return Review{}, err
	}
	claim.Kind = ledger.KindReview
	claim.Verdict = ledger.Fail
	if artifact.Pass {
		claim.Verdict = ledger.Pass
	}
	claim.Blockers = new(len(artifact.Blockers))
	claim.Text = artifact.Summary
	claim.Head = head.Commit
	claim.Tree = head.Tree
	claim.Log = path
	claim.SHA256 = ledger.DigestOf(content)
	if err := evidence.Append(ctx, t, claim); err != nil {
		return Review{}, err
	}
	return reviewOf(t, &claim, facts.Blockers(ctx, t)), nil
}

// reviewOf presents the latest review.
func reviewOf(t *task.Task, record *ledger.Record, blockers []blocker.Blocker) Review {
	result := Review{
		Task: t.ID, Verdict: record.Verdict, Approved: gate.Approves(record), Summary: record.Text, By: record.By,
		SelfReviewed: record.SelfReviewed, NoVerdict: record.NoVerdict, Role: record.Role, Head: record.Head, Artifact: t.Folder.FindLog(record),
		Resolved: record.Resolves(), OpenBlockers: blocker.Open(blockers),
	}
	result.Blockers, result.Unverified = facts.ReviewFindings(t, record)
	return result
}

// lastObjection is the latest review that was a verdict, if it did not pass.
func lastObjection(records []ledger.Record) *ledger.Record {
	last := recorded.Latest(records, func(r *ledger.Record) bool { return r.Kind == ledger.KindReview && !r.NoVerdict })
	if last == nil || gate.Approves(last) {
		return nil
	}
	return last
}

// FindRole returns a reviewer's role; "" is the configured default.
func FindRole(t *task.Task, id string) (reviewer.Role, error) {
	library := reviewer.Library{
		Project: filepath.Join(t.Root, ".dsh", "roles"), User: workspace.InDSHHome("roles"), MaxToolCalls: t.Config().MaxReviewToolCalls,
	}
	return library.Find(cmp.Or(id, t.Config().DefaultRole, reviewer.DefaultRole))
}
