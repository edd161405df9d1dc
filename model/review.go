package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/review"
)

var errNoCommit = errors.New("nothing is committed yet, and a review or a PR is about a commit; commit the fix first")

// VerdictRequest is a person's review of HEAD.
type VerdictRequest struct {
	Verdict ledger.Verdict
	// Blockers that start with "file:line:" are marked in the diff.
	Blockers   []string
	Unverified []string
	Summary    string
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
	NoVerdict  bool       `json:"noVerdict,omitempty"`
	Role       string     `json:"role,omitempty"`
	RoleSource RoleSource `json:"roleSource,omitempty"`
	Head       string     `json:"head,omitempty"`
	Artifact   string     `json:"artifact,omitempty"`
}

// RecordVerdict records a person's review, bound to HEAD.
func (d *Drill) RecordVerdict(ctx context.Context, request VerdictRequest) (Review, error) {
	if request.Verdict != ledger.Pass && request.Verdict != ledger.Fail {
		return Review{}, fmt.Errorf("the verdict is PASS or FAIL, not %q", request.Verdict)
	}
	t, err := d.currentTask(ctx)
	if err != nil {
		return Review{}, err
	}
	head, err := t.committed(ctx)
	if err != nil {
		return Review{}, err
	}
	if request.Tree != "" && request.Tree != head.Tree {
		return Review{}, errors.New("the code that was shown is not what is committed now; commit it, or read the new diff, and review again")
	}
	user := d.author(ctx, t)
	reviewer := cmp.Or(strings.TrimSpace(request.By), user)
	answer := review.Answer{
		Pass: request.Verdict == ledger.Pass, Blockers: stated(request.Blockers), Unverified: stated(request.Unverified),
		Summary: strings.TrimSpace(request.Summary),
	}
	record := ledger.Record{By: reviewer, SelfReviewed: t.isAuthor(ctx, reviewer, reviewer == user)}
	return d.recordReview(ctx, t, head, review.Artifact{Answer: answer, Provider: reviewer}, record)
}

func stated(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return strings.TrimSpace(item) == "" })
}

// committed is HEAD, which a review and a PR are bound to.
func (t *task) committed(ctx context.Context) (git.Head, error) {
	if err := t.needRepo(); err != nil {
		return git.Head{}, err
	}
	head, err := t.repo.Head(ctx)
	if err == nil && head.Commit == "" {
		err = errNoCommit
	}
	return head, err
}

// isAuthor reports whether the reviewer wrote or co-wrote a commit of the change. Git's own user is known by address too.
func (t *task) isAuthor(ctx context.Context, reviewer string, isGitUser bool) bool {
	const format = "--format=%an%n%ae%n%(trailers:key=Co-authored-by,valueonly)"
	log := t.commitLog(ctx, format)
	if log == "" {
		log, _ = t.repo.Line(ctx, "log", "-1", "--no-show-signature", format, "HEAD", "--")
	}
	names := []string{reviewer}
	if address, _ := t.repo.Line(ctx, "config", "user.email"); isGitUser && address != "" {
		names = append(names, address)
	}
	// Someone who gives no name cannot be told apart from the author.
	return reviewer == "" || slices.ContainsFunc(strings.FieldsFunc(log, func(r rune) bool { return strings.ContainsRune("\n<>", r) }), func(author string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(author)) })
	})
}

// commitLog is git's log of the commits since the base, oldest first, or "".
func (t *task) commitLog(ctx context.Context, options ...string) string {
	base := t.baseCommit(ctx)
	if base == "" {
		return ""
	}
	log, _ := t.repo.Line(ctx, slices.Concat([]string{"log", "--reverse", "--no-merges", "--no-show-signature"}, options, []string{base + "..HEAD", "--"})...)
	return log
}

// recordReview keeps the artifact and appends the record, which says who reviewed.
func (d *Drill) recordReview(ctx context.Context, t *task, head git.Head, artifact review.Artifact, record ledger.Record) (Review, error) {
	if d.options.ReadOnly {
		return Review{}, ErrReadOnly
	}
	artifact.Task, artifact.Head, artifact.Role = t.ID(), head.Commit, record.Role
	content := []byte(artifact.Markdown())
	path, err := t.SaveArtifact("review", ".md", content)
	if err != nil {
		return Review{}, err
	}
	record.Kind, record.Verdict, record.Blockers, record.Text = ledger.KindReview, ledger.Fail, new(len(artifact.Blockers)), artifact.Summary
	if artifact.Pass {
		record.Verdict = ledger.Pass
	}
	record.Head, record.Tree, record.Log, record.SHA256 = head.Commit, head.Tree, path, ledger.DigestOf(content)
	if err := d.record(ctx, t, record); err != nil {
		return Review{}, err
	}
	return d.reviewOf(t, &record), nil
}

// reviewOf adds to a record the lists in its artifact, unless that has been tampered with.
func (d *Drill) reviewOf(t *task, record *ledger.Record) Review {
	result := Review{
		Task: t.ID(), Verdict: record.Verdict, Approved: gate.Approves(record), Summary: record.Text, By: record.By,
		SelfReviewed: record.SelfReviewed, NoVerdict: record.NoVerdict, Role: record.Role, Head: record.Head, Artifact: t.FindLog(record),
	}
	var artifact string
	if result.Artifact != "" && d.digests().Of(result.Artifact) == record.SHA256 {
		artifact, _ = textfile.Read(result.Artifact)
	}
	result.Blockers, result.Unverified = review.Findings(artifact)
	return result
}

// lastObjection is the latest review that was a verdict, if it did not pass.
func lastObjection(records []ledger.Record) *ledger.Record {
	last := gate.Latest(records, func(r *ledger.Record) bool { return r.Kind == ledger.KindReview && !r.NoVerdict })
	if last == nil || gate.Approves(last) {
		return nil
	}
	return last
}
