package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Confidence says how sure a link is.
type Confidence string

// The two confidences.
const (
	// Resolved means that imports, scopes and declared types lead to this definition.
	Resolved Confidence = "resolved"
	// Candidate means that the name fits but the receiver's type is unknown, or an interface or a supertype.
	Candidate Confidence = "candidate"
)

func confidenceOf(resolved bool) Confidence {
	if resolved {
		return Resolved
	}
	return Candidate
}

// Caller is one line that calls or uses a symbol.
type Caller struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Symbol and Qualified name the definition around the line; both are empty at the top level.
	Symbol     string     `json:"symbol"`
	Qualified  string     `json:"qualified"`
	Confidence Confidence `json:"confidence"`
	// Call is false for a use: a type, a constant, a function passed as a value.
	Call bool `json:"call"`
	// Definition is that definition's FILE:LINE, a target for the next Blast; empty at the top level.
	Definition string `json:"definition,omitempty"`
}

// Reached is a definition some calls away.
type Reached struct {
	Definition
	Depth int `json:"depth"`
	// Confidence is that of the weakest link on the way.
	Confidence Confidence `json:"confidence"`
	// Via is the symbol that it calls or uses on the way.
	Via string `json:"via,omitempty"`
}

// Blast is what a change to one symbol can break.
type Blast struct {
	Target string `json:"target"`
	Depth  int    `json:"depth"`
	// At is the line that a FILE:LINE target names, if the file has it.
	At *Place `json:"at,omitempty"`
	Provenance
	Definitions []Definition `json:"definitions"`
	// Ambiguous means that the definitions are different symbols; nothing else is filled in.
	Ambiguous bool      `json:"ambiguous"`
	Callers   []Caller  `json:"callers"` // resolved ones first
	Callees   []Reached `json:"callees"`
	// Impact is the callers and their callers, to the depth; Tests is the tests among them.
	Impact []Reached `json:"impact"`
	Tests  []Reached `json:"tests"`
	// Occurrences are the lines with the word, when no source knows the symbol.
	Occurrences []Hit `json:"occurrences"`
	// Truncated means that the impact or the occurrences were too many to list.
	Truncated bool `json:"truncated"`
}

// Found reports whether the blast is about one symbol, or has occurrences.
func (b Blast) Found() bool { return len(b.Definitions) > 0 && !b.Ambiguous || len(b.Occurrences) > 0 }

// Files lists every file that the blast names, callees aside.
func (b Blast) Files() []string {
	files := []string{}
	for _, d := range b.Definitions {
		files = append(files, d.File)
	}
	for _, caller := range b.Callers {
		files = append(files, caller.File)
	}
	for _, reached := range slices.Concat(b.Impact, b.Tests) {
		files = append(files, reached.File)
	}
	for _, hit := range b.Occurrences {
		files = append(files, hit.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Blast finds the callers and callees of a target, written as for Locate, and
// follows the callers to a depth; depth 1 is the direct ones.
func (g *Graph) Blast(ctx context.Context, text string, depth int) (Blast, error) {
	t, err := parseTarget(g.options.Root, text)
	if err != nil {
		return Blast{}, err
	}
	if depth < 1 {
		return Blast{}, fmt.Errorf("a depth of %d finds nothing; use 1 for the direct callers", depth)
	}
	v := g.view(ctx)
	defer v.Close()
	var blast Blast
	l := v.answer(func(l lookup) (bool, error) {
		found, err := v.find(l, t)
		blast = newBlast(text, found)
		if err == nil && len(found) > 0 && !blast.Ambiguous {
			err = blast.fill(ctx, v, l, found, depth)
		}
		return v.isFinal(l, t, found), err
	})
	if l == nil {
		blast = newBlast(text, nil)
	}
	if l == nil && t.name != "" {
		var result SearchResult
		result, err = g.occurrences(ctx, v, t.written)
		blast.Occurrences = result.Hits
		blast.Truncated = result.Truncated
	}
	blast.At = v.placeOf(t)
	blast.Depth = depth
	blast.Provenance = v.provenance(l)
	return blast, v.failure(ctx, err)
}

func newBlast(target string, found []symbol) Blast {
	return Blast{
		Target: target, Definitions: definitionsOf(found),
		Ambiguous: slices.ContainsFunc(found, func(s symbol) bool { return s.identity != found[0].identity }),
		Callers:   []Caller{}, Callees: []Reached{}, Impact: []Reached{}, Tests: []Reached{}, Occurrences: []Hit{},
	}
}

func (b *Blast) fill(ctx context.Context, v *view, l lookup, found []symbol, depth int) error {
	direct, err := l.callers(found, false)
	if err != nil {
		return err
	}
	b.Callers = callersOf(direct)
	var calls []reference
	for _, s := range found {
		own, err := l.callees(s)
		if err != nil {
			return err
		}
		calls = append(calls, own...)
	}
	b.Callees = calleesOf(calls)
	w := newWalk(v, l, found)
	w.add(step{symbol: found[0], resolved: true}, direct)
	err = w.run(ctx, depth)
	b.Impact = w.reached(w.impact)
	b.Tests = w.reached(w.tests)
	b.Truncated = w.truncated
	return err
}

func callersOf(references []reference) []Caller {
	callers := make([]Caller, len(references))
	for i, r := range references {
		callers[i] = Caller{
			File: r.other.File, Line: r.line, Symbol: r.other.Symbol, Qualified: r.other.Qualified,
			Confidence: confidenceOf(r.resolved), Call: r.call,
		}
		if r.other.Symbol != "" {
			callers[i].Definition = r.other.Place()
		}
	}
	slices.SortStableFunc(callers, func(a, b Caller) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	return slices.Compact(callers)
}

// calleesOf lists each callee once. It is resolved if any call of it is.
func calleesOf(calls []reference) []Reached {
	callees := []Reached{}
	indexes := map[Definition]int{}
	for _, call := range calls {
		callee := call.other.Definition
		if _, listed := indexes[callee]; !listed {
			indexes[callee] = len(callees)
			callees = append(callees, Reached{Definition: callee, Depth: 1, Confidence: Candidate})
		}
		if call.resolved {
			callees[indexes[callee]].Confidence = Resolved
		}
	}
	return callees
}
