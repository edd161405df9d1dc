package scratch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
)

const (
	nodeModules = "node_modules"
	cargoTarget = "target"
)

// baggage is something that git ignores and the tests need all the same.
type baggage struct {
	path string
	// linked things are shared with the user's checkout. A Python environment cannot be moved.
	linked bool
}

// carried lists what to bring along from the user's checkout.
func (c *Checkout) carried(ctx context.Context) ([]baggage, error) {
	patterns := []string{"go.work", "go.work.sum", nodeModules}
	for _, dir := range c.layout.node {
		patterns = append(patterns, literalGlob(dir, nodeModules))
	}
	for _, dir := range c.layout.cargo {
		patterns = append(patterns, literalGlob(dir, "Cargo.lock"))
	}
	for _, dir := range c.layout.importRoots() {
		patterns = append(patterns, literalGlob(dir, "*/{_version,version}.py")) // written when the package is installed
	}
	var items []baggage
	add := func(item baggage) {
		if !c.layout.holds(item.path) && !slices.Contains(items, item) && !slices.Contains(strings.Split(item.path, "/"), ".git") && item.path != "." {
			items = append(items, item)
		}
	}
	for _, pattern := range append(patterns, c.options.Files...) {
		pattern = path.Clean(pattern)
		matches, err := doublestar.Glob(os.DirFS(c.user.Top), pattern, doublestar.WithNoFollow())
		if err != nil || !filepath.IsLocal(pattern) {
			return nil, fmt.Errorf("scratch.files: %q is not a glob within the repository", pattern)
		}
		for _, match := range matches {
			add(baggage{path: match})
		}
	}
	for _, env := range c.virtualEnvs() {
		add(baggage{path: env, linked: true})
	}
	return c.onlyIgnored(ctx, items), nil
}

func literalGlob(dir, pattern string) string {
	return path.Join(strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`).Replace(dir), pattern)
}

// virtualEnvs returns the Python environments within the user's checkout.
func (c *Checkout) virtualEnvs() []string {
	var envs []string
	for _, dir := range append([]string{"."}, c.layout.python...) {
		for _, name := range project.VirtualEnvs {
			if _, err := os.Stat(filepath.Join(c.user.Top, dir, name, "pyvenv.cfg")); err == nil {
				envs = append(envs, path.Join(dir, name))
			}
		}
	}
	return envs
}

// onlyIgnored drops the files that are code: if the tree lacks one, the fix added it.
func (c *Checkout) onlyIgnored(ctx context.Context, items []baggage) []baggage {
	var files []string
	for _, item := range items {
		if _, stray := project.Stray(c.user.Top, item.path); !stray && !item.linked && path.Base(item.path) != nodeModules {
			files = append(files, item.path)
		}
	}
	if len(files) == 0 {
		return items
	}
	// It exits 1 when none is ignored.
	out, _ := c.user.Run(ctx, git.Call{Args: []string{"check-ignore", "-z", "--stdin"}, Stdin: strings.NewReader(strings.Join(files, "\x00"))})
	ignored := git.Fields(out)
	return slices.DeleteFunc(items, func(item baggage) bool {
		return slices.Contains(files, item.path) && !slices.Contains(ignored, item.path)
	})
}

// kept lists what survives from one Load to the next.
func (c *Checkout) kept(carried []baggage) []string {
	var kept []string
	if len(c.layout.cargo) > 0 {
		kept = append(kept, cargoTarget)
	}
	for _, item := range carried {
		kept = append(kept, item.path)
	}
	return kept
}

func (c *Checkout) stamps() string { return filepath.Join(c.home, "stamps") }

func (c *Checkout) carry(ctx context.Context, items []baggage) error {
	for _, item := range items {
		if err := c.carryOne(ctx, item); err != nil {
			return fmt.Errorf("copy %s: %w", item.path, err)
		}
	}
	return nil
}

// carryOne copies an item, unless both the original and the copy are as they were after the last time.
func (c *Checkout) carryOne(ctx context.Context, item baggage) error {
	from, to := filepath.Join(c.user.Top, item.path), filepath.Join(c.Dir, item.path)
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if parent, err := filepath.EvalSymlinks(filepath.Dir(to)); err != nil || parent != filepath.Dir(to) {
		return err // through a link, the copy could land on its original
	}
	if item.linked {
		return errors.Join(removeAll(to), os.Symlink(from, to))
	}
	stamp := filepath.Join(c.stamps(), fmt.Sprintf("%x", sha256.Sum256([]byte(item.path))))
	original := fingerprint(from)
	if last, _ := os.ReadFile(stamp); string(last) == original+fingerprint(to) {
		return nil
	}
	if err := errors.Join(os.RemoveAll(stamp), removeAll(to), os.MkdirAll(c.stamps(), 0o700)); err != nil {
		return err
	}
	if err := c.copyTree(ctx, from, to); err != nil {
		return err
	}
	return os.WriteFile(stamp, []byte(original+fingerprint(to)), 0o600)
}

// isToolCache says whether a folder directly in node_modules holds a tool's own results rather than a package.
func isToolCache(file string) bool {
	return filepath.Base(filepath.Dir(file)) == nodeModules && slices.Contains([]string{".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}, filepath.Base(file))
}

// fingerprint sums up names, sizes and times. In node_modules it stops at the packages' folders, which an install replaces.
func fingerprint(root string) string {
	sum := sha256.New()
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // what cannot be read is missing from the sum
		}
		if isToolCache(file) {
			return fs.SkipDir
		}
		isModules := entry.Name() == nodeModules
		if info, err := entry.Info(); err == nil && !isModules {
			fmt.Fprintln(sum, file, info.Mode(), info.Size(), info.ModTime().UnixNano())
		}
		if entry.IsDir() && !isModules && filepath.Base(root) == nodeModules && !strings.HasPrefix(entry.Name(), "@") {
			return fs.SkipDir
		}
		return nil
	})
	return fmt.Sprintf("%x\n", sum.Sum(nil))
}

// copyTree copies rather than links, because Node follows a link back to the user's checkout and finds the fixed
// workspace packages there. For the same reason, links into that checkout are turned to lead into this one.
func (c *Checkout) copyTree(ctx context.Context, from, to string) error {
	return filepath.WalkDir(from, func(file string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		target := to + strings.TrimPrefix(file, from)
		switch {
		case entry.IsDir() && isToolCache(file):
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(target, 0o755)
		case entry.Type() == fs.ModeSymlink:
			return c.copyLink(file, target)
		case entry.Type().IsRegular():
			return copyFile(file, target)
		}
		return nil
	})
}

func (c *Checkout) copyLink(from, to string) error {
	target, err := os.Readlink(from)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(from), target)
	}
	if inner, inside := below(c.user.Top, target); inside {
		if target, err = filepath.Rel(filepath.Dir(to), filepath.Join(c.Dir, inner)); err != nil {
			return err
		}
	}
	return os.Symlink(target, to)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
