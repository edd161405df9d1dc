package graph

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lukechampine.com/blake3"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

const cartSource = "impl Cart {\n    #[inline]\n    fn average() {\n        fn inner() {}\n        sum();\n    }\n}\nfn sum() {}\nfn checkout() {\n    dynamic();\n}\nstatic S: u8 = magic!();\n"

// c2gCache describes a cache for writeC2G. Its edges are ones that the built-in graph would not find.
type c2gCache struct {
	version int
	root    string
	prefix  string // of its paths
	partial bool
}

func openDatabase(t *testing.T, file string) func(query string, args ...any) {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite3", file+"?_journal_mode=WAL&_synchronous=OFF")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() }) // until then the commits are only in the log
	return func(query string, args ...any) {
		t.Helper()
		if _, err := db.Exec(query, args...); err != nil {
			t.Fatal(err)
		}
	}
}

func writeC2G(t *testing.T, dir string, c c2gCache) func(query string, args ...any) {
	exec := openDatabase(t, filepath.Join(dir, fmt.Sprintf("%064x", len(c.root)), "cache.sqlite3"))
	ends := "from_ord, to_ord, occurrence_line"
	if c.version == 1 {
		ends = "from_id BLOB, to_id BLOB, edge BLOB"
	}
	exec(fmt.Sprintf(`PRAGMA user_version = %d;
		CREATE TABLE meta (singleton, application_identity TEXT, canonical_root BLOB);
		CREATE TABLE active_snapshots (resolver_tier TEXT, completeness INTEGER, snapshot_id INTEGER);
		CREATE TABLE graph_snapshots (snapshot_id, candidate_id BLOB, created_at_ns);
		CREATE TABLE graph_symbols (snapshot_id, ordinal, id BLOB, scip, name, file, span_start, span_end, kind, symbol BLOB);
		CREATE TABLE graph_ids (snapshot_id, ordinal, id BLOB);
		CREATE TABLE graph_edges (snapshot_id, role, confidence_rank, occurrence_file, %s);
		CREATE TABLE candidate_files (candidate_id BLOB, path, content_hash BLOB, size_bytes, mtime_seconds, mtime_nanoseconds);
		CREATE TABLE candidate_omissions (candidate_id BLOB, path);
		INSERT INTO candidate_omissions VALUES (x'07', 'big.rs')`, c.version, ends))
	file := c.prefix + "src/cart.rs"
	hash := blake3.Sum256([]byte(cartSource))
	exec(`INSERT INTO meta VALUES (1, 'code2graph-cache', ?)`, []byte(c.root))
	exec(`INSERT INTO active_snapshots VALUES ('scope', ?, 7)`, c.partial)
	exec(`INSERT INTO graph_snapshots VALUES (7, x'07', ?)`, time.Now().UnixNano())
	exec(`INSERT INTO candidate_files VALUES (x'07', ?, ?, ?, NULL, NULL)`, file, hash[:], len(cartSource))

	// An external id comes first and has no symbol, so ordinals of ids and of symbols differ.
	scips := []string{"external", "cart/", "cart/Cart#average().", "cart/inner().", "cart/sum().", "cart/checkout().", "other/average()."}
	id := func(i int) []byte { return fmt.Appendf(nil, `{"version":1,"scip":%q}`, scips[i]) }
	for i := range scips {
		exec(`INSERT INTO graph_ids VALUES (7, ?, ?)`, i, id(i))
	}
	for i, s := range []struct {
		name, kind, text string
		line             int
	}{
		{"cart", "Module", cartSource, 1}, {"average", "Method", "#[inline]\n    fn average() {\n        fn inner() {}\n        sum();\n    }", 3},
		{"inner", "Function", "fn inner() {}", 4}, {"sum", "Function", "fn sum() {}", 8}, {"checkout", "Function", "fn checkout() {\n    dynamic();\n}", 9},
	} {
		start := strings.Index(cartSource, s.text)
		exec(`INSERT INTO graph_symbols VALUES (7, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			i, id(i+1), "codegraph . . . "+scips[i+1], s.name, file, start, start+len(s.text), `"`+s.kind+`"`, fmt.Appendf(nil, `{"line":%d}`, s.line))
	}
	if c.prefix != "" {
		exec(`INSERT INTO graph_symbols VALUES (7, 5, ?, '', 'average', 'other/lib.rs', 0, 1, '"Function"', '{"line":1}')`, id(6))
	}
	for _, e := range []struct {
		from, to, rank, line int
		role                 string
	}{{5, 2, 3, 10, "Call"}, {1, 2, 1, 12, "Call"}, {1, 2, 3, 1, "Import"}, {2, 4, 2, 5, "Call"}, {2, 0, 2, 5, "Call"}} {
		ends := []any{e.from, e.to, e.line}
		if c.version == 1 {
			ends = []any{id(e.from), id(e.to), fmt.Appendf(nil, `{"occ":{"line":%d}}`, e.line)}
		}
		exec(`INSERT INTO graph_edges VALUES (7, ?, ?, ?, ?, ?, ?)`, append([]any{`"` + e.role + `"`, e.rank, file}, ends...)...)
	}
	return exec
}

func c2gRepo(t *testing.T) (g *Graph, repo *testrepo.Repo, dir string) {
	repo = testrepo.New(t, testrepo.Files{"src/cart.rs": cartSource, "tool.py": "def helper(): pass\n"})
	dir = t.TempDir()
	return openWith(t, Options{Root: repo.Dir, C2G: true, C2GDir: dir}), repo, dir
}

func TestC2GCache(t *testing.T) {
	for name, tc := range map[string]struct {
		cache   c2gCache
		above   bool
		warning []string
	}{
		"schema 1":       {cache: c2gCache{version: 1}},
		"schema 3":       {cache: c2gCache{version: 3}},
		"rooted above":   {cache: c2gCache{version: 3}, above: true},
		"partial":        {cache: c2gCache{version: 3, partial: true}, warning: []string{"the code2graph snapshot is partial: it leaves out 1 file"}},
		"unknown schema": {cache: c2gCache{version: 4}, warning: []string{"the code2graph cache has schema 4; only 1 and 3 are known"}},
	} {
		t.Run(name, func(t *testing.T) {
			g, repo, dir := c2gRepo(t)
			tc.cache.root = repo.Dir
			if tc.above {
				tc.cache.root, tc.cache.prefix = filepath.Dir(repo.Dir), filepath.Base(repo.Dir)+"/"
			}
			writeC2G(t, dir, tc.cache)
			blast := blastOf(t, g, "average", 2)
			if blast.Source != SourceC2G {
				t.Fatalf("from %s: %v", blast.Source, blast.Warnings)
			}
			expect(t, "callers", blast.Callers, showCaller, "src/cart.rs:10 resolved checkout", "src/cart.rs:12 candidate")
			expect(t, "callees", blast.Callees, showReached, "1 sum")
			expect(t, "warnings", blast.Warnings, strings.TrimSpace, tc.warning...)

			v := g.view(t.Context())
			defer v.Close()
			if d, source := v.enclosing("src/cart.rs", 5); d.Qualified != "Cart.average" || source != SourceC2G {
				t.Errorf("after a nested function: %q from %s", d.Qualified, source)
			}
			if other := blastOf(t, g, "helper", 1); other.Source != SourceBuiltin || len(other.Warnings) > 0 {
				t.Errorf("a name that it lacks: %+v", other.Provenance)
			}
		})
	}
}

func TestC2GCacheThatIsNotUsed(t *testing.T) {
	type execute = func(query string, args ...any)
	for want, spoil := range map[string]func(*testrepo.Repo, execute){
		"src/cart.rs has changed since it was built": func(repo *testrepo.Repo, _ execute) {
			repo.Write(testrepo.Files{"src/cart.rs": strings.Replace(cartSource, "dynamic", "Dynamic", 1)})
		},
		"src/new.rs is newer than it": func(repo *testrepo.Repo, exec execute) {
			exec(`UPDATE graph_snapshots SET created_at_ns = created_at_ns - 60000000000`)
			repo.Write(testrepo.Files{"src/new.rs": ""})
		},
		"cannot be read: no such table: meta": func(_ *testrepo.Repo, exec execute) { exec(`DROP TABLE meta`) },
		"belongs to the application":          func(_ *testrepo.Repo, exec execute) { exec(`UPDATE meta SET application_identity = 'other'`) },
		"has no line number in a known form":  func(_ *testrepo.Repo, exec execute) { exec(`UPDATE graph_symbols SET symbol = x'0103'`) },
		"has no edge table":                   func(_ *testrepo.Repo, exec execute) { exec(`DROP TABLE graph_edges`) },
		"has no active snapshot":              func(_ *testrepo.Repo, exec execute) { exec(`UPDATE active_snapshots SET resolver_tier = 'name'`) },
		"c2g could not be read: ":             func(_ *testrepo.Repo, exec execute) { exec(`DROP TABLE graph_ids`) },
	} {
		g, repo, dir := c2gRepo(t)
		spoil(repo, writeC2G(t, dir, c2gCache{version: 3, root: repo.Dir}))
		if blast := blastOf(t, g, "average", 1); blast.Source != SourceBuiltin || len(blast.Callers) > 0 || !strings.Contains(fmt.Sprint(blast.Warnings), want) {
			t.Errorf("%s: got %+v", want, blast)
		}
	}
}

func TestC2GPrefersTheCompleteSnapshotAndIgnoresOtherProjects(t *testing.T) {
	g, repo, dir := c2gRepo(t)
	writeC2G(t, dir, c2gCache{version: 3, root: repo.Dir[:len(repo.Dir)-1]})
	if source := g.Source(t.Context()); source.Source != SourceBuiltin || len(source.Warnings) > 0 {
		t.Errorf("with another project's cache: %+v", source)
	}
	exec := writeC2G(t, dir, c2gCache{version: 3, root: repo.Dir})
	exec(`INSERT INTO active_snapshots VALUES ('scope', 1, 8); INSERT INTO graph_snapshots VALUES (8, x'07', 0)`)
	if blast := blastOf(t, g, "average", 1); blast.Source != SourceC2G || len(blast.Warnings) > 0 {
		t.Errorf("beside a partial snapshot: %+v", blast.Provenance)
	}
}

func TestMergedStore(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"app/src/Cart.kt": strings.Repeat("\n", 30), "Main.kt": "\n\n", "a.py": "def parsed(): pass\n"})
	store := filepath.Join(t.TempDir(), "graph_index.sqlite")
	openDatabase(t, store)(`CREATE TABLE nodes (id TEXT PRIMARY KEY, name, kind, file, repo, line); CREATE TABLE links (source, target, relation);
		INSERT INTO nodes VALUES ('a', 'average', 'Method', 'mine/Cart.kt', 'mine', 3), ('b', 'checkout', 'Function', 'mine/Cart.kt', 'mine', 20),
			('c', 'main', 'Function', 'Main.kt', 'nd_rest', 1), ('d', 'average', 'Function', 'maya/Main.kt', 'maya', 1),
			('e', 'old', 'Function', 'mine/Gone.kt', 'mine', 1), ('f', 'parsed', 'Function', 'nd_rest/a.py', 'nd_rest', 9);
		INSERT INTO links VALUES ('b', 'a', 'CALL'), ('c', 'b', 'CALL'), ('c', 'a', 'IMPORT'), ('e', 'a', 'CALL')`)
	if err := os.WriteFile(filepath.Join(filepath.Dir(store), "manifest.json"), []byte(`{"built_at": "2026-09-24T05:24:54+0800"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	g := openWith(t, Options{Root: repo.Dir, MergedStore: store, ShardMap: "mine=app/src"})
	blast := blastOf(t, g, "average", 2)
	if blast.Source != SourceEmbed || !strings.Contains(blast.Origin, "built 2026-09-24T05:24:54+0800") || len(blast.Warnings) != 1 {
		t.Errorf("got %+v", blast.Provenance)
	}
	expect(t, "callers", blast.Callers, showCaller, "app/src/Cart.kt:20 candidate checkout")
	expect(t, "impact", blast.Impact, showReached, "1 checkout", "2 main")
	expect(t, "at a line", blastOf(t, g, "app/src/Cart.kt:19", 1).Definitions, Definition.Place, "app/src/Cart.kt:3")
	for target, want := range map[string]Source{"parsed": SourceBuiltin, "old": SourceText} {
		if got := blastOf(t, g, target, 1).Source; got != want {
			t.Errorf("%s came from %s", target, got)
		}
	}

	for _, options := range []Options{{MergedStore: repo.Path("a.py")}, {MergedStore: repo.Dir}, {MergedStore: store, ShardMap: "mine"}} {
		options.Root = repo.Dir
		if blast := blastOf(t, openWith(t, options), "average", 1); blast.Source != SourceText || len(blast.Warnings) != 1 {
			t.Errorf("%+v: got %+v", options, blast.Provenance)
		}
	}
}
