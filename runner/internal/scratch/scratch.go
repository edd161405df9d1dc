// Package scratch keeps a second checkout of a repository in the cache, where any of its trees can be built and
// tested. The checkout is a repository of its own that borrows the user's objects, so nothing of theirs is touched and
// none of their hooks fire. Its path is stable, so builds stay warm.
package scratch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/internal/git"
)

const (
	// lockFile, in a checkout's folder, is locked while the checkout is in use.
	lockFile = "lock"
	// slots is how many checkouts a repository may have, so that a long review does not hold up a proof.
	slots     = 3
	retryWait = 200 * time.Millisecond
)

// Options say where checkouts live and what they need beyond the tree.
type Options struct {
	// CacheDir holds the checkouts, under scratch/.
	CacheDir string
	// Files are ignored files and folders to copy from the user's checkout, as globs relative to its top.
	Files []string
	// Objects are further folders of git objects, which hold trees that the repository itself does not.
	Objects []string
}

// Checkout is a locked scratch checkout.
type Checkout struct {
	// Dir is its top. It has the same name as the user's, which some tests rely on.
	Dir string

	user    *git.Repo
	options Options
	home    string // holds Dir, the lock and the log of copies
	lock    *os.File
	top     *mirror

	// What the last Load put there.
	tree       string
	layout     layout
	redirector *redirector
	adapted    []string // the paths that differ from the tree on purpose
}

// Open locks a scratch checkout of the repository, waiting if all are in use. It holds nothing until Load.
func Open(ctx context.Context, user *git.Repo, options Options) (*Checkout, error) {
	parent, err := parentFolder(user, options.CacheDir)
	if err != nil {
		return nil, err
	}
	id := sha256.Sum256([]byte(user.Top))
	for {
		for slot := range slots {
			home := filepath.Join(parent, fmt.Sprintf("%x-%d", id[:6], slot))
			lock, err := tryLock(home)
			if err != nil {
				return nil, fmt.Errorf("lock the scratch checkout: %w", err)
			}
			if lock != nil {
				_ = os.Chtimes(home, time.Now(), time.Now()) // idle checkouts expire by their folder's age
				dir := filepath.Join(home, "tree", filepath.Base(user.Top))
				checkout := &Checkout{Dir: dir, user: user, options: options, home: home, lock: lock}
				checkout.redirector = checkout.newRedirector(nil)
				return checkout, nil
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryWait):
		}
	}
}

func parentFolder(user *git.Repo, cacheDir string) (string, error) {
	parent, err := filepath.Abs(filepath.Join(cacheDir, "scratch"))
	if err == nil {
		err = os.MkdirAll(parent, 0o700)
	}
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return "", fmt.Errorf("make a folder for the scratch checkout: %w; XDG_CACHE_HOME chooses another place", err)
	}
	// Node, Go and Cargo all look upward, and would find the fixed code.
	if _, inside := below(user.Top, parent); inside {
		return "", fmt.Errorf("the scratch checkout would lie inside the repository, in %s; set XDG_CACHE_HOME to a folder outside it", parent)
	}
	return parent, nil
}

// Close unlocks the checkout and leaves it warm.
func (c *Checkout) Close() error { return unlock(c.lock) }

// Load makes the checkout hold exactly this tree or commit of the user's repository. Whatever an earlier command
// left there is removed, but for dependencies and Cargo's build folder. Files that stay the same are not rewritten.
func (c *Checkout) Load(ctx context.Context, id string) error {
	if !git.IsObjectID(id) {
		return fmt.Errorf("load the scratch checkout: %q is not an object id", id)
	}
	err := c.load(ctx, id)
	if _, mayBeDamaged := errors.AsType[*checkoutError](err); mayBeDamaged && ctx.Err() == nil {
		// A killed process or a test can leave anything behind, so start again from nothing.
		c.top = nil
		if err = removeAll(filepath.Dir(c.Dir)); err == nil {
			err = c.load(ctx, id)
		}
	}
	if err != nil {
		return fmt.Errorf("load the scratch checkout: %w", diskerr.WithRemedy(err, c.options.CacheDir))
	}
	return nil
}

// checkoutError is a failure that the state of the scratch checkout could have caused.
type checkoutError struct{ error }

func (e *checkoutError) Unwrap() error { return e.error }

func (c *Checkout) load(ctx context.Context, id string) (err error) {
	if c.top == nil {
		if c.top, err = newMirror(ctx, c.user, c.Dir, c.lock); err != nil {
			c.top = nil
			return &checkoutError{err}
		}
	}
	plan, err := c.top.planTree(ctx, id)
	if err != nil {
		return err
	}
	c.tree = id
	c.layout = layoutOf(plan.entries)
	c.redirector = c.newRedirector(nil)
	named := c.pathsInVariables()
	inputs, err := c.ignoredInputs(ctx, named)
	if err != nil {
		return err
	}
	copied := slices.Concat(inputs, c.siblings())
	c.redirector = c.newRedirector(copied)
	if err := c.checkOut(ctx, plan, inputs); err != nil {
		if _, isFetch := errors.AsType[*fetchError](err); isFetch {
			return err
		}
		return &checkoutError{err}
	}
	if err := c.copyInputs(ctx, copied); err != nil {
		return err
	}
	return c.makeNamedFolders(named)
}

// checkOut puts the tree on disk, and removes everything else but the build folders and the copies of the inputs.
func (c *Checkout) checkOut(ctx context.Context, plan *treePlan, inputs []ignoredInput) (err error) {
	if err := c.top.checkFolders(); err != nil {
		return err
	}
	kept := c.forEcosystems().BuildFolders()
	for _, input := range inputs {
		kept = append(kept, input.path)
		if c.layout.holds(input.path) {
			plan.makeRoomFor(input.path)
		}
	}
	if c.adapted, err = c.top.checkOut(ctx, plan, c.redirector); err != nil {
		return err
	}
	return c.top.clean(ctx, kept)
}

// Changed lists the files that differ from what Load put there, committed or not. Ignored files and clutter do not count.
func (c *Checkout) Changed(ctx context.Context) ([]string, error) {
	now, err := c.top.repo.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := c.top.repo.Changes(ctx, c.tree, now.Tree)
	isAdapted := func(path string) bool { return slices.Contains(c.adapted, path) }
	return slices.DeleteFunc(git.Paths(changes), isAdapted), err
}

// removeAll also removes read-only folders, which Go's module cache and some tests leave.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
