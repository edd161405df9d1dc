package ecosystem

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

// folder is the folder of a project. Its methods take paths that are relative to it.
type folder struct {
	repo fs.FS
	dir  string // "." is the repository's top
}

func topOf(repo fs.FS) folder { return folder{repo: repo, dir: "."} }

// ProjectOf returns the nearest folder at or above dir that holds a project of any ecosystem. "" is the top.
func ProjectOf(repo fs.FS, dir string) string {
	var manifests []string
	for _, eco := range table {
		manifests = append(manifests, eco.manifests...)
	}
	p, _ := nearest(repo, dir, manifests)
	return p.name()
}

// projectOf returns the project that a file belongs to. If there is none, it returns the top and false.
func (e Ecosystem) projectOf(repo fs.FS, file string) (folder, bool) {
	p, found := nearest(repo, path.Dir(file), e.manifests)
	if found && e.wholeBuild != nil {
		p = e.wholeBuild(p)
	}
	return p, found
}

// nearest returns the closest folder at or above dir that holds one of the manifests, or else the top and false.
func nearest(repo fs.FS, dir string, manifests []string) (folder, bool) {
	p := folder{repo: repo, dir: path.Clean(dir)}
	for !p.hasManifest(manifests) {
		parent := path.Dir(p.dir)
		if parent == p.dir {
			return topOf(repo), false
		}
		p.dir = parent
	}
	return p, true
}

// below returns a folder that is given relative to this one.
func (p folder) below(dir string) folder { return folder{repo: p.repo, dir: p.fromTop(dir)} }

// parents yields the folders above this one, up to the repository's top.
func (p folder) parents() iter.Seq[folder] {
	return func(yield func(folder) bool) {
		for dir := p.dir; dir != path.Dir(dir); dir = path.Dir(dir) {
			if !yield(folder{repo: p.repo, dir: path.Dir(dir)}) {
				return
			}
		}
	}
}

// andParents lists this folder, and then those above it.
func (p folder) andParents() []folder { return slices.AppendSeq([]folder{p}, p.parents()) }

// name is the folder as invocations and test ids spell it: "" for the top.
func (p folder) name() string {
	if p.dir == "." {
		return ""
	}
	return p.dir
}

// fromTop turns a path in the project into a path in the repository.
func (p folder) fromTop(file string) string { return path.Join(p.dir, file) }

// relative turns a path in the repository into a path in the project.
func (p folder) relative(file string) string { return strings.TrimPrefix(file, p.dir+"/") }

func (p folder) has(file string) bool {
	_, err := fs.Stat(p.repo, p.fromTop(file))
	return err == nil
}

func (p folder) hasAny(files ...string) bool { return slices.ContainsFunc(files, p.has) }

// hasManifest is hasAny for paths whose last part may be a glob.
func (p folder) hasManifest(manifests []string) bool {
	return slices.ContainsFunc(manifests, func(manifest string) bool {
		if strings.Contains(manifest, "*") {
			return p.hasMatch(path.Split(manifest))
		}
		return p.has(manifest)
	})
}

func (p folder) hasRegularFile(file string) bool {
	info, err := fs.Stat(p.repo, p.fromTop(file))
	return err == nil && info.Mode().IsRegular()
}

// hasMatch says whether dir holds a file whose name matches the pattern.
func (p folder) hasMatch(dir, pattern string) bool {
	entries, _ := fs.ReadDir(p.repo, p.fromTop(dir))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		matches, _ := path.Match(pattern, entry.Name())
		return matches
	})
}

// read returns "" for a file that is not there.
func (p folder) read(file string) string {
	data, _ := fs.ReadFile(p.repo, p.fromTop(file))
	return string(data)
}

// readAll joins what the files hold.
func (p folder) readAll(files ...string) string {
	var text strings.Builder
	for _, file := range files {
		text.WriteString(p.read(file))
	}
	return text.String()
}

// run returns an invocation in this folder for each line that is not empty.
func (p folder) run(lines ...string) []invocation.Invocation {
	var run []invocation.Invocation
	for _, line := range lines {
		if line != "" {
			run = append(run, invocation.Invocation{Dir: p.name(), Line: line})
		}
	}
	return run
}
