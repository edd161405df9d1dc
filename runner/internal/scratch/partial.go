package scratch

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
)

const (
	// partialCloneSettings matches the settings that make a repository a partial clone.
	partialCloneSettings = `remote\..*\.promisor|extensions\.partialclone`
	// partialMirrorConfig tells git that objects may be missing. The remote leads nowhere, so a run cannot push to it.
	partialMirrorConfig = "[extensions]\npartialClone = nowhere\n[remote \"nowhere\"]\nurl = " + os.DevNull + "\n"
	// objectsPerFetch limits how much is held in memory at once.
	objectsPerFetch = 2000
)

// sparseCheckout says, for each file and folder in the user's index, whether the user has it (or a part of it) on disk.
type sparseCheckout map[string]bool

func readSparseCheckout(ctx context.Context, user *git.Repo) (sparseCheckout, error) {
	listing, err := user.Output(ctx, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	sparse := sparseCheckout{}
	for _, line := range git.Fields(listing) {
		tag, file, _ := strings.Cut(line, " ")
		isPresent := true
		if isSkipped := tag == "S"; isSkipped {
			_, err := os.Lstat(filepath.Join(user.Top, file))
			isPresent = err == nil
		}
		for name := path.Clean(file); name != "."; name = path.Dir(name) {
			sparse[name] = sparse[name] || isPresent
		}
	}
	return sparse, nil
}

// leavesOut reports whether the user's checkout goes without a file. One that only another tree has is treated like
// the nearest folder that the index knows.
func (s sparseCheckout) leavesOut(file string) bool {
	for name := file; name != "."; name = path.Dir(name) {
		if isPresent, isKnown := s[name]; isKnown {
			return !isPresent
		}
	}
	return false
}

// fetchError is a partial clone's failure to download files. A fresh scratch checkout would not help.
type fetchError struct {
	files []string
	cause error
}

func (e *fetchError) Error() string {
	const named = 3
	return fmt.Sprintf("this partial clone lacks the needed version of %s, and fetching failed; try again when git can fetch: %v",
		phrase.List(e.files, named), e.cause)
}

func (e *fetchError) Unwrap() error { return e.cause }

// fetchMissing has the user's repository download the files of a tree that it lacks, as `git checkout` there would.
// Only that repository has the settings to reach the remote.
func (m *mirror) fetchMissing(ctx context.Context, plan *treePlan, tree string) error {
	listing, err := m.git(ctx, "rev-list", "--objects", "--missing=print", "--quiet", tree)
	if err != nil {
		return err
	}
	missing := strings.Fields(strings.ReplaceAll(string(listing), "?", ""))
	for ids := range slices.Chunk(missing, objectsPerFetch) {
		// To pack objects, git first fetches all the missing ones in one request. The pack itself is not needed.
		_, err := m.user.Run(ctx, git.Call{
			Args:  []string{"pack-objects", "--stdout", "--quiet", "--window=0"},
			Stdin: strings.NewReader(strings.Join(ids, "\n") + "\n"),
		})
		if err != nil {
			return &fetchError{files: plan.pathsOf(ids), cause: err}
		}
	}
	return nil
}

func (p *treePlan) pathsOf(ids []string) []string {
	var paths []string
	for _, entry := range p.entries {
		if slices.Contains(ids, entry.id) {
			paths = append(paths, entry.path)
		}
	}
	return paths
}
