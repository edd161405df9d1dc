package graph

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/resolve"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/internal/project"
)

const (
	// maxExpansions is how many callers have their own callers looked up.
	maxExpansions = 600
	// A name such as get has so many candidates that following them would reach
	// everything; those of a name such as settleInvoice are probably real.
	maxPlainCandidates    = 20
	maxCompoundCandidates = resolve.MaxCandidates
)

// step is a symbol that a walk has reached.
type step struct {
	symbol
	depth    int
	resolved bool
	via      string
}

// walk follows callers outwards, a level at a time.
type walk struct {
	view   *view
	lookup lookup

	origins       map[string]bool
	impact, tests map[string]*step // by identity
	files         map[string]*Dependent
	next          []*step
	expansions    int
	truncated     bool
}

func newWalk(v *view, l lookup, origins []symbol) *walk {
	w := &walk{view: v, lookup: l, origins: map[string]bool{}, impact: map[string]*step{}, tests: map[string]*step{}, files: map[string]*Dependent{}}
	for _, s := range origins {
		w.origins[s.identity] = true
	}
	return w
}

// run expands what add has reached, up to a depth.
func (w *walk) run(ctx context.Context, depth int) error {
	for len(w.next) > 0 && w.next[0].depth < depth {
		level := w.next
		w.next = nil
		slices.SortStableFunc(level, func(a, b *step) int { return cmp.Compare(confidenceOf(b.resolved), confidenceOf(a.resolved)) })
		for _, from := range level {
			w.expansions++
			if w.expansions > maxExpansions {
				w.truncated = true
				return nil
			}
			if err := w.expand(ctx, *from); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) expand(ctx context.Context, from step) error {
	references, err := w.lookup.callers([]symbol{from.symbol}, true)
	w.add(from, references)
	return cmp.Or(err, ctx.Err())
}

// add takes in the references to a symbol that was reached.
func (w *walk) add(from step, references []reference) {
	candidates := 0
	limit := maxPlainCandidates
	for _, r := range references {
		if !r.resolved {
			candidates++
		}
	}
	if name := strings.Trim(from.Symbol, "_"); len(name) > 8 && (strings.Contains(name, "_") || name[1:] != strings.ToLower(name[1:])) {
		limit = maxCompoundCandidates
	}
	for _, r := range references {
		if !r.resolved && candidates > limit {
			continue
		}
		reached := step{symbol: r.other, depth: from.depth + 1, resolved: from.resolved && r.resolved, via: from.Qualified}
		w.addFile(reached)
		if test, ok := w.view.testAround(r.other.File, r.line); ok {
			reached.symbol = test
			w.keepShortest(w.tests, reached)
			continue
		}
		for _, s := range w.withOuterFunction(r.other) {
			reached.symbol = s
			if s.Symbol != "" && !w.origins[s.identity] && w.keepShortest(w.impact, reached) {
				w.next = append(w.next, w.impact[s.identity])
			}
		}
	}
}

// withOuterFunction adds the function around a nested one, which may return or pass the nested one without calling it.
func (w *walk) withOuterFunction(s symbol) []symbol {
	builtin, ok := w.lookup.(builtinLookup)
	if !ok || s.Symbol == "" {
		return []symbol{s}
	}
	for outer := builtin.resolved(s); outer.Def().Parent != syntax.TopLevel; {
		outer.ID = outer.Def().Parent
		if outer.Def().Kind.IsFunction() {
			return []symbol{s, symbolOf(outer)}
		}
	}
	return []symbol{s}
}

// keepShortest keeps the shortest way to a symbol, and of those the surest. It reports whether the symbol is new.
func (w *walk) keepShortest(steps map[string]*step, reached step) bool {
	known := steps[reached.identity]
	if known == nil {
		steps[reached.identity] = &reached
	} else if reached.resolved && !known.resolved && reached.depth == known.depth {
		*known = reached
	}
	return known == nil
}

// addFile counts the file of a step as a dependent, by the shortest and surest way to it.
func (w *walk) addFile(reached step) {
	found := Dependent{File: reached.File, Depth: reached.depth, Confidence: confidenceOf(reached.resolved), Via: reached.via}
	known := w.files[reached.File]
	if known == nil || found.Depth < known.Depth || found.Depth == known.Depth && reached.resolved && known.Confidence != Resolved {
		w.files[reached.File] = &found
	}
}

func (w *walk) reached(steps map[string]*step) []Reached {
	all := make([]Reached, 0, len(steps))
	for _, s := range steps {
		all = append(all, Reached{Definition: s.Definition, Depth: s.depth, Confidence: confidenceOf(s.resolved), Via: s.via})
	}
	slices.SortFunc(all, func(a, b Reached) int {
		return cmp.Or(a.Depth-b.Depth, cmp.Compare(b.Confidence, a.Confidence), comparePlaces(a.Definition, b.Definition))
	})
	return all
}

// testAround finds the test, or else the suite, that a line is part of.
func (v *view) testAround(file string, line int) (test symbol, found bool) {
	tests, known := v.tests[file]
	if !known {
		tests = indexByLine(v.testsIn(file))
		v.tests[file] = tests
	}
	for _, s := range tests.around(line) {
		if !found || test.Span.Contains(s.Span.Start) {
			test = s
			found = true
		}
	}
	return test, found
}

// testsIn lists a file's tests and suites, the outer ones first.
func (v *view) testsIn(file string) (tests []symbol) {
	if syntax.LanguageOf(file) != syntax.Rust && !project.IsTest(file) {
		return nil
	}
	facts := v.Facts(file)
	if facts == nil {
		return nil
	}
	for id := range facts.Defs {
		if def := &facts.Defs[id]; def.Listed() && (def.Test || def.Kind == syntax.Suite) {
			d := describe(file, facts, syntax.DefID(id))
			tests = append(tests, symbol{Definition: d, identity: d.Place(), firstLine: def.FirstLine})
		}
	}
	return tests
}
