package scratch

import (
	"path/filepath"
	"strings"
	"sync"
)

// redirect says that a file or folder of the user's has its counterpart in the scratch checkout.
type redirect struct {
	// Original has no symbolic link in it.
	Original string
	Copy     string
}

// apply returns the counterpart of a path that is the original or lies in it.
func (r redirect) apply(path string) (string, bool) {
	if !within(r.Original, path) {
		return "", false
	}
	return r.Copy + strings.TrimPrefix(path, r.Original), true
}

// redirector turns paths that lead to the user's files into paths in the scratch checkout.
type redirector struct {
	// redirects has the user's checkout first, then the inputs that are links out of it.
	redirects []redirect
	// realPaths remembers what resolve found.
	realPaths sync.Map
}

// path redirects a clean, absolute path. It need not exist, and may reach the user's files through symbolic links.
func (r *redirector) path(path string) (string, bool) {
	if counterpart, found := r.counterpart(path); found {
		return counterpart, true
	}
	prefix := "/"
	for name := range strings.SplitSeq(path, "/") {
		prefix = filepath.Join(prefix, name)
		realPath, exists := r.resolve(prefix)
		if !exists {
			break
		}
		if counterpart, found := r.counterpart(realPath); found {
			return filepath.Join(counterpart, strings.TrimPrefix(path, prefix)), true
		}
	}
	return "", false
}

func (r *redirector) counterpart(realPath string) (string, bool) {
	for _, redirect := range r.redirects {
		if counterpart, found := redirect.apply(realPath); found {
			return counterpart, true
		}
	}
	return "", false
}

// resolve follows the symbolic links in a path, and reports whether it leads to anything.
func (r *redirector) resolve(path string) (string, bool) {
	if known, found := r.realPaths.Load(path); found {
		return known.(string), true
	}
	if dependsOnProcess(path) {
		return "", false
	}
	realPath, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	r.realPaths.Store(path, realPath)
	return realPath, true
}

// dependsOnProcess reports whether a path, such as /dev/stdout, leads somewhere else for each process.
func dependsOnProcess(path string) bool {
	return within("/proc", path) || within("/dev/fd", path) || strings.HasPrefix(path, "/dev/std")
}

// within reports whether a clean path is the folder or lies in it.
func within(folder, path string) bool {
	rest, found := strings.CutPrefix(path, folder)
	return found && (rest == "" || rest[0] == '/' || folder == "/")
}

// below returns a path relative to a folder, if it is that folder or lies in it.
func below(folder, path string) (string, bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsAbs(path) && filepath.IsLocal(relative)
}

// linkDestination returns the absolute path that a link with this target names.
func linkDestination(link, target string) string {
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(link), target)
}
