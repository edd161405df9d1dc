package git

import (
	"context"
	"strings"
)

// Status says what a change did to its file.
type Status byte

// A rename is a deletion and an addition.
const (
	Added    Status = 'A'
	Modified Status = 'M'
	Deleted  Status = 'D'
)

// Change is one file that differs between two trees.
type Change struct {
	Path   string
	Status Status
}

// Changes lists the files that differ between two trees or commits.
func (r *Repo) Changes(ctx context.Context, from, to string) ([]Change, error) {
	if from == to {
		return nil, nil
	}
	out, err := r.Output(ctx, "diff-tree", "-r", "-z", "--name-status", "--no-renames", "--ignore-submodules=none", "--end-of-options", from, to, "--")
	if err != nil {
		return nil, err
	}
	fields := Fields(out)
	changes := make([]Change, 0, len(fields)/2)
	for i := 0; i+1 < len(fields); i += 2 {
		status := Status(fields[i][0])
		if status != Added && status != Deleted {
			status = Modified
		}
		changes = append(changes, Change{Path: fields[i+1], Status: status})
	}
	return changes, nil
}

// Patch is the unified diff between two trees or commits, with renames found. It runs no diff driver.
func (r *Repo) Patch(ctx context.Context, from, to string) (string, error) {
	out, err := r.Output(ctx, "diff-tree", "-p", "-M", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", "--end-of-options", from, to, "--")
	return string(out), err
}

// BarePatch is the diff of the added and edited files, or of only the named one, with no context and no renames.
func (r *Repo) BarePatch(ctx context.Context, from, to, only string) (string, error) {
	args := []string{"diff-tree", "-p", "-U0", "--no-renames", "--no-ext-diff", "--no-textconv", "--diff-filter=d", "--end-of-options", from, to, "--"}
	if only != "" {
		args = append(args, ":(literal)"+only)
	}
	out, err := r.Output(ctx, args...)
	return string(out), err
}

// Paths lists the files of the changes.
func Paths(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths
}

// ReadFile returns a file as it is in a tree or commit.
func (r *Repo) ReadFile(ctx context.Context, tree, file string) ([]byte, error) {
	return r.Output(ctx, "cat-file", "blob", "--end-of-options", tree+":"+file)
}

// Lacks reports whether git finds the word in no file of the tree that the glob matches.
func (r *Repo) Lacks(ctx context.Context, tree, glob, word string) bool {
	_, err := r.Output(ctx, "grep", "--quiet", "--no-textconv", "--fixed-strings", "--word-regexp", "-e", word, tree, "--", glob)
	return saidNo(err)
}

// EmptyTree is the id of the tree with no files, in this repository's hash.
func (r *Repo) EmptyTree(ctx context.Context) (string, error) {
	out, err := r.Run(ctx, Call{Args: []string{"hash-object", "-t", "tree", "--stdin"}, Stdin: strings.NewReader("")})
	return strings.TrimSpace(string(out)), err
}
