package pathmap

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/project"
)

// A candidate is a file whose path ends as a frame's does.
type candidate struct {
	file   string
	shared int  // folders and name in common
	whole  bool // all of the file's path is in the frame's
	within bool // all of the frame's path is in the file's
}

func compare(printed, file string) candidate {
	c := candidate{file: file}
	for printed != "" && file != "" {
		ours := path.Base(file)
		theirs := path.Base(printed)
		// In prose, a path with a space is seen only from its last word on.
		if ours != theirs && (theirs != printed || !strings.HasSuffix(ours, " "+theirs)) {
			break
		}
		c.shared++
		file = parent(file)
		printed = parent(printed)
	}
	c.whole = file == ""
	c.within = strings.Trim(printed, "./") == ""
	return c
}

// parent is "" above the first folder.
func parent(file string) string { return file[:max(0, strings.LastIndexByte(file, '/'))] }

// candidates are the files that share most of the path, and those that it contains whole.
func (m *mapper) candidates(printed string) []candidate {
	var all []candidate
	best := 0
	for _, file := range m.byBase[path.Base(printed)] {
		if !project.IsVendored(file) {
			c := compare(printed, file)
			c.within = c.within && !isAbsolute(printed)
			all = append(all, c)
			best = max(best, c.shared)
		}
	}
	relative := slices.ContainsFunc(all, func(c candidate) bool { return c.within })
	return slices.DeleteFunc(all, func(c candidate) bool { return c.shared < best && (relative || !c.whole) })
}

// bySuffix narrows the candidates by one kind of evidence after another. If several remain, they are the choices.
func (m *mapper) bySuffix(f trace.Frame) Match {
	found := slices.DeleteFunc(m.candidates(f.Path), func(c candidate) bool {
		return m.isNamesake(c, f)
	})
	if len(found) == 0 {
		return Match{}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return b.shared - a.shared })
	for _, evidence := range []func(candidate) bool{
		func(c candidate) bool { return m.mentions(c.file, f.Name) && m.Function(c.file, f.Line) == f.Name },
		func(c candidate) bool { return m.inPackage(c.file, f) },
		func(c candidate) bool { return m.hasQuote(c.file, f) },
		func(c candidate) bool { return m.mentions(c.file, cmp.Or(f.Name, f.Near)) },
		func(c candidate) bool { return c.shared == found[0].shared },
		func(c candidate) bool { return c.whole },
		func(c candidate) bool { return f.Line <= m.length(c.file) },
	} {
		if len(found) == 1 {
			break
		}
		if kept := filter(found, evidence); len(kept) > 0 {
			found = kept
		}
	}
	if len(found) > 1 {
		choices := make([]string, len(found))
		for i, c := range found {
			choices[i] = c.file
		}
		return Match{Choices: choices}
	}
	c := found[0]
	return Match{File: c.file, sure: m.mentions(c.file, f.Name) || (f.Name == "" && c.shared > 1)}
}

// isNamesake reports whether a file has only its name in common with the frame's.
func (m *mapper) isNamesake(c candidate, f trace.Frame) bool {
	if c.shared > 1 || m.mentions(c.file, f.Name) || m.inPackage(c.file, f) || m.hasQuote(c.file, f) {
		return false
	}
	isInAnotherFolder := !c.whole && !c.within
	return isInAnotherFolder || f.Name != "" && f.Line > m.length(c.file)
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

// mentions reports whether the file has the name as a word.
func (m *mapper) mentions(file, name string) bool {
	if name == "" {
		return false
	}
	for text := m.Text(file); ; {
		before, after, found := strings.Cut(text, name)
		if !found || !inWord(before, len(before)-1) && !inWord(after, 0) {
			return found
		}
		text = strings.TrimLeftFunc(after, func(r rune) bool { return r == '_' || unicode.IsLetter(r) })
	}
}

func inWord(text string, i int) bool {
	return i >= 0 && i < len(text) && (text[i] == '_' || unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
}

func (m *mapper) length(file string) int {
	if _, known := m.lines[file]; !known {
		m.lines[file] = strings.Count(strings.TrimSuffix(m.Text(file), "\n"), "\n") + 1
	}
	return m.lines[file]
}
