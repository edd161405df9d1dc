package c2g

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lukechampine.com/blake3"
)

// Package graph tests both schemas through whole questions. These tests cover finding, checking and only reading a database.

func write(t *testing.T, file, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func writeDatabase(t *testing.T, file, statements string) {
	t.Helper()
	write(t, file, "")
	db, err := sql.Open("sqlite3", file+"?_journal_mode=WAL&_synchronous=OFF")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(statements); err != nil {
		t.Fatal(err)
	}
}

const source = "fn total() {}\n"

// writeCache describes source, at the given path below root.
func writeCache(t *testing.T, folder, root, path string) {
	writeDatabase(t, filepath.Join(folder, "cache.sqlite3"), fmt.Sprintf(`PRAGMA user_version = 3;
		CREATE TABLE meta AS SELECT 'code2graph-cache' application_identity, '%[1]s' canonical_root;
		CREATE TABLE active_snapshots AS SELECT 'scope' resolver_tier, 0 completeness, 1 snapshot_id;
		CREATE TABLE graph_snapshots AS SELECT 1 snapshot_id, x'01' candidate_id, 0 created_at_ns;
		CREATE TABLE graph_edges (from_ord);
		CREATE TABLE candidate_files AS SELECT x'01' candidate_id, '%[2]s' path, x'%[3]x' content_hash, %[4]d size_bytes,
			NULL mtime_seconds, NULL mtime_nanoseconds;
		CREATE TABLE graph_symbols AS SELECT 1 snapshot_id, 5 ordinal, '%[2]s' file, 'total' name, 'cart/Cart#total().' scip,
			'"Method"' kind, 0 span_start, 13 span_end, '{"line":1}' symbol`, root, path, blake3.Sum256([]byte(source)), len(source)))
}

func newRepository(t *testing.T) Repository {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(root, "cart.rs"), source)
	return Repository{Root: root, Files: func() ([]string, error) { return []string{"cart.rs"}, nil }}
}

func TestFindTakesTheNearestCacheWhoseFilesAreUnchanged(t *testing.T) {
	repo := newRepository(t)
	dir := t.TempDir()
	writeCache(t, filepath.Join(dir, "above"), filepath.Dir(repo.Root), filepath.Base(repo.Root)+"/cart.rs")
	writeCache(t, filepath.Join(dir, "own"), repo.Root, "cart.rs")
	cache, warnings := Find(t.Context(), dir, repo)
	if cache == nil || len(warnings) > 0 || cache.Path != filepath.Join(dir, "own", "cache.sqlite3") {
		t.Fatalf("got %+v, %q", cache, warnings)
	}
	defer cache.Close()
	want := Symbol{ID: 5, File: "cart.rs", Name: "total", Owner: "Cart", Kind: "Method", Line: 1, End: 13}
	if got, err := cache.Named("total"); err != nil || !slices.Equal(got, []Symbol{want}) {
		t.Errorf("got %+v, %v", got, err)
	}

	write(t, filepath.Join(repo.Root, "cart.rs"), strings.ToUpper(source))
	if cache, warnings := Find(t.Context(), dir, repo); cache != nil || !strings.Contains(fmt.Sprint(warnings), "cart.rs has changed") {
		t.Errorf("after an edit of the same size: %+v, %q", cache, warnings)
	}
}

func TestAnotherProjectsCacheIsLeftAsItIs(t *testing.T) {
	dir := t.TempDir()
	writeCache(t, filepath.Join(dir, "other"), "/elsewhere", "cart.rs")
	cache, warnings := Find(t.Context(), dir, newRepository(t))
	if files, _ := os.ReadDir(filepath.Join(dir, "other")); cache != nil || len(warnings) > 0 || len(files) != 1 {
		t.Errorf("got %+v, %q; its folder holds %v", cache, warnings, files)
	}
}

func TestOnlyADamagedCacheIsWarnedOf(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "stray-file"), "")
	write(t, filepath.Join(dir, "damaged", "cache.sqlite3"), "this is not a database")
	if _, warnings := Find(t.Context(), dir, newRepository(t)); len(warnings) != 1 || !strings.Contains(warnings[0], "damaged/cache.sqlite3 cannot be read") {
		t.Errorf("got %q", warnings)
	}
	if _, warnings := Find(t.Context(), filepath.Join(dir, "absent"), newRepository(t)); len(warnings) > 0 {
		t.Errorf("without code2graph: %q", warnings)
	}
}

func TestMergedStoreMapsItsShardsIntoTheRepository(t *testing.T) {
	file := filepath.Join(t.TempDir(), "store.sqlite")
	writeDatabase(t, file, `CREATE TABLE nodes (id, name, kind, file, repo, line);
		INSERT INTO nodes VALUES ('a', 'total', 'Function', 'mine/cart.kt', 'mine', 3),
			('b', 'total', 'Function', 'mine/gone.kt', 'mine', 1), ('c', 'total', 'Function', 'app/cart.kt', 'unmapped', 1)`)
	store, err := OpenMerged(t.Context(), file, "mine = app", func(file string) bool { return file == "app/cart.kt" })
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if got, err := store.Named("total"); err != nil || len(got) != 1 || got[0].File != "app/cart.kt" || got[0].Line != 3 {
		t.Errorf("got %+v, %v", got, err)
	}
}
