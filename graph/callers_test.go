package graph

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// TestCallers reads projects whose comments mark every caller of some symbols:
// =>NAME is a resolved one and ?>NAME a candidate. Any other line is a decoy.
func TestCallers(t *testing.T) {
	archives, _ := filepath.Glob("testdata/callers/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no projects")
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			files, want := markedCallers(t, name)
			g, _ := openRepo(t, files)
			for target, lines := range want {
				blast := blastOf(t, g, target, 1)
				var got []string
				for _, caller := range blast.Callers {
					got = append(got, fmt.Sprintf("%s:%d %s", caller.File, caller.Line, caller.Confidence))
				}
				slices.Sort(got)
				slices.Sort(lines)
				if diff := cmp.Diff(lines, slices.Compact(got)); diff != "" {
					t.Errorf("%s, defined at %v (-want +got):\n%s", target, blast.Definitions, diff)
				}
			}
		})
	}
}

// Code that is being edited must never crash a lookup.
func TestCallersInHalfWrittenCode(t *testing.T) {
	archives, _ := filepath.Glob("testdata/callers/*.txtar")
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range archives {
		files, _ := markedCallers(t, name)
		g, repo := openRepo(t, files)
		for range 8 {
			var changes []Change
			for _, file := range slices.Sorted(maps.Keys(files)) {
				text := files[file]
				from := random.IntN(len(text))
				repo.Write(testrepo.Files{file: text[:from] + text[min(len(text), from+random.IntN(30)):]})
				changes = append(changes, Change{File: file})
			}
			if ripple, err := g.Dependents(t.Context(), changes, 2); err != nil || len(ripple.Changed) == 0 {
				t.Fatalf("%s: %+v, %v", name, ripple, err)
			}
		}
	}
}

func markedCallers(t *testing.T, name string) (testrepo.Files, map[string][]string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files := testrepo.Files{}
	want := map[string][]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
		for i, line := range strings.Split(string(file.Data), "\n") {
			for _, word := range strings.Fields(line) {
				for mark, confidence := range map[string]Confidence{"=>": Resolved, "?>": Candidate} {
					if target, ok := strings.CutPrefix(word, mark); ok && target != "" {
						want[target] = append(want[target], fmt.Sprintf("%s:%d %s", file.Name, i+1, confidence))
					}
				}
			}
		}
	}
	return files, want
}

func openRepo(t *testing.T, files testrepo.Files) (*Graph, *testrepo.Repo) {
	repo := testrepo.New(t, files)
	return openWith(t, Options{Root: repo.Dir, CacheDir: t.TempDir()}), repo
}

func openWith(t *testing.T, options Options) *Graph {
	g := Open(options)
	t.Cleanup(func() { _ = g.Close() })
	return g
}

func blastOf(t *testing.T, g *Graph, target string, depth int) Blast {
	t.Helper()
	blast, err := g.Blast(t.Context(), target, depth)
	if err != nil {
		t.Fatal(err)
	}
	return blast
}
