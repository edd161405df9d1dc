package c2g

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"lukechampine.com/blake3"

	"github.com/drill-tui/drill-tui/internal/phrase"
)

// DefaultDir is where code2graph keeps its caches on this system.
func DefaultDir() string {
	base, err := os.UserCacheDir()
	switch {
	case err != nil:
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(base, "org.code2graph.code2graph", "projects")
	}
	return filepath.Join(base, "code2graph", "projects")
}

// Repository is what a cache must agree with.
type Repository struct {
	Root  string
	Files func() ([]string, error)
}

// Find opens the cache in dir that covers the repository as it is now: of those
// whose files are unchanged, the one with the nearest root. The warnings say
// what is wrong with it, or why there is none when one was found.
func Find(ctx context.Context, dir string, repo Repository) (cache *Cache, warnings []string) {
	projects, unreadable := covering(ctx, dir, repo.Root)
	for _, found := range projects {
		r, err := open(ctx, found.file, false)
		if err == nil {
			c := &Cache{reader: r, Path: found.file, prefix: found.prefix}
			warnings, err = c.choose(repo)
			if err == nil {
				return c, warnings
			}
			r.Close()
		}
		warnings = []string{fmt.Sprintf("the code2graph cache was not used: %v", err)}
	}
	return nil, append(warnings, unreadable...)
}

type project struct {
	file   string
	prefix string // the repository's place below the cache's root, with a final slash
}

// covering lists the caches whose root is the repository or a folder above it, the nearest first.
// It warns of each cache whose root cannot be read, because that may be the repository's.
func covering(ctx context.Context, dir, root string) (projects []project, warnings []string) {
	entries, err := os.ReadDir(dir)
	if err != nil && !isAbsent(err) {
		return nil, []string{fmt.Sprintf("the code2graph caches cannot be listed: %v", err)}
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name(), "cache.sqlite3")
		if _, err := os.Stat(file); isAbsent(err) {
			continue
		}
		cacheRoot, err := readRoot(ctx, file)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("the code2graph cache %s cannot be read: %v", file, err))
			continue
		}
		if prefix, covers := strings.CutPrefix(root+"/", strings.TrimSuffix(cacheRoot, "/")+"/"); covers {
			projects = append(projects, project{file, prefix})
		}
	}
	slices.SortStableFunc(projects, func(a, b project) int { return cmp.Compare(len(a.prefix), len(b.prefix)) })
	return projects, warnings
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// readRoot returns the folder that a cache was built for.
func readRoot(ctx context.Context, file string) (string, error) {
	r, err := open(ctx, file, true)
	if err != nil {
		return "", err
	}
	defer r.Close()
	var identity, root string
	err = r.tx.QueryRow(`SELECT application_identity, canonical_root FROM meta`).Scan(&identity, &root)
	switch {
	case err != nil:
		return "", err
	case identity != "code2graph-cache":
		return "", fmt.Errorf("it belongs to the application %q", identity)
	case root == "":
		return "", errors.New("it names no root folder")
	}
	return root, nil
}

type snapshot struct {
	id        int64
	partial   bool
	candidate []byte
	created   int64
}

// choose selects the best snapshot whose files are unchanged.
func (c *Cache) choose(repo Repository) (warnings []string, err error) {
	var version int
	if err := c.tx.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil {
		return nil, err
	}
	c.byOrdinal = c.hasColumn("graph_edges", "from_ord")
	if !c.byOrdinal && !c.hasColumn("graph_edges", "from_id") {
		return nil, fmt.Errorf("its schema %d has no edge table that can be read", version)
	}
	if version != 1 && version != 3 {
		warnings = append(warnings, fmt.Sprintf("the code2graph cache has schema %d; only 1 and 3 are known", version))
	}
	snapshots, err := c.snapshots()
	if err != nil {
		return nil, err
	}
	err = errors.New("it has no active snapshot")
	for _, s := range snapshots {
		err = c.verify(s, repo)
		if err != nil {
			continue
		}
		c.snapshot = s.id
		if s.partial {
			var omitted int
			_ = c.tx.QueryRow(`SELECT count(*) FROM candidate_omissions WHERE candidate_id = ?`, s.candidate).Scan(&omitted)
			warnings = append(warnings, "the code2graph snapshot is partial: it leaves out "+phrase.Count(omitted, "file"))
		}
		return warnings, nil
	}
	return nil, err
}

// snapshots lists those that resolve by scope, complete ones first.
func (c *Cache) snapshots() (all []snapshot, err error) {
	const query = `SELECT a.snapshot_id, a.completeness != 0, s.candidate_id, s.created_at_ns
		FROM active_snapshots a JOIN graph_snapshots s USING (snapshot_id)
		WHERE a.resolver_tier IN ('scope', 'dense') ORDER BY a.completeness, a.resolver_tier DESC`
	err = c.each(query, nil, func(rows *sql.Rows) error {
		var s snapshot
		err := rows.Scan(&s.id, &s.partial, &s.candidate, &s.created)
		all = append(all, s)
		return err
	})
	return all, err
}

// verify fails if a file of the snapshot has changed, or one of its kind has been added.
func (c *Cache) verify(s snapshot, repo Repository) error {
	known := map[string]bool{}
	extensions := map[string]bool{}
	const query = `SELECT path, content_hash, size_bytes, mtime_seconds * 1000000000 + mtime_nanoseconds FROM candidate_files WHERE candidate_id = ?`
	err := c.each(query, []any{s.candidate}, func(rows *sql.Rows) error {
		var (
			stored   string
			hash     []byte
			size     int64
			modified sql.NullInt64
		)
		if err := rows.Scan(&stored, &hash, &size, &modified); err != nil {
			return err
		}
		file, inside := c.local(stored)
		if !inside {
			return nil
		}
		known[file] = true
		extensions[path.Ext(file)] = true
		if !unchanged(filepath.Join(repo.Root, file), hash, size, modified) {
			return fmt.Errorf("%s has changed since it was built", file)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(known) == 0 {
		return errors.New("it has no file of this repository")
	}
	files, err := repo.Files()
	for _, file := range files {
		if known[file] || !extensions[path.Ext(file)] {
			continue
		}
		if info, err := os.Stat(filepath.Join(repo.Root, file)); err == nil && info.ModTime().After(time.Unix(0, s.created)) {
			return fmt.Errorf("%s is newer than it", file)
		}
	}
	return err
}

func unchanged(file string, hash []byte, size int64, modified sql.NullInt64) bool {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() != size {
		return false
	}
	if modified.Valid && info.ModTime().UnixNano() == modified.Int64 {
		return true
	}
	content, err := os.ReadFile(file)
	sum := blake3.Sum256(content)
	return err == nil && bytes.Equal(sum[:], hash)
}
