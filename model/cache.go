package model

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// CacheAction is what to do with the derived data of every repository.
type CacheAction string

// The actions.
const (
	CacheStatus CacheAction = "status"
	// CachePrune removes what has been idle for the configured number of days.
	CachePrune CacheAction = "prune"
	// CacheClear removes everything but a scratch checkout that is in use.
	CacheClear CacheAction = "clear"
)

// CacheEntry is one piece of derived data.
type CacheEntry struct {
	// Kind is "facts", "tgrep", "scratch" or "digests".
	Kind string `json:"kind"`
	// Name says what it holds, such as a repository or a number of files.
	Name  string    `json:"name"`
	Dir   string    `json:"dir,omitempty"`
	Bytes int64     `json:"bytes"`
	Used  time.Time `json:"used,omitzero"`
}

// CacheResult is the cache after an action.
type CacheResult struct {
	Dir        string       `json:"cacheDir"`
	TTLDays    int          `json:"ttlDays"`
	Entries    []CacheEntry `json:"entries"`
	Bytes      int64        `json:"bytes"`
	Removed    []CacheEntry `json:"removed"`
	FreedBytes int64        `json:"freedBytes"`
}

// Cache shows, prunes or clears derived data, and notes that in the ledger. Nothing that it removes is evidence.
func (d *Drill) Cache(ctx context.Context, action CacheAction) (CacheResult, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return CacheResult{}, err
	}
	result := CacheResult{Dir: d.config.CacheDir, TTLDays: d.config.CacheTTLDays, Removed: []CacheEntry{}}
	switch {
	case action != CacheStatus && action != CachePrune && action != CacheClear:
		err = fmt.Errorf("there is no cache action %q; use status, prune or clear", action)
	case action == CacheStatus:
	case d.options.ReadOnly:
		err = ErrReadOnly
	case action == CachePrune:
		result.Removed, err = d.expire(t, d.idleSince())
	default:
		result.Removed, err = d.expire(t, time.Now().AddDate(1, 0, 0))
	}
	if err == nil {
		result.Entries, err = d.cacheEntries(t)
	}
	if err != nil {
		return CacheResult{}, err
	}
	result.Bytes, result.FreedBytes = totalBytes(result.Entries), totalBytes(result.Removed)
	note := fmt.Sprintf("%s held, %s freed", phrase.Bytes(result.Bytes), phrase.Bytes(result.FreedBytes))
	_, err = d.recordLookup(ctx, t, ledger.Record{Kind: ledger.KindNote, Text: "drill_cache " + string(action), Note: note})
	return result, err
}

func (d *Drill) cacheEntries(t *task) ([]CacheEntry, error) {
	entries := []CacheEntry{}
	files, size, err := d.graph(t).CachedFacts()
	if files > 0 {
		entries = append(entries, factsEntry(files, size))
	}
	for _, folder := range d.cacheFolders(t) {
		entries = append(entries, folder.measured())
	}
	return entries, err
}

func factsEntry(files int, size int64) CacheEntry {
	return CacheEntry{Kind: "facts", Name: phrase.Count(files, "source file"), Bytes: size}
}

// cacheFolder is an entry that expires as a whole.
type cacheFolder struct {
	CacheEntry
	remove func() (bool, error)
}

func (d *Drill) cacheFolders(t *task) (folders []cacheFolder) {
	for _, index := range d.graph(t).TextIndexes() {
		entry := CacheEntry{Kind: "tgrep", Name: index.Root, Dir: index.Dir, Used: index.Used}
		folders = append(folders, cacheFolder{entry, func() (bool, error) { return true, os.RemoveAll(index.Dir) }})
	}
	for _, kept := range runner.KeptScratches(d.config.CacheDir) {
		folders = append(folders, cacheFolder{CacheEntry{Kind: "scratch", Name: kept.Name, Dir: kept.Dir, Used: kept.Used}, kept.Remove})
	}
	if info, err := os.Stat(d.digests().Dir()); err == nil {
		entry := CacheEntry{Kind: "digests", Name: "hashes of large logs", Dir: d.digests().Dir(), Used: info.ModTime()}
		folders = append(folders, cacheFolder{entry, func() (bool, error) { return true, os.RemoveAll(entry.Dir) }})
	}
	return folders
}

func (f cacheFolder) measured() CacheEntry {
	_ = filepath.WalkDir(f.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // what cannot be read is not counted
		}
		if info, err := entry.Info(); err == nil {
			f.Bytes += info.Size()
		}
		return nil
	})
	return f.CacheEntry
}

// idleSince is the time before which an unused entry has expired; it is zero when nothing expires.
func (d *Drill) idleSince() time.Time {
	if d.config.CacheTTLDays == 0 {
		return time.Time{}
	}
	return time.Now().AddDate(0, 0, -d.config.CacheTTLDays)
}

// expire removes the entries that were last used before cutoff.
func (d *Drill) expire(t *task, cutoff time.Time) ([]CacheEntry, error) {
	removed := []CacheEntry{}
	files, freed, failure := d.graph(t).ForgetFacts(cutoff)
	if files > 0 {
		removed = append(removed, factsEntry(files, freed))
	}
	for _, folder := range d.cacheFolders(t) {
		if !folder.Used.Before(cutoff) {
			continue
		}
		entry := folder.measured()
		gone, err := folder.remove()
		if failure = errors.Join(failure, err); gone && err == nil {
			removed = append(removed, entry)
		}
	}
	if failure != nil {
		failure = fmt.Errorf("remove derived data: %w; check who owns %s", failure, d.config.CacheDir)
	}
	return removed, failure
}

func totalBytes(entries []CacheEntry) (total int64) {
	for _, entry := range entries {
		total += entry.Bytes
	}
	return total
}
