// Package symbols finds definitions and files by a few typed letters. It does no I/O.
package symbols

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// placeQuery matches FILE:LINE, as a compiler prints it too.
var placeQuery = lazyre.New(`^(.+?):(\d{1,9})(?::\d+)?:?$`)

// Symbol is a definition or a line of a file.
type Symbol struct {
	// Name is a qualified name, or FILE:LINE.
	Name string
	// Kind is "" for a line of a file.
	Kind  graph.Kind
	Place graph.Place
	// Target names it for Locate and Blast.
	Target string
}

// Index is a repository's definitions and files. The zero Index is empty.
type Index struct {
	// Both lists have the likeliest entries first, so that a search needs no sorting.
	definitions, files []entry
}

// entry is a definition, or with only File set, a file.
type entry struct {
	*graph.Definition
	name      name
	lowerFile string
	// unlikely counts the reasons against it: being in a test, and being a piece of data.
	unlikely int
}

// NewIndex prepares the definitions and files for searching.
func NewIndex(definitions []graph.Definition, files []string, isTest func(file string) bool) Index {
	var index Index
	byPath := map[string]entry{}
	for _, file := range files {
		e := entry{Definition: &graph.Definition{File: file}, name: newName(file, path.Base(file)), lowerFile: strings.ToLower(file)}
		if isTest(file) {
			e.unlikely = 2
		}
		byPath[file] = e
		index.files = append(index.files, e)
	}
	for i := range definitions {
		e := byPath[definitions[i].File]
		e.Definition = &definitions[i]
		e.name = newName(e.Qualified, e.Symbol)
		if e.Kind.IsValue() {
			e.unlikely++
		}
		index.definitions = append(index.definitions, e)
	}
	slices.SortFunc(index.files, likeliestFirst)
	slices.SortFunc(index.definitions, likeliestFirst)
	return index
}

func likeliestFirst(a, b entry) int {
	if order := cmp.Or(a.unlikely-b.unlikely, len(a.name.last)-len(b.name.last), len(a.name.full)-len(b.name.full)); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
}

// Find returns at most that many symbols, the best first. A query is some letters of a name, in their order, and then
// any words that the file's path must have. FILE:LINE, with some letters of the file, finds that line.
func (x Index) Find(query string, most int) (found []Symbol) {
	query = strings.TrimSpace(query)
	if m := placeQuery().FindStringSubmatch(query); m != nil {
		line, _ := strconv.Atoi(m[2])
		for _, e := range best(x.files, strings.TrimPrefix(m[1], "./"), nil, most) {
			place := graph.Place{File: e.File, Line: line}
			found = append(found, Symbol{Name: place.String(), Place: place, Target: place.String()})
		}
		return found
	}
	letters, inPath, _ := strings.Cut(query, " ")
	for _, e := range best(x.definitions, letters, strings.Fields(strings.ToLower(inPath)), most) {
		found = append(found, Symbol{Name: e.Qualified, Kind: e.Kind, Place: graph.Place{File: e.File, Line: e.Line}, Target: e.target()})
	}
	return found
}

// target prefers the name to the line, which an edit may have moved since the index was made.
func (e entry) target() string {
	if e.Kind.IsFunction() && !strings.ContainsAny(e.Qualified, " :#") {
		return e.File + ":" + e.Qualified
	}
	return e.Place()
}

func best(entries []entry, letters string, pathWords []string, most int) []entry {
	lower := strings.ToLower(letters)
	var byFit [noFit][]entry
	for i := range entries {
		e := &entries[i]
		fit := e.name.fit(letters, lower)
		if fit == noFit || len(byFit[fit]) == most {
			continue
		}
		if !slices.ContainsFunc(pathWords, func(word string) bool { return !strings.Contains(e.lowerFile, word) }) {
			byFit[fit] = append(byFit[fit], *e)
		}
	}
	ranked := slices.Concat(byFit[:]...)
	return ranked[:min(len(ranked), most)]
}
