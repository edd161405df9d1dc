package pathmap

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Release is a version of this project that a frame names.
type Release struct {
	// Version is a number such as 1.2.0, or the start of a commit's id. It is "" when the frame names none.
	Version string
	// Package and Dir tell the packages of one repository apart, where each has its own tags.
	Package, Dir string
}

const versionNumber = `\d+(?:\.\d+)+(?:[-.]?(?:rc|alpha|beta|pre|dev|next|a|b)\.?\d*)?`

var (
	// Go's pseudo-versions, Bundler's and Cargo's checkouts, and links to a forge.
	commitFolder = lazyre.New(`(?:\d{14}-|/bundler/gems/[^/]+-|/git/checkouts/[^/]+/|/blob/)([0-9a-f]{7,64})(?:\+incompatible)?/$`)
	// What follows the number is a platform, as in name-1.2.0-x86_64-linux.
	versionFolder = lazyre.New(`[-@_/]v?(` + versionNumber + `)(?:[-+][^/]*)?/$`)
	// The folders of pnpm, Yarn, Bun and Deno, which hold a node_modules of their own.
	storeFolder = lazyre.New(`(?:@|-npm-)(` + versionNumber + `)[^/]*/node_modules/(?:@[^/]+/)?[^/]+/$`)
)

// versionAbove finds the version in the name of the folder that holds the project. Inner is the path inside that folder.
func versionAbove(printed, inner string) string {
	folder := strings.TrimSuffix(printed, inner)
	if folder == printed || !strings.ContainsAny(folder, "0123456789") {
		return ""
	}
	if m := commitFolder().FindStringSubmatch(folder); m != nil {
		return m[1]
	}
	if m := versionFolder().FindStringSubmatch(folder); m != nil {
		return m[1]
	}
	// The store's folder may be that of another package, which depends on this one.
	if m := storeFolder().FindStringSubmatch(folder); m != nil && strings.Count(folder, path.Base(folder)) > 1 {
		return m[1]
	}
	return ""
}

// sharedEnd is the folders and the name with which both paths end.
func sharedEnd(printed, file string) string {
	above := file
	for range compare(printed, file).shared {
		above = parent(above)
	}
	return strings.TrimPrefix(file[len(above):], "/")
}
