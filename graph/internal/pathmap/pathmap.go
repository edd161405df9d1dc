// Package pathmap decides which file a frame's path means. The path was printed somewhere else: in a container,
// in CI, on Windows, relative to some folder, or as a bare name.
package pathmap

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/project"
)

// Repo is what the map needs to know about a repository.
type Repo struct {
	Top   string
	Files []string // relative to Top
	// Text returns a file's content, and "" if it cannot be read. It is asked often, so it should cache its answers.
	Text func(file string) string
	// Function returns the bare name of the function around a line.
	Function func(file string, line int) string
	// Defining returns the only file under a folder that defines the frame's function, or "".
	Defining func(f trace.Frame, dir string) string
}

// Match is where a frame lies. With neither File nor Dependency, that is not known.
type Match struct {
	Path       string   // the frame's path, tidied
	File       string   // the repository's file
	Choices    []string // files that fit equally well
	Dependency string   // the library or part of the toolchain
	OnDisk     string   // the absolute path of a source that is not the repository's
	// Release is set for this project's own code, also when it has no such File any more.
	Release Release
	// Built is the compiled file that the frame names, when File is its source and no source map gives the line.
	Built string
	// SourceLine is the line in File, when a source map gave it.
	SourceLine int

	isHere      bool // the path is that of this very checkout
	isInstalled bool // the path is that of this project, installed as a package
	sure        bool // there is more evidence for it than the end of the path
}

type mapper struct {
	Repo
	byBase   map[string][]string
	packages map[string][]pkg // by manifest name, read on demand
	lines    map[string]int
	disk     map[string]string

	pythonNames map[string][]string            // what each manifest installs
	sourceMaps  map[string]*sourcemap.Consumer // by the built file's path
}

// Place finds each frame's file. It takes the frames together because those that are certain
// show where the repository was on the other machine, which helps to place the rest.
// When ctx ends, it returns nothing.
func Place(ctx context.Context, repo Repo, frames []trace.Frame) []Match {
	m := &mapper{
		Repo: repo, byBase: map[string][]string{}, packages: map[string][]pkg{}, lines: map[string]int{}, disk: map[string]string{},
		pythonNames: map[string][]string{}, sourceMaps: map[string]*sourcemap.Consumer{},
	}
	for _, file := range repo.Files {
		m.byBase[path.Base(file)] = append(m.byBase[path.Base(file)], file)
	}
	matches := make([]Match, len(frames))
	for i, f := range frames {
		if ctx.Err() != nil {
			return nil
		}
		f.Path = tidy(f.Path)
		matches[i] = m.place(f)
		matches[i].Path = cmp.Or(matches[i].Path, f.Path)
	}
	m.dropUsersFiles(frames, matches)
	roots := learnRoots(matches)
	for i := range matches {
		match := &matches[i]
		if !match.sure && match.Built == "" && isAbsolute(match.Path) {
			m.applyRoots(roots, frames[i], match)
		}
		if match.File != "" && !match.isHere && !match.isInstalled {
			match.Release.Version = cmp.Or(frames[i].Release, versionAbove(match.Path, sharedEnd(match.Path, match.File)))
		}
		if match.File == "" && match.Choices == nil {
			match.OnDisk = m.onDisk(match.Path)
		}
	}
	return matches
}

func (m *mapper) place(f trace.Frame) Match {
	if inside, ok := strings.CutPrefix(f.Path, m.Top+"/"); ok {
		if m.has(inside) && !project.IsVendored(inside) {
			return Match{File: inside, sure: true, isHere: true}
		}
		f.Path = inside
		if dep, ok := m.dependency(f); ok {
			return m.placeDependency(dep, f)
		}
		if match, ok := m.bySourceMap(f, inside, inside); ok {
			return match
		}
		match, _ := m.placeBuiltInCheckout(f)
		match.sure = true
		return match
	}
	if isJVM(f) {
		return m.placeClass(f)
	}
	if dep, ok := m.dependency(f); ok {
		return m.placeDependency(dep, f)
	}
	match := m.bySuffix(f)
	if m.isLauncher(f, match) {
		return Match{Dependency: "launcher", sure: true}
	}
	if match.File != "" && compare(f.Path, match.File).shared > 1 {
		return match
	}
	if source, ok := m.placeBuiltInCheckout(f); ok {
		return source
	}
	if match.File == "" && match.Choices == nil {
		match.Dependency = likelyToolchain(f)
		match.sure = match.Dependency != ""
	}
	return match
}

func (m *mapper) has(file string) bool { return slices.Contains(m.byBase[path.Base(file)], file) }

// tidy turns a URL or a Windows path into a clean one with forward slashes.
func tidy(file string) string {
	file = strings.TrimPrefix(strings.ReplaceAll(file, `\`, "/"), "//?/")
	if scheme, rest, ok := strings.Cut(file, "://"); ok {
		rest, _, _ = strings.Cut(rest, "?")
		if unescaped, err := url.PathUnescape(rest); err == nil {
			rest = unescaped
		}
		// After a host comes a path from the site's root, or for a bundler, from the project's.
		_, file, _ = strings.Cut(rest, "/")
		if !isAbsolute(file) && !strings.HasPrefix(scheme, "webpack") {
			file = "/" + file
		}
	}
	return path.Clean(file)
}

func isAbsolute(file string) bool {
	return strings.HasPrefix(file, "/") || (len(file) > 2 && file[1:3] == ":/")
}
