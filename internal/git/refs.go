package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Head is what is checked out. Commit and Tree are empty before the first commit, Branch when detached.
type Head struct {
	Commit string
	Tree   string
	Branch string
}

// Head reads what is checked out.
func (r *Repo) Head(ctx context.Context) (Head, error) {
	head := Head{Branch: r.Branch(ctx)}
	out, err := r.Line(ctx, "log", "-1", "--format=%H %T", "--ignore-missing", "HEAD", "--")
	head.Commit, head.Tree, _ = strings.Cut(out, " ")
	return head, err
}

// Branch is the short name of the current branch, or "" when HEAD is detached. Under jj, which always detaches
// HEAD, it is the bookmark on HEAD.
func (r *Repo) Branch(ctx context.Context) string {
	data, _ := os.ReadFile(filepath.Join(r.GitDir, "HEAD"))
	branch, attached := strings.CutPrefix(strings.TrimSpace(string(data)), "ref: refs/heads/")
	if !attached {
		return r.bookmark(ctx)
	}
	if branch == ".invalid" { // the reftable format keeps HEAD elsewhere
		branch, _ = r.Line(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
	}
	return branch
}

// bookmark is the only jj bookmark on HEAD. It is "" if there are none or several, or jj is not in use.
func (r *Repo) bookmark(ctx context.Context) string {
	if _, err := os.Stat(filepath.Join(r.Top, ".jj")); err != nil {
		return ""
	}
	// jj exports each bookmark as a git branch.
	listing, _ := r.Line(ctx, "for-each-ref", "--points-at=HEAD", "--format=%(refname:lstrip=2)", "refs/heads")
	if strings.Contains(listing, "\n") {
		return ""
	}
	return listing
}

// Commit resolves a revision to a commit id; it is "" when there is no such commit.
func (r *Repo) Commit(ctx context.Context, revision string) (string, error) {
	return r.resolve(ctx, revision+"^{commit}")
}

// Tree resolves a revision to a tree id; it is "" when there is no such tree.
func (r *Repo) Tree(ctx context.Context, revision string) (string, error) {
	return r.resolve(ctx, revision+"^{tree}")
}

func (r *Repo) resolve(ctx context.Context, name string) (string, error) {
	if strings.HasPrefix(name, "-") { // before git 2.30, rev-parse has no --end-of-options
		return "", nil
	}
	id, err := r.Line(ctx, "rev-parse", "--quiet", "--verify", name)
	if saidNo(err) {
		return "", nil
	}
	return id, err
}

// IsBranch reports whether name is a local or remote-tracking branch.
func (r *Repo) IsBranch(ctx context.Context, name string) (bool, error) {
	out, err := r.Line(ctx, "show-ref", "--", "refs/heads/"+name, "refs/remotes/"+name)
	if saidNo(err) {
		return false, nil
	}
	return out != "", err
}

// MergeBase is the best common ancestor of two revisions. It is "" when they have none, or one of them does not exist.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := r.Line(ctx, "merge-base", "--end-of-options", a, b)
	if err == nil || saidNo(err) {
		return id, nil
	}
	// Git fails alike for a name that it does not know and for a damaged repository.
	for _, revision := range []string{a, b} {
		if commit, err := r.Commit(ctx, revision); commit == "" {
			return "", err
		}
	}
	return "", err
}

// DefaultBranch guesses the branch that work is merged into, such as origin/main. It is "" when nothing fits.
func (r *Repo) DefaultBranch(ctx context.Context) (string, error) {
	listing, err := r.Line(ctx, "for-each-ref", "--format=%(objectname) %(refname) %(symref)", "refs/heads", "refs/remotes")
	if err != nil {
		return "", err
	}
	names := []string{"main", "master", "trunk", "develop"}
	tips := map[string]string{}
	for line := range strings.Lines(listing) {
		tip, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		ref, target, _ := strings.Cut(rest, " ")
		tips[strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), "refs/remotes/")] = tip
		if ref == "refs/remotes/origin/HEAD" {
			names = slices.Insert(names, 0, strings.TrimPrefix(target, "refs/remotes/origin/"))
		}
	}
	for _, name := range names {
		copies := slices.DeleteFunc([]string{"origin/" + name, "upstream/" + name, name}, func(ref string) bool { return tips[ref] == "" })
		copies = slices.CompactFunc(copies, func(a, b string) bool { return tips[a] == tips[b] })
		if len(copies) > 0 {
			return r.nearest(ctx, copies)
		}
	}
	return "", nil
}

// nearest picks the copy of a branch that HEAD left last, so that commits which only one copy has yet are not taken for the fix.
func (r *Repo) nearest(ctx context.Context, copies []string) (string, error) {
	best := copies[0]
	for _, other := range copies[1:] {
		if other == r.Branch(ctx) {
			continue
		}
		isNearer, err := r.wasLeftLater(ctx, other, best)
		if err != nil {
			return "", err
		}
		if isNearer {
			best = other
		}
	}
	return best, nil
}

// wasLeftLater reports whether HEAD shares more of its history with branch a than with branch b.
func (r *Repo) wasLeftLater(ctx context.Context, a, b string) (bool, error) {
	forkA, errA := r.MergeBase(ctx, a, "HEAD")
	forkB, errB := r.MergeBase(ctx, b, "HEAD")
	if err := cmp.Or(errA, errB); err != nil || forkA == "" || forkA == forkB {
		return false, err
	}
	if forkB == "" {
		return true, nil
	}
	older, err := r.MergeBase(ctx, forkA, forkB)
	return older == forkB, err
}

// Shallow reports whether the clone lacks part of its history.
func (r *Repo) Shallow() bool {
	_, err := os.Stat(filepath.Join(r.CommonDir, "shallow"))
	return err == nil
}

// UserName is the name that git would put on a commit.
func (r *Repo) UserName(ctx context.Context) string {
	ident, _ := r.Line(ctx, "var", "GIT_AUTHOR_IDENT")
	name, _, _ := strings.Cut(ident, " <")
	return name
}

// LastChange returns the abbreviated id and the time of the latest commit that touched the file.
func (r *Repo) LastChange(ctx context.Context, file string) (commit string, when time.Time) {
	out, _ := r.Line(ctx, "log", "-1", "--format=%h %ct", "--", ":(literal)"+file)
	commit, stamp, _ := strings.Cut(out, " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64)
	return commit, time.Unix(seconds, 0)
}

// IsObjectID reports whether text is a full SHA-1 or SHA-256 id, and so cannot be taken for an option or a ref.
func IsObjectID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// Short abbreviates an object id for display.
func Short(id string) string { return id[:min(len(id), 7)] }
