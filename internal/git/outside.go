package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file is about files that a snapshot leaves out.

// Strays are hashed before every run and listed in its record, so both their number and their bytes are bounded.
const (
	mostHashedStrays = 100
	mostHashedBytes  = 64 << 20
)

// StrayIDs returns the id that each of a snapshot's strays would have in a commit. It stores nothing. Single files come
// before those in cache folders, and a file that cannot be read is left out.
func (r *Repo) StrayIDs(ctx context.Context, snapshot *Snapshot) map[string]string {
	var files []string
	var total int64
	for _, file := range slices.Concat(snapshot.Strays, snapshot.straysInCaches) {
		if len(files) == mostHashedStrays {
			break
		}
		if size, ok := readableSize(filepath.Join(r.Top, file)); ok && total+size <= mostHashedBytes {
			files = append(files, file)
			total += size
		}
	}
	if len(files) == 0 {
		return nil
	}
	// If a file has vanished since, git stops there. The ids before it are right.
	out, _ := r.Output(ctx, append([]string{"hash-object", "--"}, files...)...)
	ids := map[string]string{}
	for i, id := range strings.Fields(string(out)) {
		ids[files[i]] = id
	}
	return ids
}

func readableSize(path string) (size int64, ok bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	return info.Size(), file.Close() == nil
}

// WithFiles stores a tree with some files of the working tree added, even ignored ones, and returns its id.
func (r *Repo) WithFiles(ctx context.Context, tree string, files []string) (string, error) {
	index, err := r.indexOf(ctx, tree)
	if err != nil {
		return "", err
	}
	defer index.dir.Remove()
	if err := index.update(ctx, files, "--add", "--remove", "--replace", "--stdin"); err != nil {
		return "", err
	}
	return index.writeTree(ctx)
}
