package task

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
)

var errNoCommit = errors.New("nothing is committed yet, and a review or a PR is about a commit; commit the fix first")

// Snapshot captures the working tree; it is nil outside git. It leaves out the state directory, and the results files
// of the task's runs and of the run that is about to be made.
func (t *Task) Snapshot(ctx context.Context, coming ...invocation.Invocation) (*git.Snapshot, error) {
	if t.Repo == nil {
		if _, err := os.Stat(t.Root); err != nil {
			return nil, advice.Error(fmt.Errorf("task %s is for %s, which is gone", t.ID, t.Root), advice.Do(advice.SetRepo, "say where it is now", t.ID))
		}
		return nil, nil
	}
	if t.past != nil {
		return &git.Snapshot{Tree: t.past.head.Tree, Head: t.past.head}, nil
	}
	snapshot, err := t.Repo.SnapshotWithout(ctx, t.ownFiles(coming))
	if err != nil {
		return nil, fmt.Errorf("read the working tree: %w", diskerr.WithRemedy(err, os.TempDir()))
	}
	return &snapshot, nil
}

// ownFiles returns the test for files that were written for drill-tui, and are no part of the user's code.
func (t *Task) ownFiles(coming []invocation.Invocation) func(file string) bool {
	results := map[string]bool{}
	for _, each := range coming {
		results[each.Results] = true
	}
	for i := range t.Records {
		results[t.Records[i].JUnit] = true
		for _, each := range t.Records[i].Invocations {
			results[each.Results] = true
		}
	}
	delete(results, "")
	stateDir, _ := filepath.Rel(t.Root, t.Workspace.Store.Dir()) // both are absolute
	return func(file string) bool {
		for pattern := range results {
			if (invocation.Invocation{Results: pattern}).Writes(file) {
				return true
			}
		}
		return strings.HasPrefix(file, stateDir+"/")
	}
}

// Committed is HEAD, which a review and a PR are bound to.
func (t *Task) Committed(ctx context.Context) (git.Head, error) {
	if err := t.NeedRepo(); err != nil {
		return git.Head{}, err
	}
	head, err := t.Repo.Head(ctx)
	if err != nil {
		return git.Head{}, err
	}
	if head.Commit == "" {
		return head, errNoCommit
	}
	return head, t.checkPresent(head)
}

// CommitLog is git's log of the commits since the base, oldest first. It is "" where there is no base.
func (t *Task) CommitLog(ctx context.Context, options ...string) (string, error) {
	base, err := t.BaseCommit(ctx)
	if base == "" {
		return "", err
	}
	last, err := t.lastCommit(ctx)
	if last == "" {
		return "", err
	}
	args := slices.Concat([]string{"log", "--reverse", "--no-merges", "--no-show-signature"}, options, []string{base + ".." + last, "--"})
	return t.Repo.Line(ctx, args...)
}

// Diff is the difference between two trees or commits.
func (t *Task) Diff(ctx context.Context, from, to string) ([]diff.File, error) {
	patch, err := t.Repo.Patch(ctx, from, to)
	return diff.Parse(patch), err
}

// Comparison is how the working tree differs from a commit.
type Comparison struct {
	From, Tree string
	Changes    []git.Change
	// IsFromHead means that the base could not be compared, so From is HEAD.
	IsFromHead bool
}

// Compare holds the working tree against a base, or with "" against the task's.
func (t *Task) Compare(ctx context.Context, base string) (Comparison, error) {
	if err := t.NeedRepo(); err != nil {
		return Comparison{}, err
	}
	now, err := t.Snapshot(ctx)
	if err != nil {
		return Comparison{}, err
	}
	c := Comparison{Tree: now.Tree}
	if base == "" {
		c.From, err = t.BaseCommit(ctx)
	} else {
		c.From, err = t.Repo.MergeBase(ctx, base, "HEAD")
	}
	if err == nil && c.From == "" {
		c.IsFromHead = now.Head.Commit != ""
		c.From, err = t.HeadOrEmpty(ctx, now.Head)
	}
	if err != nil {
		return Comparison{}, err
	}
	c.Changes, err = t.Repo.Changes(ctx, c.From, c.Tree)
	return c, err
}

// HeadOrEmpty is HEAD's commit, and before the first commit the tree without files.
func (t *Task) HeadOrEmpty(ctx context.Context, head git.Head) (string, error) {
	if head.Commit != "" {
		return head.Commit, nil
	}
	return t.Repo.EmptyTree(ctx)
}

// ChangedLines lists the files that were added or edited, each with its changed lines. A removal marks the line before it.
func (t *Task) ChangedLines(ctx context.Context, c Comparison) ([]graph.Change, error) {
	if len(c.Changes) == 0 {
		return nil, nil
	}
	patch, err := t.Repo.BarePatch(ctx, c.From, c.Tree, "")
	if err != nil {
		return nil, err
	}
	var changes []graph.Change
	for _, file := range diff.Parse(patch) {
		change := graph.Change{File: file.Path}
		for _, hunk := range file.Hunks {
			for line := range max(hunk.NewLines, 1) {
				change.Lines = append(change.Lines, max(hunk.NewStart+line, 1))
			}
		}
		changes = append(changes, change)
	}
	return changes, nil
}

const largestReadFile = 4 << 20

// ReadText reads a text file of the working tree. It follows no link and never leaves the repository.
func (t *Task) ReadText(file string) (string, error) {
	root, err := os.OpenRoot(t.Root)
	if err != nil {
		return "", err
	}
	defer root.Close()
	info, err := root.Lstat(file)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is a link or a folder; name a plain file", file)
	case info.Size() > largestReadFile:
		return "", fmt.Errorf("%s is larger than 4 MiB; search it instead", file)
	}
	data, err := root.ReadFile(file)
	text := textfile.Decode(data)
	if strings.Contains(text, "\x00") {
		return "", fmt.Errorf("%s is not text", file)
	}
	return text, err
}

// ReadIn returns a file of a tree or commit, given by its full id. It is nil if there is no such file.
func (t *Task) ReadIn(ctx context.Context, tree, file string) []byte {
	content, _ := t.Workspace.Memory.Files.Get(tree+file, func() ([]byte, error) { return t.Repo.ReadFile(ctx, tree, file) })
	return content
}

// FilesIn returns ReadIn for one tree, with the files as text.
func (t *Task) FilesIn(ctx context.Context, tree string) func(file string) string {
	return func(file string) string { return string(t.ReadIn(ctx, tree, file)) }
}

// SplitRules are the settings and the user's earlier choices that divide the change into tests and fix. cmd runs the tests.
func (t *Task) SplitRules(cmd string) split.Rules {
	return split.Rules{AlsoTests: t.Config().TestPaths, Command: cmd, Earlier: recorded.ChosenSides(t.Records)}
}
