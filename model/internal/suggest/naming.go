package suggest

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
)

// namedAlike finds the tests that are named after a changed file or definition.
func (e Evidence) namedAlike() (clues []clue) {
	subjects := make([][]string, len(e.Tests))
	for i, test := range e.Tests {
		subjects[i] = subjectOf(test)
	}
	for _, change := range e.Changes {
		if e.isTest(change.File) {
			continue
		}
		own := subjectOf(change.File)
		for i, test := range e.Tests {
			if strength := likeness(subjects[i], own); strength > 0 && ecosystem.SameLanguage(test, change.File) {
				clues = append(clues, clue{test, "is named after " + path.Base(change.File), 0.75 * strength * nearness(test, change.File)})
			}
		}
	}
	addNamedAfter := func(d graph.Definition, weight float64, relation string) {
		if !d.Kind.IsFunction() && !d.Kind.IsType() || e.isTest(d.File) {
			return
		}
		for _, name := range append(strings.Split(d.Qualified, "."), d.Qualified) {
			own := wordsOf(name)
			for i, test := range e.Tests {
				if strength := likeness(subjects[i], own); strength > 0 && ecosystem.SameLanguage(test, d.File) {
					clues = append(clues, clue{test, "is named after " + name + relation, weight * strength * nearness(test, d.File)})
				}
			}
		}
	}
	for _, changed := range e.Ripple.Changed {
		addNamedAfter(changed, 0.7, "")
	}
	for _, caller := range e.Ripple.Impact {
		if caller.Depth == 1 {
			addNamedAfter(caller.Definition, 0.4, ", which uses "+caller.Via)
		}
	}
	return clues
}

// subjectOf is what a file's name is about: cart for test_cart.py, CartTest.java and cart/index.js.
func subjectOf(file string) []string {
	for name, dir := strings.TrimSuffix(path.Base(file), path.Ext(file)), path.Dir(file); ; name, dir = path.Base(dir), path.Dir(dir) {
		if words := slices.DeleteFunc(wordsOf(name), isFiller); len(words) > 0 || dir == "." {
			return words
		}
	}
}

func isFiller(word string) bool {
	return slices.Contains([]string{"test", "spec", "unittest", "unit", "it", "index", "init", "mod", "src", "lib", "main", "java"}, word)
}

// wordsOf splits a name into lower-case words without a plural's s.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		if len(word) > 3 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// likeness is 1 for the same words, and at most half that for some in common.
func likeness(a, b []string) float64 {
	if len(a) > 0 && strings.Join(a, "") == strings.Join(b, "") {
		return 1
	}
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return 0.6 * float64(shared) / float64(max(len(a), len(b), shared+1))
}

// nearness is 1 for files in the same folder, and lower for each folder that only one path has. Folders such as src
// and tests do not count.
func nearness(test, source string) float64 {
	ours := slices.DeleteFunc(wordsOf(path.Dir(test)), isFiller)
	theirs := slices.DeleteFunc(wordsOf(path.Dir(source)), isFiller)
	nearness := 1.0
	for _, word := range ours {
		if !slices.Contains(theirs, word) {
			nearness *= 0.75
		}
	}
	for _, word := range theirs {
		if !slices.Contains(ours, word) {
			nearness *= 0.95
		}
	}
	return nearness
}
