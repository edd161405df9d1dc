package testparts

import (
	"maps"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// Isolated is one test without the code around it that it does not use.
type Isolated struct {
	// Sources has the new text of each file, by path. What is kept stays on its line. Only Go and Python are rewritten.
	Sources map[string]string
	// Words are those of the code that the test uses.
	Words []string
}

// trimmers rewrite a file so that only what is used remains.
var trimmers = map[syntaxtree.Language]func(u *use) string{
	syntaxtree.Go:     trimGo,
	syntaxtree.Python: trimPython,
}

// Isolate cuts a test out of its home file. The neighbours are loaded with that file, and share their definitions with it.
func Isolate(test Test, home *File, neighbours []*File) Isolated {
	own := useOf(test, home)
	own.includeEnclosingClasses()
	uses := []*use{own}
	for _, neighbour := range neighbours {
		uses = append(uses, newUse(neighbour))
	}
	words := map[string]bool{}
	for hasGrown := true; hasGrown; {
		before := len(words)
		for _, u := range uses {
			u.lend(slices.Collect(maps.Keys(words)))
			maps.Copy(words, u.mentioned)
		}
		hasGrown = len(words) > before
	}
	isolated := Isolated{Sources: map[string]string{}, Words: slices.Sorted(maps.Keys(words))}
	for _, u := range uses {
		if trim := trimmers[syntaxtree.LanguageOf(u.file.Path)]; trim != nil {
			isolated.Sources[u.file.Path] = trim(u)
		}
	}
	return isolated
}

// includeEnclosingClasses adds the members of the classes around the test, except for other tests. A base class may
// use one that the test does not name.
func (u *use) includeEnclosingClasses() {
	for _, scope := range slices.Collect(maps.Keys(u.included)) {
		if !scope.isScope || scope == u.file.root {
			continue
		}
		for _, member := range scope.members {
			if member.title == "" {
				u.include(member)
			}
		}
	}
}

// replacement puts a text of one line in the place of a part of a source.
type replacement struct {
	start, end int
	text       string
}

// replace keeps the line breaks of what it removes. The replacements must not overlap.
func replace(source string, replacements []replacement) string {
	slices.SortFunc(replacements, func(a, b replacement) int { return a.start - b.start })
	var text strings.Builder
	done := 0
	for _, r := range replacements {
		text.WriteString(source[done:r.start] + r.text + strings.Repeat("\n", strings.Count(source[r.start:r.end], "\n")))
		done = r.end
	}
	return text.String() + source[done:]
}
