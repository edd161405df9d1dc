package pathmap

import (
	"encoding/base64"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
)

var (
	builtExtensions  = []string{".js", ".mjs", ".cjs"}
	sourceExtensions = []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs"}
	outputFolders    = []string{"dist", "build", "out", "lib", "esm", "cjs", "es", "commonjs", "dist-esm", "dist-cjs"}
)

// placeBuilt finds the source of compiled JavaScript. Inner is the built file's path in the package, whose folder is dir.
func (m *mapper) placeBuilt(f trace.Frame, dir, inner string) (Match, bool) {
	if !slices.Contains(builtExtensions, path.Ext(inner)) {
		return Match{}, false
	}
	if match, ok := m.bySourceMap(f, f.Path, path.Join(dir, inner)); ok {
		return match, true
	}
	source := m.sourceByName(dir, inner)
	if source == "" || f.Name != "" && !m.mentions(source, f.Name) {
		source = m.Defining(f, dir) // a bundle holds many sources
	}
	return Match{File: source, Built: inner, sure: true, isInstalled: strings.Contains(f.Path, "node_modules/")}, source != ""
}

// placeBuiltInCheckout is placeBuilt for a path whose package is not known. Only its output folder shows where that begins.
func (m *mapper) placeBuiltInCheckout(f trace.Frame) (Match, bool) {
	folders := strings.Split(f.Path, "/")
	if !slices.Contains(builtExtensions, path.Ext(f.Path)) || f.Func == "" {
		return Match{}, false
	}
	for i := len(folders) - 2; i >= 0; i-- {
		if !slices.Contains(outputFolders, folders[i]) {
			continue
		}
		inner := path.Join(folders[i:]...)
		for _, p := range m.ownPackages(packageJSON) {
			if p.dir != "." && (i == 0 || path.Base(p.dir) != folders[i-1]) {
				continue
			}
			built := path.Join(p.dir, inner)
			if match, ok := m.bySourceMap(f, filepath.Join(m.Top, built), built); ok {
				return match, true
			}
			if source := m.sourceByName(p.dir, inner); source != "" && m.mentions(source, f.Name) {
				return Match{File: source, Built: inner}, true
			}
		}
	}
	return Match{}, false
}

// sourceByName goes by the usual layout, in which dist/a/b.js is built from src/a/b.ts.
func (m *mapper) sourceByName(dir, inner string) string {
	stem := strings.TrimSuffix(inner, path.Ext(inner))
	for {
		for _, extension := range sourceExtensions {
			for _, folder := range []string{"src", "source", "lib", ""} {
				isBuiltInPlace := folder == "" && strings.Contains(extension, "js") // a build does not copy the top folder's scripts
				if file := path.Join(dir, folder, stem+extension); m.has(file) && !isBuiltInPlace {
					return file
				}
			}
		}
		first, rest, ok := strings.Cut(stem, "/")
		if !ok || !slices.Contains(outputFolders, first) {
			return ""
		}
		stem = rest
	}
}

// bySourceMap reads the map of a built file on this machine. In the repository, that file would be at built.
func (m *mapper) bySourceMap(f trace.Frame, onDisk, built string) (Match, bool) {
	if !slices.Contains(builtExtensions, path.Ext(built)) {
		return Match{}, false
	}
	if !filepath.IsAbs(onDisk) {
		onDisk = filepath.Join(m.Top, onDisk)
	}
	consumer, known := m.sourceMaps[onDisk]
	if !known {
		consumer, _ = sourcemap.Parse("", readSourceMap(onDisk)) // a missing or broken map is nil
		m.sourceMaps[onDisk] = consumer
	}
	if consumer == nil {
		return Match{}, false
	}
	source, _, line, _, ok := consumer.Source(f.Line, max(f.Column-1, 0))
	if !ok {
		return Match{}, false
	}
	file := path.Join(path.Dir(built), source)
	if !m.has(file) && !strings.Contains(source, "node_modules/") {
		file = m.bySuffix(trace.Frame{Path: tidy(source)}).File
	}
	return Match{File: file, SourceLine: line, sure: true}, m.has(file)
}

// maxSourceMap is the size of the largest source map that is read.
const maxSourceMap = 64 << 20

// readSourceMap reads the map beside a built file, or the one at its end.
func readSourceMap(built string) []byte {
	if data := readRegularFile(built + ".map"); data != nil {
		return data
	}
	_, comment, _ := strings.Cut(string(readRegularFile(built)), "\n//# sourceMappingURL=data:")
	_, encoded, _ := strings.Cut(comment, "base64,")
	data, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded)) // what is not a map fails to parse
	return data
}

func readRegularFile(file string) []byte {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceMap {
		return nil
	}
	data, _ := os.ReadFile(file) // an unreadable map is no map
	return data
}
