package pathmap

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
)

// onDisk finds the source of a frame that is not the repository's: where the path says, or the same
// dependency where this machine keeps it. A toolchain elsewhere may be another version, so it is not looked for.
func (m *mapper) onDisk(file string) string {
	found, known := m.disk[file]
	if known || !trace.IsSource(file) {
		return found
	}
	for _, candidate := range m.placesFor(file) {
		if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
			found = candidate
			break
		}
	}
	m.disk[file] = found
	return found
}

func (m *mapper) placesFor(file string) []string {
	places := []string{file}
	if !isAbsolute(file) {
		places[0] = filepath.Join(m.Top, file)
	}
	home, _ := os.UserHomeDir() // without one, those places are simply not found
	for _, folder := range []string{"/node_modules/", "/vendor/", "/third_party/", "/.venv/", "/venv/"} {
		if at := strings.Index(file, folder); at >= 0 {
			places = append(places, filepath.Join(m.Top, file[at:]))
		}
	}
	if strings.Contains(file, "@v") {
		gopath := cmp.Or(append(filepath.SplitList(os.Getenv("GOPATH")), filepath.Join(home, "go"))...)
		parts := strings.Split(file, "/pkg/mod/")
		places = append(places, filepath.Join(cmp.Or(os.Getenv("GOMODCACHE"), filepath.Join(gopath, "pkg", "mod")), parts[len(parts)-1]))
	}
	if _, inside, ok := strings.Cut(file, "/registry/src/"); ok {
		_, crate, _ := strings.Cut(inside, "/")
		places = append(places, under(filepath.Join(cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo")), "registry/src/*"), crate)...)
	}
	if _, inside, ok := strings.Cut(file, "-packages/"); ok {
		places = append(places, under(filepath.Join(m.Top, "*venv/lib/python*/site-packages"), inside)...)
	}
	return places
}

// under joins file to each folder that matches the pattern.
func under(pattern, file string) []string {
	folders, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
	for i, folder := range folders {
		folders[i] = filepath.Join(folder, file)
	}
	return folders
}
