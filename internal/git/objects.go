package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/tempdir"
)

// extraObjects are folders of git objects that lie outside the repository's own.
type extraObjects struct {
	// borrowed folders are only read. They need not exist.
	borrowed []string
	// isolated means that new objects go to a temporary folder, which is made when the first one is written.
	isolated bool

	mutex     sync.Mutex
	temporary *tempdir.Dir
}

// Borrowing returns the repository with further folders to read objects from.
func (r *Repo) Borrowing(folders ...string) *Repo {
	other := *r
	other.extra = &extraObjects{borrowed: folders}
	return &other
}

// Isolated is Borrowing, and also writes new objects to a temporary folder instead of the user's .git. The trees of
// Snapshot and Overlay then exist until Close, unless KeepTree stores them.
func (r *Repo) Isolated(folders ...string) *Repo {
	other := r.Borrowing(folders...)
	other.extra.isolated = true
	return other
}

// Close removes the temporary objects of an isolated repository.
func (r *Repo) Close() {
	if r.extra == nil {
		return
	}
	r.extra.mutex.Lock()
	defer r.extra.mutex.Unlock()
	if r.extra.temporary != nil {
		r.extra.temporary.Remove()
		r.extra.temporary = nil
	}
}

// Submodule returns the submodule that is checked out at the path, or nil. It shares the extra folders of objects.
func (r *Repo) Submodule(path string) *Repo {
	submodule := at(filepath.Join(r.Top, path))
	if submodule != nil {
		submodule.extra = r.extra
	}
	return submodule
}

// ObjectFolders lists every folder that objects are read from, the repository's own first.
func (r *Repo) ObjectFolders() []string {
	return append([]string{filepath.Join(r.CommonDir, "objects")}, r.ExtraObjectFolders()...)
}

// ExtraObjectFolders lists the borrowed folders that exist, and the temporary one once it does.
func (r *Repo) ExtraObjectFolders() (folders []string) {
	if r.extra == nil {
		return nil
	}
	for _, folder := range r.extra.borrowed {
		if _, err := os.Stat(folder); err == nil {
			folders = append(folders, folder)
		}
	}
	r.extra.mutex.Lock()
	defer r.extra.mutex.Unlock()
	if r.extra.temporary != nil {
		folders = append(folders, r.extra.temporary.Path)
	}
	return folders
}

// objectsEnv tells git where to read objects and where to write them. Only a call that stores objects gets the
// temporary folder as its main one: what a partial clone fetches while it reads belongs to the user.
func (r *Repo) objectsEnv(storesObjects bool) ([]string, error) {
	if r.extra == nil {
		return nil, nil
	}
	main := filepath.Join(r.CommonDir, "objects")
	if storesObjects && r.extra.isolated {
		var err error
		if main, err = r.extra.temporaryFolder(); err != nil {
			return nil, err
		}
	}
	others := slices.DeleteFunc(r.ObjectFolders(), func(folder string) bool { return folder == main })
	return objectFoldersEnv(main, others), nil
}

func objectFoldersEnv(main string, others []string) []string {
	quoted := make([]string, len(others))
	for i, folder := range others {
		quoted[i] = folder
		if strings.Contains(folder, ":") { // the separator
			quoted[i] = strconv.Quote(folder)
		}
	}
	return []string{"GIT_OBJECT_DIRECTORY=" + main, "GIT_ALTERNATE_OBJECT_DIRECTORIES=" + strings.Join(quoted, ":")}
}

func (x *extraObjects) temporaryFolder() (string, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.temporary == nil {
		dir, err := tempdir.New()
		if err != nil {
			return "", err
		}
		x.temporary = dir
	}
	return x.temporary.Path, nil
}

// KeepTree copies a tree into a folder of objects that `git gc` knows nothing of. What the tree shares with its base, a
// commit or tree that is expected to stay, is left out. The base is asked for only if the tree is not kept yet.
func (r *Repo) KeepTree(ctx context.Context, folder, tree string, findBase func() (string, error)) error {
	if !IsObjectID(tree) {
		return fmt.Errorf("%q is not the id of a tree", tree)
	}
	// The mark is written last, so a copy that was cut short is made again.
	mark := filepath.Join(folder, "kept", tree)
	if _, err := os.Stat(mark); err == nil {
		return nil
	}
	base, err := findBase()
	if err != nil {
		return err
	}
	ids, err := r.objectsAdded(ctx, base, tree)
	if err != nil {
		return err
	}
	list := strings.NewReader(strings.Join(ids, "\n") + "\n")
	pack, err := r.Run(ctx, Call{Args: []string{"pack-objects", "--stdout", "--quiet", "--window=0"}, Stdin: list})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(mark), 0o755); err != nil {
		return err
	}
	// Seeing no other folder, git also writes the objects that the user's repository has today.
	unpack := Call{Args: []string{"unpack-objects", "-q"}, Stdin: bytes.NewReader(pack), Env: objectFoldersEnv(folder, nil)}
	if _, err := r.Run(ctx, unpack); err != nil {
		return err
	}
	return os.WriteFile(mark, nil, 0o644)
}

// objectsAdded lists the tree itself, and the trees and files in it that differ from base.
func (r *Repo) objectsAdded(ctx context.Context, base, tree string) ([]string, error) {
	out, err := r.Output(ctx, "diff-tree", "-r", "-t", "-z", "--raw", "--no-renames", "--diff-filter=d", "--end-of-options", base, tree, "--")
	if err != nil {
		return nil, err
	}
	ids := []string{tree}
	// Each entry is ":oldmode newmode oldid newid status", and then its path.
	for entry := range slices.Chunk(Fields(out), 2) {
		if about := strings.Fields(entry[0]); about[1] != submoduleMode {
			ids = append(ids, about[3])
		}
	}
	return ids, nil
}
