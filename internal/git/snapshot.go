package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/tempdir"
)

// Snapshot is the working tree at one moment.
type Snapshot struct {
	// Tree holds every tracked file and every untracked, unignored one but the strays.
	// Committing those files gives a commit with this tree.
	Tree string
	Head Head
	// Strays are the untracked files and cache folders that were left out.
	Strays []string
	// DirtySubmodules have uncommitted edits. Their entries in Tree name a snapshot of those, not a commit.
	DirtySubmodules []string

	// straysInCaches are the files in the cache folders among the Strays.
	straysInCaches []string
}

// Dirty reports whether the code differs from HEAD's.
func (s Snapshot) Dirty() bool { return s.Tree != s.Head.Tree }

// Snapshot stores the working tree as a tree object, through a temporary index.
func (r *Repo) Snapshot(ctx context.Context) (Snapshot, error) {
	return r.SnapshotWithout(ctx, func(string) bool { return false })
}

// SnapshotWithout is Snapshot without drill-tui's own untracked files, which are not even listed as strays.
func (r *Repo) SnapshotWithout(ctx context.Context, isOwn func(file string) bool) (Snapshot, error) {
	var snapshot Snapshot
	var group errgroup.Group
	group.Go(func() (err error) {
		snapshot.Head, err = r.Head(ctx)
		return err
	})
	group.Go(func() error {
		index, err := r.newTempIndex()
		if err != nil {
			return err
		}
		defer index.dir.Remove()
		err = copyWithTime(filepath.Join(r.GitDir, "index"), index.file())
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // a new repository has no index
			return fmt.Errorf("copy git's index: %w", err)
		}
		return index.capture(ctx, &snapshot, isOwn)
	})
	err := group.Wait()
	return snapshot, err
}

// tempIndex is an index of our own, so that the user's is never written.
type tempIndex struct {
	repo *Repo
	dir  *tempdir.Dir
}

func (r *Repo) newTempIndex() (tempIndex, error) {
	dir, err := tempdir.New()
	return tempIndex{repo: r, dir: dir}, err
}

func (x tempIndex) file() string { return filepath.Join(x.dir.Path, "index") }

// copyWithTime keeps the index's age, by which git knows which files may have changed within one clock tick of it.
func copyWithTime(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

func (x tempIndex) run(ctx context.Context, paths []string, args ...string) ([]byte, error) {
	call := Call{Args: args, Env: []string{"GIT_INDEX_FILE=" + x.file()}, storesObjects: true}
	if paths != nil {
		call.Stdin = strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	}
	return x.repo.Run(ctx, call)
}

// update runs update-index on the paths, if there are any.
func (x tempIndex) update(ctx context.Context, paths []string, flags ...string) error {
	if len(paths) == 0 {
		return nil
	}
	_, err := x.run(ctx, paths, slices.Concat([]string{"update-index", "-z"}, flags)...)
	return err
}

func (x tempIndex) capture(ctx context.Context, snapshot *Snapshot, isOwn func(string) bool) error {
	// With no edit to stage, the snapshot is the tree of the index. So git writes that tree while it looks for edits.
	var indexTree string
	var writing sync.WaitGroup
	writing.Go(func() { indexTree, _ = x.writeTree(ctx) }) // it fails during a merge; the second try says why
	listing, err := x.run(ctx, nil, "ls-files", "-z", "-v", "--stage", "--cached", "--modified", "--others", "--exclude-standard")
	writing.Wait()
	if err != nil {
		return err
	}
	found := takeStock(x.repo.Top, Fields(listing), isOwn)
	snapshot.Strays = slices.Compact(found.strays)
	snapshot.straysInCaches = found.inCaches
	if indexTree != "" && found.isEmpty() {
		snapshot.Tree = indexTree
		return nil
	}
	if err := x.stage(ctx, found); err != nil {
		return err
	}
	if snapshot.DirtySubmodules, err = x.stageSubmodules(ctx, found.submodules); err != nil {
		return err
	}
	snapshot.Tree, err = x.writeTree(ctx)
	return err
}

func (x tempIndex) writeTree(ctx context.Context) (string, error) {
	id, err := x.run(ctx, nil, "write-tree", "--missing-ok") // a partial clone lacks files
	return strings.TrimSpace(string(id)), err
}

func (x tempIndex) stage(ctx context.Context, found stock) error {
	for _, flag := range []string{"--no-assume-unchanged", "--no-skip-worktree"} {
		if err := x.update(ctx, found.hidden, flag, "--stdin"); err != nil {
			return err
		}
	}
	if found.edited || len(found.hidden) > 0 {
		if _, err := x.run(ctx, nil, "add", "--update"); err != nil {
			return err
		}
	}
	return x.update(ctx, found.untracked, "--add", "--remove", "--replace", "--stdin")
}

func (x tempIndex) stageSubmodules(ctx context.Context, paths []string) (dirty []string, err error) {
	var entries []string
	for _, path := range slices.Compact(paths) {
		submodule := x.repo.Submodule(path)
		if submodule == nil {
			continue // not checked out
		}
		inner, err := submodule.Snapshot(ctx)
		if err != nil {
			return nil, fmt.Errorf("submodule %s: %w", path, err)
		}
		id := inner.Head.Commit
		if inner.Dirty() {
			id, dirty = inner.Tree, append(dirty, path)
		}
		entries = append(entries, submoduleMode+" "+id+"\t"+path)
	}
	return dirty, x.update(ctx, entries, "--index-info")
}

const submoduleMode = "160000"

// stock is how the working tree differs from the index.
type stock struct {
	edited     bool
	hidden     []string // marked so that git would not look at them
	untracked  []string
	strays     []string
	inCaches   []string
	submodules []string
}

// isEmpty reports whether there is nothing to stage.
func (s stock) isEmpty() bool {
	return !s.edited && len(s.hidden)+len(s.untracked)+len(s.submodules) == 0
}

func takeStock(top string, entries []string, isOwn func(string) bool) stock {
	var found stock
	for _, entry := range entries {
		tag, rest := entry[0], entry[2:]
		if tag == '?' {
			found.addUntracked(top, rest, isOwn)
			continue
		}
		_, path, _ := strings.Cut(rest, "\t")
		switch tag {
		case 'H':
		case 'h':
			found.hidden = append(found.hidden, path)
		case 'S', 's': // absent in a sparse checkout; present when someone hides an edit
			if _, err := os.Lstat(filepath.Join(top, path)); err == nil {
				found.hidden = append(found.hidden, path)
			}
		default:
			found.edited = true
		}
		if strings.HasPrefix(rest, submoduleMode) {
			found.submodules = append(found.submodules, path)
		}
	}
	return found
}

func (s *stock) addUntracked(top, path string, isOwn func(string) bool) {
	if isOwn(path) {
		return
	}
	nestedRepository := strings.HasSuffix(path, "/")
	if name, stray := project.Stray(top, path); stray || nestedRepository {
		s.strays = append(s.strays, name)
		if name != path {
			s.inCaches = append(s.inCaches, path)
		}
	} else {
		s.untracked = append(s.untracked, path)
	}
}
