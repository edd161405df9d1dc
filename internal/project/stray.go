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
	scratchEndings  = []string{".log", ".out", ".orig", ".rej", ".patch", ".diff", ".bak", ".tmp", ".prof", ".pprof"}
	topNoteEndings  = []string{".txt", ".md"}
	executableMarks = [][]byte{[]byte("\x7fELF"), {0xcf, 0xfa, 0xed, 0xfe}, {0xca, 0xfe, 0xba, 0xbe}}
)

// Stray reports whether an untracked file is clutter rather than code, and names it: itself, or its cache folder.
func Stray(top, file string) (name string, stray bool) {
	if folder := cacheFolder(top, file); folder != "" {
		return folder + "/", true
	}
	return file, isClutterByName(file) || isHuge(filepath.Join(top, file)) || isBuilt(filepath.Join(top, file))
}

// IsExpendable reports whether nobody expects an ignored file in a commit: it is clutter, a dependency or built.
// An ignored folder's name ends in a slash.
func IsExpendable(top, ignored string) bool {
	_, stray := Stray(top, ignored)
	return stray || IsMadeByTool(top, ignored)
}

// IsMadeByTool reports whether an untracked file is a cache, a dependency or built, so that a clone can get its own.
// A folder's name ends in a slash.
func IsMadeByTool(top, file string) bool {
	tree := OnDisk(top)
	tree.Ignores = func(dir string) bool { return dir+"/" == file }
	return cacheFolder(top, file) != "" || IsVendored(file) || tree.IsGenerated(file) || isBuilt(filepath.Join(top, file))
}

// cacheFolder returns the outermost folder above a file that a tool keeps for itself, or "".
func cacheFolder(top, file string) string {
	dir := ""
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		dir = path.Join(dir, name)
		for _, cache := range conventions.Caches {
			if fitsName(cache.Name, name) && (cache.Holds == "" || exists(top, dir, cache.Holds)) {
				return dir
			}
		}
	}
	return ""
}

func fitsName(pattern, name string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == name
	}
	fits, _ := path.Match(pattern, name)
	return fits
}

func exists(parts ...string) bool {
	_, err := os.Stat(filepath.Join(parts...))
	return err == nil
}

func isClutterByName(file string) bool {
	name := path.Base(file)
	endsIn := func(ending string) bool { return strings.HasSuffix(name, ending) }
	startsWith := func(start string) bool { return strings.HasPrefix(name, start) }
	switch {
	case slices.Contains(conventions.ClutterNames, name), slices.ContainsFunc(conventions.ClutterEndings, endsIn):
		return true
	case startsWith(".#"), startsWith("#") && endsIn("#"): // Emacs
		return true
	case IsTest(file):
		return false
	case name == file && slices.ContainsFunc(topNoteEndings, endsIn):
		return !slices.ContainsFunc(conventions.TextInputs, startsWith)
	}
	return slices.ContainsFunc(scratchEndings, endsIn)
}

func isHuge(file string) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular() && info.Size() > largestSource
}

func isBuilt(file string) bool {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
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
