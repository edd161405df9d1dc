package scratch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
)

const (
	copyLogFile     = "copies"
	parallelFolders = 8
)

// copier makes the copy of one input equal to its original again. A copy shares nothing with the original that a run
// could write through: no hard link, and no symbolic link out of the scratch checkout.
type copier struct {
	checkout *Checkout
	log      *copyLog
	group    *errgroup.Group
}

// copyItem is a file, folder or link to copy.
type copyItem struct {
	// from has no symbolic link among its folders.
	from, to string
	rules    ecosystem.CopyRules
	// rulesFolder is the folder of the copy that the rules are relative to.
	rulesFolder string
	// followed are the folders outside the user's checkout that links led through on the way here.
	followed []redirect
}

func (i copyItem) treatment() ecosystem.Treatment { return i.rules(i.to[len(i.rulesFolder)+1:]) }

func (i copyItem) child(name string) copyItem {
	i.from += "/" + name
	i.to += "/" + name
	return i
}

// copyInputs brings the copies up to date: with the user's changes, and without those of earlier runs.
func (c *Checkout) copyInputs(ctx context.Context, inputs []ignoredInput) error {
	log := readCopyLog(filepath.Join(c.home, copyLogFile), c.redirector.redirects)
	for _, input := range inputs {
		if err := c.copyInput(ctx, input, log); err != nil {
			return fmt.Errorf("copy %s (%s): %w", input.path, input.reason, err)
		}
	}
	return log.save()
}

func (c *Checkout) copyInput(ctx context.Context, input ignoredInput, log *copyLog) error {
	hasFolder, err := c.makeFolder(filepath.Dir(input.path))
	if err != nil || !hasFolder {
		return err
	}
	item := copyItem{from: input.realPath, to: filepath.Join(c.Dir, input.path), rules: ecosystem.DefaultCopyRules, rulesFolder: c.Dir}
	if input.isSibling {
		item.rules = ecosystem.SiblingCopyRules
		item.rulesFolder = item.to
	}
	// An input that is a link to another input stays a link, so that there is one copy.
	if counterpart, _ := c.redirector.counterpart(input.realPath); counterpart != item.to {
		return linkWithin(item.to, counterpart)
	}
	info, err := os.Lstat(item.from)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelFolders)
	copier := copier{checkout: c, log: log, group: group}
	group.Go(func() error { return copier.refresh(ctx, item, info.Mode().Type()) })
	return group.Wait()
}

// makeFolder makes a folder of the checkout and those above it. It reports false if the tree has a file or a link in
// the place of one. Through a link, a copy could land on its original.
func (c *Checkout) makeFolder(name string) (bool, error) {
	folder := c.Dir
	for part := range strings.SplitSeq(name, "/") {
		folder = filepath.Join(folder, part)
		info, err := os.Lstat(folder)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if err := os.Mkdir(folder, 0o755); err != nil {
				return false, err
			}
		case err != nil:
			return false, err
		case !info.IsDir():
			return false, nil
		}
	}
	return true, nil
}

func (c *copier) refresh(ctx context.Context, item copyItem, kind fs.FileMode) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case kind.IsDir():
		return c.inParallel(func() error { return unlessVanished(item, c.refreshFolder(ctx, item)) })
	case kind.IsRegular():
		return unlessVanished(item, c.refreshFile(item))
	case kind == fs.ModeSymlink:
		return unlessVanished(item, c.refreshLink(ctx, item))
	default:
		return removeAll(item.to) // a socket, a pipe or a device cannot be copied
	}
}

// inParallel does the work itself when all workers are busy. Waiting for one could wait for ever, as they call this too.
func (c *copier) inParallel(work func() error) error {
	if c.group.TryGo(work) {
		return nil
	}
	return work()
}

// unlessVanished drops the error for an original that one of the user's programs removed while it was being copied.
func unlessVanished(item copyItem, err error) error {
	failure, isAboutAFile := errors.AsType[*fs.PathError](err)
	if isAboutAFile && failure.Path == item.from && errors.Is(err, fs.ErrNotExist) {
		return removeAll(item.to)
	}
	return err
}

func (c *copier) refreshFolder(ctx context.Context, folder copyItem) error {
	originals, err := os.ReadDir(folder.from)
	if err != nil {
		return err
	}
	copies, err := openCopiedFolder(folder.to)
	if err != nil {
		return err
	}
	source := ecosystem.SourceFolder{Name: filepath.Base(folder.to), Has: func(name string) bool {
		_, found := slices.BinarySearchFunc(originals, name, func(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) })
		return found
	}}
	if rules := ecosystem.CopyRulesFor(source); rules != nil {
		folder.rules = rules
		folder.rulesFolder = folder.to
	}
	for _, entry := range copies {
		if source.Has(entry.Name()) {
			continue
		}
		if extra := folder.child(entry.Name()); !extra.treatment().IsCache {
			if err := removeAll(extra.to); err != nil {
				return err
			}
		}
	}
	for _, entry := range originals {
		item := folder.child(entry.Name())
		// A .git file would lead git to a repository of the user's.
		isGitPointer := entry.Name() == ".git" && !entry.IsDir()
		if isGitPointer || item.treatment().IsSkipped {
			continue
		}
		if err := c.refresh(ctx, item, entry.Type()); err != nil {
			return err
		}
	}
	return nil
}

// openCopiedFolder makes sure that there is a real, writable folder, and returns what is in it.
func openCopiedFolder(folder string) ([]fs.DirEntry, error) {
	info, err := os.Lstat(folder)
	if err == nil && info.IsDir() && info.Mode().Perm()&0o700 == 0o700 {
		return os.ReadDir(folder)
	}
	if err == nil {
		if err := removeAll(folder); err != nil {
			return nil, err
		}
	}
	return nil, os.Mkdir(folder, 0o755)
}

// refreshLink turns a link to the counterpart of its destination. Where there is none, the destination is copied in
// the link's place.
func (c *copier) refreshLink(ctx context.Context, link copyItem) error {
	target, err := os.Readlink(link.from)
	if err != nil {
		return err
	}
	destination := linkDestination(link.from, target)
	if counterpart, found := c.counterpart(link, destination); found {
		return linkWithin(link.to, counterpart)
	}
	if link.treatment().StaysLink || dependsOnProcess(destination) || destination == os.DevNull {
		return replaceWithLink(link.to, destination)
	}
	realPath, exists := c.checkout.redirector.resolve(link.from)
	if !exists || c.checkout.isAroundACheckout(realPath) {
		return removeAll(link.to)
	}
	if counterpart, found := c.counterpart(link, realPath); found {
		return linkWithin(link.to, counterpart)
	}
	info, err := os.Lstat(realPath)
	if err != nil {
		return err
	}
	link.from = realPath
	link.followed = append(slices.Clip(link.followed), redirect{Original: realPath, Copy: link.to})
	return c.refresh(ctx, link, info.Mode().Type())
}

func (c *copier) counterpart(link copyItem, destination string) (string, bool) {
	for _, folder := range link.followed {
		if counterpart, found := folder.apply(destination); found {
			return counterpart, true
		}
	}
	return c.checkout.redirector.path(destination)
}

// linkWithin makes a relative link to another place in the scratch checkout.
func linkWithin(link, destination string) error {
	target, err := filepath.Rel(filepath.Dir(link), destination)
	if err != nil {
		return err
	}
	return replaceWithLink(link, target)
}

func replaceWithLink(link, target string) error {
	if current, err := os.Readlink(link); err == nil && current == target {
		return nil
	}
	if err := removeAll(link); err != nil {
		return err
	}
	return os.Symlink(target, link)
}
