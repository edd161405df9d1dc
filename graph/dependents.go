package graph

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// Change is a changed file.
type Change struct {
	File string
	// Lines narrows the change to the definitions around them. With none, the whole file counts.
	Lines []int
}

// Touches reports whether the change has a line in the definition.
func (c Change) Touches(d Definition) bool {
	return c.File == d.File && (len(c.Lines) == 0 || slices.ContainsFunc(c.Lines, func(line int) bool { return d.Line <= line && line <= d.EndLine }))
}

// Touched keeps the definitions that the change touches. For many definitions it is much faster than Touches.
func (c Change) Touched(definitions []Definition) (touched []Definition) {
	lines := newLineSet(c.Lines)
	for _, d := range definitions {
		if c.File == d.File && (len(lines) == 0 || lines.hasBetween(d.Line, d.EndLine)) {
			touched = append(touched, d)
		}
	}
	return touched
}

// Dependent is a file that uses changed code.
type Dependent struct {
	File       string     `json:"file"`
	Depth      int        `json:"depth"`
	Confidence Confidence `json:"confidence"`
	// Via is a symbol that it uses, or the file that it imports.
	Via string `json:"via"`
}

// Ripple is what depends on a set of changes.
type Ripple struct {
	Provenance
	// Changed is the definitions that the changes touch.
	Changed []Definition `json:"changed"`
	// Files leaves out the changed files themselves. The nearest come first.
	Files []Dependent `json:"files"`
	// Impact is the definitions that reach a changed one.
	Impact []Reached `json:"impact"`
	// Tests is the tests that reach a changed definition, in any file.
	Tests     []Reached `json:"tests"`
	Truncated bool      `json:"truncated"`
}

// Dependents finds the files that call, use or import what the changes define, to a depth.
func (g *Graph) Dependents(ctx context.Context, changes []Change, depth int) (Ripple, error) {
	v := g.view(ctx)
	defer v.Close()
	var (
		w       *walk
		changed []symbol
	)
	l := v.answer(func(l lookup) (_ bool, err error) {
		var known bool
		changed, known, err = changedSymbols(v, l, changes)
		if !known || err != nil {
			return false, err
		}
		w = newWalk(v, l, changed)
		return true, w.ripple(ctx, changes, changed, depth)
	})
	if l == nil {
		l = v.builtin()
		changed = nil
		w = newWalk(v, l, nil)
	}
	ripple := Ripple{
		Provenance: v.provenance(l), Changed: definitionsOf(changed), Files: []Dependent{},
		Impact: w.reached(w.impact), Tests: w.reached(w.tests), Truncated: w.truncated,
	}
	for _, change := range changes {
		delete(w.files, change.File)
	}
	for _, dependent := range w.files {
		ripple.Files = append(ripple.Files, *dependent)
	}
	slices.SortFunc(ripple.Files, func(a, b Dependent) int {
		return cmp.Or(a.Depth-b.Depth, cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.File, b.File))
	})
	return ripple, v.failure(ctx, nil)
}

// changedSymbols also reports whether the lookup knows enough of the files to answer.
func changedSymbols(v *view, l lookup, changes []Change) (changed []symbol, known bool, err error) {
	files := make([]string, len(changes))
	for i, change := range changes {
		files[i] = change.File
	}
	v.Load(files)
	for _, change := range changes {
		all, err := l.in(change.File)
		if err != nil {
			return nil, false, err
		}
		facts := v.Facts(change.File)
		if l.source() == SourceC2G && len(all) == 0 && facts != nil && len(facts.Defs) > 0 {
			return nil, false, nil
		}
		known = known || len(all) > 0 || l.source() == SourceBuiltin && facts != nil
		for _, s := range touchedBy(all, change.Lines) {
			if _, isTest := v.testAround(s.File, s.Line); !isTest {
				changed = append(changed, s)
			}
		}
	}
	return changed, known, nil
}

// touchedBy picks the functions around the lines, and for lines outside any function the other definitions there.
func touchedBy(all []symbol, lines []int) []symbol {
	if len(lines) == 0 {
		return all
	}
	changed := newLineSet(lines)
	inFunction := make([]bool, len(changed))
	for _, s := range all {
		if isFunctionOrTest(s.Kind) {
			start, end := changed.between(s.firstLine, s.EndLine)
			for i := start; i < end; i++ {
				inFunction[i] = true
			}
		}
	}
	var touched []symbol
	for _, s := range all {
		start, end := changed.between(s.firstLine, s.EndLine)
		if s.Kind != syntax.Module && slices.Contains(inFunction[start:end], isFunctionOrTest(s.Kind)) {
			touched = append(touched, s)
		}
	}
	return touched
}

func (w *walk) ripple(ctx context.Context, changes []Change, changed []symbol, depth int) error {
	if depth < 1 {
		return nil
	}
	for _, s := range changed {
		if err := w.expand(ctx, step{symbol: s, resolved: true}); err != nil {
			return err
		}
	}
	for _, change := range changes {
		if u := w.view.resolver.Unit(change.File); u != nil && len(change.Lines) == 0 {
			for _, importer := range referencesOf(w.view.resolver.Importers(u)) {
				w.addFile(step{symbol: importer.other, depth: 1, resolved: true, via: change.File})
			}
		}
	}
	return w.run(ctx, depth)
}
