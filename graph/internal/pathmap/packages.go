package pathmap

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/project"
)

// A pkg is a module, crate, gem or package that the repository itself defines.
type pkg struct{ name, dir string }

const (
	goMod        = "go.mod"
	cargoToml    = "Cargo.toml"
	packageJSON  = "package.json"
	composerJSON = "composer.json"
	pubspec      = "pubspec.yaml"
	mixFile      = "mix.exs"
	gemspec      = ".gemspec" // the end of its name
)

var (
	cargoName = lazyre.New(`(?m)^name\s*=\s*["']([^"']+)`)
	npmName   = lazyre.New(`(?s)^.*?"name"\s*:\s*"([^"]+)`)
	dartName  = lazyre.New(`(?m)^name:\s*["']?(\w+)`)
	mixName   = lazyre.New(`\bapp:? +:(\w+)`)
	gemName   = lazyre.New(`(?:\.name\s*=\s*|Specification\.new[ (]+)(?:["']|%q.)([\w.-]+)`)
)

// namesIn finds the names in a manifest. A crate has several: its package's, its library's and its commands'.
func namesIn(manifest, text string) (names []string) {
	var matches [][]string
	switch manifest {
	case goMod:
		if module := modfile.ModulePath([]byte(text)); module != "" {
			return []string{module}
		}
	case cargoToml:
		matches = cargoName().FindAllStringSubmatch(text, -1)
	case packageJSON, composerJSON:
		matches = npmName().FindAllStringSubmatch(text, 1)
	case pubspec:
		matches = dartName().FindAllStringSubmatch(text, 1)
	case mixFile:
		matches = mixName().FindAllStringSubmatch(text, 1)
	case gemspec:
		matches = gemName().FindAllStringSubmatch(text, 1)
	}
	for _, match := range matches {
		names = append(names, match[1])
	}
	return names
}

// ownPackages lists what the repository's manifests of one kind define.
func (m *mapper) ownPackages(manifest string) []pkg {
	found, known := m.packages[manifest]
	if known {
		return found
	}
	files := m.byBase[manifest]
	if manifest == gemspec {
		files = filter(m.Files, func(file string) bool { return path.Ext(file) == gemspec })
	}
	for _, file := range files {
		if project.IsVendored(file) {
			continue
		}
		names := namesIn(manifest, m.Text(file))
		if manifest == gemspec && names == nil { // the name is computed
			names = []string{strings.TrimSuffix(path.Base(file), gemspec)}
		}
		for _, name := range names {
			found = append(found, pkg{name, path.Dir(file)})
		}
	}
	// The longest name first: a nested Go module takes its packages from the outer one.
	slices.SortStableFunc(found, func(a, b pkg) int { return len(b.name) - len(a.name) })
	m.packages[manifest] = found
	return found
}

// goPath returns where an import path, or a file's path under -trimpath, lies in the repository.
func (m *mapper) goPath(imported string) (string, bool) {
	for _, module := range m.ownPackages(goMod) {
		if rest, ok := strings.CutPrefix(imported+"/", module.name+"/"); ok {
			return path.Join(module.dir, rest), true
		}
	}
	return "", false
}

// inPackage reports whether the file belongs to the Go package, Rust crate or Swift module that the frame names.
func (m *mapper) inPackage(file string, f trace.Frame) bool {
	switch path.Ext(file) {
	case ".go":
		if trimmed, ok := m.goPath(f.Path); ok {
			return trimmed == file
		}
		dir, ok := m.goPath(strings.TrimSuffix(f.Package, "_test"))
		return ok && dir == path.Dir(file)
	case ".swift":
		return !isAbsolute(f.Path) && strings.Contains("/"+file, "/"+path.Dir(f.Path)+"/")
	case ".rs":
		for dir := path.Dir(file); f.Package != ""; dir = path.Dir(dir) {
			if m.has(path.Join(dir, cargoToml)) || dir == "." {
				return slices.ContainsFunc(m.ownPackages(cargoToml), func(crate pkg) bool {
					return crate.dir == dir && strings.ReplaceAll(crate.name, "-", "_") == f.Package
				})
			}
		}
	}
	return false
}

func isJVM(f trace.Frame) bool {
	return f.Package != "" && slices.Contains([]string{".java", ".kt", ".kts", ".scala", ".groovy", ".clj"}, path.Ext(f.Path))
}

var jvmPackage = lazyre.New(`(?m)^\s*package\s+([\w.]+)`)

// placeClass goes by the package alone: a library's Handler.java is not ours, however alike the names.
func (m *mapper) placeClass(f trace.Frame) Match {
	full := strings.ReplaceAll(f.Package, ".", "/") + "/" + f.Path
	files := filter(m.byBase[f.Path], func(file string) bool {
		if compare(full, file).within {
			return true
		}
		declared := jvmPackage().FindStringSubmatch(m.Text(file))
		return declared != nil && declared[1] == f.Package
	})
	if len(files) > 1 { // the same class in several modules
		if here := filter(files, func(file string) bool { return m.Function(file, f.Line) == f.Name }); len(here) > 0 {
			files = here
		}
	}
	switch len(files) {
	case 0:
		return Match{Path: full, Dependency: f.Package, sure: true}
	case 1:
		return Match{File: files[0], sure: true}
	}
	return Match{Choices: files}
}
