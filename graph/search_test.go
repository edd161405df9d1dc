package graph

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func showHit(h Hit) string { return fmt.Sprintf("%s:%d:%s", h.File, h.Line, h.Text) }

func TestEnginesAgree(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{
		"a.txt": "Total --files\r\nsubtotal\ntotal(1)", "sub/b.sql": "total\n", "sub/latin.txt": "caf\xe9 menu\n", "long.txt": "wide" + strings.Repeat("é", 900),
		".hidden/c.txt": "total\n", "binary": "\x00\x01total\n", ".gitignore": "ignored\n", "ignored": "total\n",
	})
	for _, engine := range []string{"builtin", "rg"} {
		t.Run(engine, func(t *testing.T) {
			if engine == "rg" {
				testrepo.Need(t, "rg")
			}
			g := openWith(t, Options{Root: repo.Dir, Search: SearchTools{Engine: engine}})
			for _, tc := range []struct {
				query Query
				want  []string
			}{
				{Query{Pattern: "total"}, []string{"a.txt:2:subtotal", "a.txt:3:total(1)", "sub/b.sql:1:total"}},
				{Query{Pattern: "total", Word: true, IgnoreCase: true, Globs: []string{"*.txt"}}, []string{"a.txt:1:Total --files", "a.txt:3:total(1)"}},
				{Query{Pattern: "^total$"}, []string{"sub/b.sql:1:total"}},
				{Query{Pattern: "total", Globs: []string{"!sub"}, MaxHits: 1}, []string{"a.txt:2:subtotal"}},
				{Query{Pattern: "total", Globs: []string{"sub/*"}}, []string{"sub/b.sql:1:total"}},
				{Query{Pattern: "total", Globs: []string{"*.none"}}, nil},
				{Query{Pattern: "--files", Fixed: true}, []string{"a.txt:1:Total --files"}},
				{Query{Pattern: "l(", Fixed: true}, []string{"a.txt:3:total(1)"}},
				{Query{Pattern: "menu"}, []string{"sub/latin.txt:1:caf\uFFFD menu"}},
				{Query{Pattern: "wide"}, []string{"long.txt:1:wide" + strings.Repeat("é", 395) + "…"}},
			} {
				result, err := g.Search(t.Context(), tc.query)
				if err != nil || result.Engine != engine || result.Truncated != (tc.query.MaxHits == 1) {
					t.Errorf("%+v: %+v, %v", tc.query, result, err)
				}
				expect(t, fmt.Sprintf("%+v", tc.query), result.Hits, showHit, tc.want...)
			}
			for _, bad := range []Query{{}, {Pattern: "l("}, {Pattern: "x", Globs: []string{"[a"}}} {
				if _, err := g.Search(t.Context(), bad); err == nil {
					t.Errorf("%+v was accepted", bad)
				}
			}
		})
	}
}

// fakeTgrep follows tgrep's documented command line. Its search exits 2 beside a match that quotes its arguments.
const fakeTgrep = `#!/bin/sh
for root; do :; done
if [ "$1" = index ]; then
	echo "{\"root_path\": \"$root\", \"num_files\": 4, \"num_trigrams\": 9}" > "$3/meta.json"
	exit
fi
echo "{\"type\": \"match\", \"data\": {\"path\": {\"text\": \"$root/a.txt\"}, \"lines\": {\"text\": \"$*\"}, \"line_number\": 1}}"
echo "locked: permission denied" >&2
exit 2
`

func TestTgrepAnswersOnceItHasAnIndex(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"a.txt": "total\n"})
	cache := t.TempDir()
	tools := SearchTools{Ripgrep: "/no/rg", Tgrep: filepath.Join(cache, "tgrep"), IndexDir: filepath.Join(cache, "indexes")}
	if err := os.WriteFile(tools.Tgrep, []byte(fakeTgrep), 0o700); err != nil {
		t.Fatal(err)
	}
	g := openWith(t, Options{Root: repo.Dir, CacheDir: cache, Search: tools})
	if result, err := g.Search(t.Context(), Query{Pattern: "total"}); err != nil || result.Engine != "builtin" {
		t.Errorf("before the index: %+v, %v", result, err)
	}
	indexed, err := g.Index(t.Context(), false, nil)
	if err != nil || indexed.Text == nil || indexed.Text.Files != 4 || len(g.TextIndexes()) != 1 || repo.Git("status", "--porcelain") != "" {
		t.Fatalf("index: %+v, %v", indexed, err)
	}
	result, err := g.Search(t.Context(), Query{Pattern: "-x", Word: true})
	if err != nil || !strings.Contains(fmt.Sprint(result.Warnings), "permission denied") {
		t.Errorf("after the index: %+v, %v", result, err)
	}
	expect(t, "hits", result.Hits, showHit,
		"a.txt:1:--json --no-heading --with-filename --index-path "+indexed.Text.Dir+" --word-regexp --max-count 201 -- -x "+repo.Dir)

	tools.AutoIndex, tools.IndexDir = true, filepath.Join(cache, "other")
	if result, _ := openWith(t, Options{Root: repo.Dir, Search: tools}).Search(t.Context(), Query{Pattern: "x"}); result.Engine != "tgrep" {
		t.Errorf("with an automatic index: %+v", result)
	}
	tools.Engine = "rg"
	if _, err := openWith(t, Options{Root: repo.Dir, Search: tools}).Search(t.Context(), Query{Pattern: "x"}); err == nil {
		t.Error("a missing engine that was asked for is no error")
	}
}
