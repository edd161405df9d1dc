package git

import (
	"bytes"
	"context"
	"slices"
	"strconv"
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
	// ID is that of the file's new content, or "" if it was deleted.
	ID string
}

// Changes lists the files that differ between two trees or commits, sorted by path.
func (r *Repo) Changes(ctx context.Context, from, to string) ([]Change, error) {
	if from == to {
		return nil, nil
	}
	out, err := r.Output(ctx, "diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none", "--end-of-options", from, to, "--")
	if err != nil {
		return nil, err
	}
	fields := Fields(out)
	changes := make([]Change, 0, len(fields)/2)
	// Each entry is ":oldmode newmode oldid newid status", and then its path.
	for entry := range slices.Chunk(fields, 2) {
		about := strings.Fields(entry[0])
		change := Change{Path: entry[1], Status: Modified, ID: about[3]}
		switch Status(about[4][0]) {
		case Added:
			change.Status = Added
		case Deleted:
			change.Status = Deleted
			change.ID = ""
		}
		changes = append(changes, change)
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

// TreeFile is one file of a tree or commit.
type TreeFile struct{ Tree, Path string }

// InTrees names each of the files in each of the trees.
func InTrees(paths []string, trees ...string) []TreeFile {
	var files []TreeFile
	for _, tree := range trees {
		for _, path := range paths {
			files = append(files, TreeFile{tree, path})
		}
	}
	return files
}

// ReadFiles returns many files with one run of git. A file that its tree lacks is left out.
func (r *Repo) ReadFiles(ctx context.Context, files []TreeFile) (map[TreeFile][]byte, error) {
	contents := map[TreeFile][]byte{}
	var asked []TreeFile
	var request strings.Builder
	for _, file := range files {
		if !strings.ContainsAny(file.Path, "\r\n") {
			asked = append(asked, file)
			request.WriteString(file.Tree + ":" + file.Path + "\n")
		} else if content, err := r.ReadFile(ctx, file.Tree, file.Path); err == nil { // the request has one name on each line
			contents[file] = content
		}
	}
	if len(asked) == 0 {
		return contents, nil
	}
	args := []string{"cat-file", "--buffer", "--batch=%(objecttype) %(objectsize)"}
	out, err := r.Run(ctx, Call{Args: args, Stdin: strings.NewReader(request.String())})
	if err != nil {
		return nil, err
	}
	for _, file := range asked {
		var header []byte
		header, out, _ = bytes.Cut(out, []byte("\n"))
		kind, digits, _ := strings.Cut(string(header), " ")
		size, err := strconv.Atoi(digits)
		if err != nil || size >= len(out) {
			continue // git has answered "NAME missing"
		}
		if kind == "blob" {
			contents[file] = out[:size:size]
		}
		out = out[size+1:]
	}
	return contents, nil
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

// FilesOf lists the files of a tree or commit, sorted.
func (r *Repo) FilesOf(ctx context.Context, tree string) ([]string, error) {
	out, err := r.Output(ctx, "ls-tree", "-r", "-z", "--name-only", "--end-of-options", tree)
	return slices.Sorted(slices.Values(Fields(out))), err
}

// FilesWith lists the text files of a tree that contain a text. Flags go to `git grep`. It is empty if git fails.
func (r *Repo) FilesWith(ctx context.Context, tree, text string, flags ...string) []string {
	args := slices.Concat([]string{"grep", "-l", "-z", "-I", "--no-textconv", "--fixed-strings"}, flags, []string{"-e", text, tree, "--"})
	out, _ := r.Output(ctx, args...) // it also fails when nothing matches
	files := Fields(out)
	for i := range files {
		files[i] = strings.TrimPrefix(files[i], tree+":")
	}
	return files
}
