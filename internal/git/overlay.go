package git

import (
	"bytes"
	"context"
	"strings"
)

// Overlay is a set of edits to a tree.
type Overlay struct {
	// From is the tree that Paths are taken from. One that it lacks is removed.
	From  string
	Paths []string
	// Content replaces the bytes of some of the Paths.
	Content map[string][]byte
}

// Overlay stores the tree that results from the edits, and returns its id.
func (r *Repo) Overlay(ctx context.Context, tree string, edits Overlay) (string, error) {
	index, err := r.indexOf(ctx, tree)
	if err != nil {
		return "", err
	}
	defer index.dir.Remove()
	entries, err := r.overlayEntries(ctx, edits)
	if err != nil {
		return "", err
	}
	if err := index.update(ctx, entries, "--index-info"); err != nil {
		return "", err
	}
	return index.writeTree(ctx)
}

// indexOf returns a temporary index that holds the tree. The caller removes its folder.
func (r *Repo) indexOf(ctx context.Context, tree string) (tempIndex, error) {
	index, err := r.newTempIndex()
	if err != nil {
		return tempIndex{}, err
	}
	if _, err := index.run(ctx, nil, "-c", "core.sparseCheckout=false", "read-tree", "--end-of-options", tree); err != nil {
		index.dir.Remove()
		return tempIndex{}, err
	}
	return index, nil
}

// overlayEntries lists removals first, since a file may give way to a folder of the same name.
func (r *Repo) overlayEntries(ctx context.Context, edits Overlay) ([]string, error) {
	listing, err := r.Output(ctx, "ls-tree", "-r", "-z", "--end-of-options", edits.From)
	if err != nil {
		return nil, err
	}
	known := map[string]string{}
	for _, entry := range Fields(listing) {
		about, path, _ := strings.Cut(entry, "\t")
		known[path] = about
	}
	var removals, entries []string
	for _, path := range edits.Paths {
		about, exists := known[path]
		if !exists {
			removals = append(removals, "0 "+strings.Repeat("0", len(edits.From))+"\t"+path)
			continue
		}
		if content, replaced := edits.Content[path]; replaced {
			id, err := r.Run(ctx, Call{Args: []string{"hash-object", "-w", "--stdin", "--no-filters"}, Stdin: bytes.NewReader(content), storesObjects: true})
			if err != nil {
				return nil, err
			}
			mode, _, _ := strings.Cut(about, " ")
			about = mode + " " + strings.TrimSpace(string(id))
		}
		entries = append(entries, about+"\t"+path)
	}
	return append(removals, entries...), nil
}
