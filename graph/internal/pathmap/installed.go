package pathmap

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// placeDependency finds the repository's file when the dependency is this very project, installed.
func (m *mapper) placeDependency(dep dependency, f trace.Frame) Match {
	match := Match{Dependency: dep.name, sure: true}
	if dep.manifest == pythonPackages {
		match.File = m.pythonModule(dep.inner)
		match.Release.Version = versionAbove(f.Path, dep.inner)
		match.isInstalled = match.File != ""
	}
	for _, p := range m.ownPackages(dep.manifest) {
		if p.name != dep.name || match.File != "" {
			continue
		}
		match.isInstalled = true
		match.Release = Release{Version: versionAbove(f.Path, dep.inner), Package: p.name, Dir: p.dir}
		if file := path.Join(p.dir, dep.inner); m.has(file) {
			match.File = file
		} else if source, ok := m.placeBuilt(f, p.dir, dep.inner); ok {
			return source
		}
	}
	if match.File != "" {
		match.Dependency = ""
	}
	if !match.isInstalled {
		match.Release = Release{}
	}
	return match
}

// pythonModule finds a file of site-packages in the repository.
func (m *mapper) pythonModule(inner string) string {
	top, inPackage, isPackage := strings.Cut(inner, "/")
	for _, c := range m.candidates(inner) {
		above := strings.TrimSuffix(c.file, inner)
		if c.within && !m.has(above+"__init__.py") && (isPackage || m.installsAs(above, strings.TrimSuffix(top, ".py"))) {
			return c.file
		}
	}
	// A project may install one of its folders, even its top one, under another name.
	for _, c := range m.candidates(inPackage) {
		above := strings.TrimSuffix(c.file, inPackage)
		if c.within && m.has(above+"__init__.py") && m.installsAs(above, top) {
			return c.file
		}
	}
	return ""
}

// pythonOwnName finds the places where a manifest names what it installs, as opposed to what it needs.
var pythonOwnName = lazyre.New(`(?m)\b(?:name|py[-_]modules|packages|package[-_]dir)\s*=\s*(\[[^\]]*|\{[^}]*|["']?[\w.-]+)`)

// installsAs reports whether a manifest in the folder, or in the one above it, installs a module of that name.
func (m *mapper) installsAs(folder, module string) bool {
	isSeparator := func(r rune) bool { return strings.ContainsRune("\"'[]{},:= \t\r\n", r) }
	for _, dir := range []string{path.Clean(folder), path.Dir(path.Clean(folder))} {
		for _, manifest := range []string{"pyproject.toml", "setup.py", "setup.cfg"} {
			file := path.Join(dir, manifest)
			if _, known := m.pythonNames[file]; !known && m.has(file) {
				m.pythonNames[file] = nil
				for _, found := range pythonOwnName().FindAllStringSubmatch(m.Text(file), -1) {
					names := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(found[1], "-", "_")), isSeparator)
					m.pythonNames[file] = append(m.pythonNames[file], names...)
				}
			}
			if slices.Contains(m.pythonNames[file], strings.ToLower(module)) {
				return true
			}
		}
	}
	return false
}

// launcherPath is a command that a package manager wrote. It has the name of the project's own script, and only starts it.
var launcherPath = lazyre.New(`(?:^/usr(?:/local)?|/\.local|/[\w.-]*(?:env|conda|bundle)[\w.-]*|/envs/[^/]+|/v?\d+\.\d+[^/]*|/gems/[^/]+)/(?:bin|Scripts)/[^/.]+(?:-script\.py)?$`)

// isLauncher spares a script that was installed as it is, if the frame shows that.
func (m *mapper) isLauncher(f trace.Frame, match Match) bool {
	if !strings.Contains(f.Path, "/bin/") && !strings.Contains(f.Path, "/Scripts/") || !launcherPath().MatchString(f.Path) {
		return false
	}
	return match.File == "" || !m.mentions(match.File, f.Name) && !m.hasQuote(match.File, f)
}

func (m *mapper) hasQuote(file string, f trace.Frame) bool {
	const shortestTelling = 16 // any file may have "raise" or "main()"
	return len(f.Quote) >= shortestTelling && strings.Contains(m.Text(file), f.Quote)
}

// dropUsersFiles is for a trace in which this project is installed. The program that uses it is then someone else's, and
// its main.go is not ours.
func (m *mapper) dropUsersFiles(frames []trace.Frame, matches []Match) {
	if !slices.ContainsFunc(matches, func(match Match) bool { return match.isInstalled }) {
		return
	}
	for i, match := range matches {
		isElsewhere := match.File != "" && !match.isInstalled && isAbsolute(match.Path) && !match.isHere
		if isElsewhere && compare(match.Path, match.File).shared == 1 && !m.hasQuote(match.File, frames[i]) {
			matches[i] = Match{Path: match.Path, sure: true}
		}
	}
}
