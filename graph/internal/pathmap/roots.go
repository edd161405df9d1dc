package pathmap

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
)

// A root says that a folder on the other machine is a folder of this repository. Each ends in a slash, or is empty.
type root struct{ theirs, ours string }

const maxRoots = 8

// learnRoots returns the roots that the sure matches imply, those with the most matches first.
func learnRoots(matches []Match) []root {
	votes := map[root]int{}
	for _, match := range matches {
		if !match.sure || match.File == "" || match.Built != "" || match.SourceLine > 0 || !isAbsolute(match.Path) {
			continue
		}
		theirs := match.Path
		ours := match.File
		for range compare(theirs, ours).shared {
			theirs = parent(theirs)
			ours = parent(ours)
		}
		votes[root{theirs + "/", strings.TrimPrefix(ours+"/", "/")}]++
	}
	roots := slices.SortedFunc(maps.Keys(votes), func(a, b root) int {
		return cmp.Or(votes[b]-votes[a], cmp.Compare(b.theirs, a.theirs), cmp.Compare(a.ours, b.ours))
	})
	return roots[:min(len(roots), maxRoots)]
}

// applyRoots corrects a match that is not sure. Under a root, only the file at exactly that place counts:
// dist/index.js is not index.js. A call outside every root is in someone else's code.
func (m *mapper) applyRoots(roots []root, f trace.Frame, match *Match) {
	under := false
	for _, r := range roots {
		inside, ok := strings.CutPrefix(match.Path, r.theirs)
		if ok && m.has(r.ours+inside) {
			*match = Match{Path: match.Path, File: r.ours + inside}
			return
		}
		under = under || ok
	}
	switch {
	case under:
		*match = Match{Path: match.Path}
	case len(roots) > 0 && f.Func != "":
		*match = Match{Path: match.Path, Dependency: path.Dir(match.Path)}
	}
}
