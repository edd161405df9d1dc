// Package cache shows, warms and removes derived data: parsed files, search indexes, scratch checkouts and remembered
// hashes. None of it is evidence. The cache's folder may hold other things too, which are never touched.
package cache

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/runner"
)

// Action is what to do with the derived data of every repository.
type Action string

// The actions.
const (
	ShowStatus Action = "status"
	PruneIdle  Action = "prune"
	Clear      Action = "clear"
)

// Entry is one piece of derived data.
type Entry struct {
	// Kind is "facts", "tgrep", "scratch" or "digests".
	Kind string `json:"kind"`
	// Name says what it holds, such as a repository or a number of files.
	Name  string    `json:"name"`
	Dir   string    `json:"dir,omitempty"`
	Bytes int64     `json:"bytes"`
	Used  time.Time `json:"used,omitzero"`
}

// Result is the cache after an action.
type Result struct {
	Dir        string  `json:"cacheDir"`
	TTLDays    int     `json:"ttlDays"`
	Entries    []Entry `json:"entries"`
	Bytes      int64   `json:"bytes"`
	Removed    []Entry `json:"removed"`
	FreedBytes int64   `json:"freedBytes"`
}

// Do carries out an action, and notes that in the ledger.
func Do(ctx context.Context, t *task.Task, action Action) (Result, error) {
	removed := []Entry{}
	var err error
	switch action {
	case ShowStatus:
	case PruneIdle:
		removed, err = Prune(t)
	case Clear:
		removed, err = removeUnusedSince(t, time.Now().AddDate(1, 0, 0))
	default:
		err = fmt.Errorf("there is no cache action %q; use status, prune or clear", action)
	}
	if err != nil {
		return Result{}, err
	}
	held, err := entries(t)
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Dir: t.Config().CacheDir, TTLDays: t.Config().CacheTTLDays,
		Entries: held, Bytes: totalBytes(held), Removed: removed, FreedBytes: totalBytes(removed),
	}
	note := fmt.Sprintf("%s held, %s freed", phrase.Bytes(result.Bytes), phrase.Bytes(result.FreedBytes))
	_, err = evidence.AppendIfPossible(ctx, t, ledger.Record{Kind: ledger.KindNote, Text: recorded.CacheText + string(action), Note: note})
	return result, err
}

// Prune removes what has been idle for the configured number of days, and returns it.
func Prune(t *task.Task) ([]Entry, error) {
	var cutoff time.Time // nothing was used before the zero time
	if days := t.Config().CacheTTLDays; days > 0 {
		cutoff = time.Now().AddDate(0, 0, -days)
	}
	return removeUnusedSince(t, cutoff)
}

func removeUnusedSince(t *task.Task, cutoff time.Time) ([]Entry, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return nil, err
	}
	removed := []Entry{}
	files, freed, failure := t.Graph().ForgetFacts(cutoff)
	if files > 0 {
		removed = append(removed, factsEntry(files, freed))
	}
	for _, folder := range folders(t) {
		if !folder.Used.Before(cutoff) {
			continue
		}
		entry := folder.measured()
		isGone, err := folder.remove()
		failure = errors.Join(failure, err)
		if isGone && err == nil {
			removed = append(removed, entry)
		}
	}
	if failure != nil {
		failure = fmt.Errorf("remove derived data: %w", diskerr.WithRemedy(failure, t.Config().CacheDir))
	}
	return removed, failure
}

func entries(t *task.Task) ([]Entry, error) {
	all := []Entry{}
	files, size, err := t.Graph().CachedFacts()
	if files > 0 {
		all = append(all, factsEntry(files, size))
	}
	for _, folder := range folders(t) {
		all = append(all, folder.measured())
	}
	return all, err
}

func factsEntry(files int, size int64) Entry {
	return Entry{Kind: "facts", Name: phrase.Count(files, "source file"), Bytes: size}
}

// folder is an entry that expires as a whole.
type folder struct {
	Entry
	// remove reports false for a folder that is in use.
	remove func() (bool, error)
}

func folders(t *task.Task) (all []folder) {
	for _, index := range t.Graph().TextIndexes() {
		entry := Entry{Kind: "tgrep", Name: index.Root, Dir: index.Dir, Used: index.Used}
		all = append(all, folder{entry, func() (bool, error) { return true, os.RemoveAll(index.Dir) }})
	}
	for _, kept := range runner.KeptScratches(t.Config().CacheDir) {
		all = append(all, folder{Entry{Kind: "scratch", Name: kept.Name, Dir: kept.Dir, Used: kept.Used}, kept.Remove})
	}
	digests := t.Workspace.Digests()
	if size, used := digests.Usage(); size > 0 {
		entry := Entry{Kind: "digests", Name: "hashes of large logs", Dir: digests.Dir(), Bytes: size, Used: used}
		all = append(all, folder{entry, func() (bool, error) { return true, digests.Clear() }})
	}
	return all
}

// measured is the entry with its size, which for most folders takes a walk.
func (f folder) measured() Entry {
	if f.Bytes > 0 {
		return f.Entry
	}
	_ = filepath.WalkDir(f.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // what cannot be read is not counted
		}
		if info, err := entry.Info(); err == nil {
			f.Bytes += info.Size()
		}
		return nil
	})
	return f.Entry
}

func totalBytes(entries []Entry) (total int64) {
	for _, entry := range entries {
		total += entry.Bytes
	}
	return total
}
