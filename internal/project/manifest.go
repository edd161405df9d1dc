package project

import (
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
)

func findManifest(file string) (ecosystem.Manifest, bool) {
	for _, manifest := range conventions.Manifests {
		if manifest.Name == path.Base(file) {
			return manifest, true
		}
	}
	return ecosystem.Manifest{}, false
}

// IsManifest reports whether OnlyServesTests can judge a change to the file.
func IsManifest(file string) bool {
	_, found := findManifest(file)
	return found
}

// OnlyServesTests reports whether a change to a manifest leaves the code as it was, and only adds what tests need.
func OnlyServesTests(file, before, after string) bool {
	manifest, found := findManifest(file)
	return found && manifest.OnlyServesTests(before, after)
}

// ManifestOf returns the name of the manifest that a lock file follows, or "".
func ManifestOf(lockFile string) string {
	for _, manifest := range conventions.Manifests {
		if slices.Contains(manifest.LockFiles, path.Base(lockFile)) {
			return manifest.Name
		}
	}
	return ""
}
