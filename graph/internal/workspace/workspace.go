// Package workspace is the repository as one question sees it. Files are
// listed, read, scanned and parsed on demand, and none is parsed twice. Nothing is
// kept between questions but the store, so an answer always follows an edit.
package workspace

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/drill-tui/drill-tui/graph/internal/store"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
)

// Workspace is safe for concurrent use. Paths are relative to the root, with forward slashes.
type Workspace struct {
	ctx   context.Context // a workspace lives for one call
	root  string
	store *store.Store

	files     func() ([]string, error)
	code      func() []*source
	text      slab
	listError atomic.Pointer[error]

	mu      sync.Mutex
	sources map[string]*source
	found   map[Query][]string
	parsed  []store.Entry
	skipped []string
}

// New starts a question about the files under root. The store may be nil.
func New(ctx context.Context, root string, cache *store.Store) *Workspace {
	cache.Refresh()
	w := &Workspace{ctx: ctx, root: root, store: cache, sources: map[string]*source{}, found: map[Query][]string{}}
	w.files = sync.OnceValues(func() ([]string, error) {
		files, err := list(ctx, root)
		w.listError.Store(&err)
		return files, err
	})
	w.code = sync.OnceValue(w.listCode)
	return w
}

// Close saves the facts that were parsed. If that fails, they are parsed again next time.
func (w *Workspace) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	_ = w.store.Put(w.parsed)
	w.parsed = nil
}

// Files is every tracked or unignored file, sorted. A tracked one may be missing from the disk.
func (w *Workspace) Files() ([]string, error) { return w.files() }

// ListError is why the files could not be listed, if that was tried. Without them every search finds nothing.
func (w *Workspace) ListError() error {
	if err := w.listError.Load(); err != nil {
		return *err
	}
	return nil
}

// Has reports whether Files has the file.
func (w *Workspace) Has(file string) bool {
	files, _ := w.files()
	_, found := slices.BinarySearch(files, file)
	return found
}

// IsGenerated reports whether one of Files is the output of a build or a generator.
func (w *Workspace) IsGenerated(file string) bool { return project.OnDisk(w.root).IsGenerated(file) }

// Under is the files in a folder and below it; "." is the root.
func (w *Workspace) Under(dir string) []string {
	files, _ := w.files()
	return under(files, dir, func(file string) string { return file })
}

func under[T any](sorted []T, dir string, name func(T) string) []T {
	if dir == "." {
		return sorted
	}
	compare := func(item T, target string) int { return strings.Compare(name(item), target) }
	from, _ := slices.BinarySearchFunc(sorted, dir+"/", compare)
	to, _ := slices.BinarySearchFunc(sorted, dir+string('/'+1), compare)
	return sorted[from:to]
}

// Skipped lists the source files that were wanted but too large or too slow to parse.
func (w *Workspace) Skipped() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(slices.Values(w.skipped))
}

// CodeFiles lists the repository's own files in the languages that can be parsed.
func (w *Workspace) CodeFiles() (files []string) {
	for _, s := range w.code() {
		files = append(files, s.path)
	}
	return files
}

func (w *Workspace) listCode() []*source {
	files, _ := w.files()
	var code []*source
	for _, file := range files {
		if syntax.LanguageOf(file) != syntax.None && !project.IsVendored(file) && !strings.HasSuffix(file, ".min.js") {
			code = append(code, w.source(file))
		}
	}
	return code
}

func list(ctx context.Context, root string) ([]string, error) {
	if repo, err := git.Open(ctx, root); err == nil && sameFolder(repo.Top, root) {
		files, err := repo.Files(ctx)
		if err != nil || !slices.Contains(files, ".gitmodules") {
			return files, err
		}
		return withSubmodules(ctx, repo, files), nil
	}
	return walk(ctx, root)
}

// withSubmodules adds the files of each submodule that is checked out.
func withSubmodules(ctx context.Context, repo *git.Repo, files []string) []string {
	settings, _ := repo.Output(ctx, "config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for _, setting := range git.Fields(settings) {
		_, dir, _ := strings.Cut(setting, "\n")
		if info, err := os.Lstat(filepath.Join(repo.Top, dir)); err != nil || !info.IsDir() || !slices.Contains(files, dir) {
			continue
		}
		inner, _ := list(ctx, filepath.Join(repo.Top, dir))
		for _, file := range inner {
			files = append(files, dir+"/"+file)
		}
	}
	slices.Sort(files)
	return files
}

func sameFolder(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// walk lists a folder that git does not manage, leaving out what is usually ignored.
func walk(ctx context.Context, root string) ([]string, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(filepath.Clean(root)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil:
		case !entry.IsDir():
			files = append(files, name)
		case strings.HasPrefix(entry.Name(), ".") || project.IsVendored(name+"/") || project.OnDisk(root).IsGenerated(name+"/"):
			return fs.SkipDir
		}
		return ctx.Err()
	})
	slices.Sort(files)
	return files, err
}

// Parallel calls do with each index below count, on every core, until ctx ends.
func Parallel(ctx context.Context, count int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, count) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}

// maxWorkers bounds memory: each worker holds a syntax tree.
const maxWorkers = 8
