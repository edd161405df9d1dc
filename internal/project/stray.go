package project

import (
	"bytes"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const largestSource = 10 << 20

var (
	cacheFolders = []string{
		".drill", "__pycache__", "node_modules", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox",
		".venv", ".gradle", ".nyc_output", ".tgrep", ".idea", ".vscode",
	}
	cacheNames      = []string{".drill.toml", ".DS_Store", ".coverage", ".eslintcache"}
	editorEndings   = []string{".swp", ".swo", "~", ".pyc"}
	scratchEndings  = []string{".log", ".out", ".orig", ".rej", ".patch", ".diff", ".bak", ".tmp", ".prof", ".pprof"}
	topNoteEndings  = []string{".txt", ".md"}
	topBuildInputs  = []string{"CMakeLists.txt", "requirements", "constraints"}
	executableMarks = [][]byte{[]byte("\x7fELF"), {0xcf, 0xfa, 0xed, 0xfe}, {0xca, 0xfe, 0xba, 0xbe}}
)

// Stray reports whether an untracked file is clutter rather than code, and names it: itself, or its cache folder.
func Stray(top, file string) (name string, stray bool) {
	if folder := cacheFolder(top, file); folder != "" {
		return folder + "/", true
	}
	return file, isClutterByName(file) || isHugeOrBuilt(filepath.Join(top, file))
}

// IsExpendable reports whether nobody expects the file in a commit: it is clutter, a dependency or built.
// A folder's name ends in a slash.
func IsExpendable(top, file string) bool {
	_, stray := Stray(top, file)
	return stray || IsVendored(file) || IsGenerated(file)
}

func cacheFolder(top, file string) string {
	folders := strings.Split(file, "/")
	for i, name := range folders[:len(folders)-1] {
		folder := path.Join(folders[:i+1]...)
		if slices.Contains(cacheFolders, name) || strings.HasSuffix(name, ".egg-info") {
			return folder
		}
		if name == "target" && isFile(top, folder, "CACHEDIR.TAG") || strings.Contains(name, "env") && isFile(top, folder, "pyvenv.cfg") {
			return folder
		}
	}
	return ""
}

func isFile(parts ...string) bool {
	info, err := os.Stat(filepath.Join(parts...))
	return err == nil && info.Mode().IsRegular()
}

func isClutterByName(file string) bool {
	name := path.Base(file)
	endsIn := func(ending string) bool { return strings.HasSuffix(name, ending) }
	startsWith := func(start string) bool { return strings.HasPrefix(name, start) }
	switch {
	case slices.Contains(cacheNames, name), name == "node_modules", slices.ContainsFunc(editorEndings, endsIn),
		startsWith(".#"), startsWith("#") && endsIn("#"):
		return true
	case IsTest(file):
		return false
	case name == file && slices.ContainsFunc(topNoteEndings, endsIn):
		return !slices.ContainsFunc(topBuildInputs, startsWith)
	}
	return slices.ContainsFunc(scratchEndings, endsIn)
}

func isHugeOrBuilt(file string) bool {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if info.Size() > largestSource {
		return true
	}
	if info.Mode()&0o111 == 0 {
		return false
	}
	handle, err := os.Open(file)
	if err != nil {
		return false
	}
	defer handle.Close()
	mark := make([]byte, 4)
	_, err = io.ReadFull(handle, mark)
	return err == nil && slices.ContainsFunc(executableMarks, func(known []byte) bool { return bytes.Equal(known, mark) })
}

// VirtualEnvs are the usual names of a project's own Python environment.
var VirtualEnvs = []string{".venv", "venv", "env"}
