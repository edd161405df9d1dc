package graph

import (
	"context"
	"path"
	"regexp"
	"slices"
)

// Location answers where something is defined.
type Location struct {
	Target string `json:"target"`
	// At is the line that a FILE:LINE target names, if the file has it.
	At *Place `json:"at,omitempty"`
	Provenance
	Definitions []Definition `json:"definitions"`
}

// Locate finds the definitions of a target: SYMBOL, which may be qualified as
// in Cart.Average or Cart::average; FILE:SYMBOL; or FILE:LINE, for the
// definition around that line. Finding none is no error.
func (g *Graph) Locate(ctx context.Context, text string) (Location, error) {
	t, err := parseTarget(g.options.Root, text)
	if err != nil {
		return Location{}, err
	}
	v := g.view(ctx)
	defer v.Close()
	var found []symbol
	l := v.answer(func(l lookup) (_ bool, err error) {
		found, err = v.find(l, t)
		return v.isFinal(l, t, found), err
	})
	location := Location{Target: text, At: v.placeOf(t), Definitions: []Definition{}}
	if l != nil {
		location.Definitions = definitionsOf(found)
	} else if t.name != "" {
		location.Definitions, err = g.definitionsByText(ctx, v, t)
	}
	location.Provenance = v.provenance(l)
	return location, v.failure(ctx, err)
}

// isFinal reports whether no other source needs to be asked. A place in a file that
// parses has its answer even when it lies between definitions.
func (v *view) isFinal(l lookup, t target, found []symbol) bool {
	return len(found) > 0 || t.line > 0 && l.source() == SourceBuiltin && v.Facts(t.file) != nil
}

// failure is why an answer cannot be trusted: it was cut short, or the files could not be listed.
func (v *view) failure(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil {
		err = v.ListError()
	}
	return err
}

// definitionsByText finds lines that look like a definition, in the languages that cannot be parsed.
func (g *Graph) definitionsByText(ctx context.Context, v *view, t target) ([]Definition, error) {
	name := regexp.QuoteMeta(t.name)
	shape, err := regexp.Compile(`(?i:\b(fn|fun|func|function|defp?|sub|proc|procedure|class|struct|enum|interface|trait|object|module|type|table|view|message|rpc|const|val))\s+` +
		name + `\b|^\s*` + name + `\s*(:|\(\)\s*\{)|^\s*(public|private|protected|internal|static)\b[^=(]*\b` + name + `\s*\(`)
	if err != nil {
		return nil, err
	}
	result, err := g.occurrences(ctx, v, t.name)
	definitions := []Definition{}
	for _, hit := range result.Hits {
		d := Definition{File: hit.File, Line: hit.Line, Symbol: t.name, Qualified: t.name, Kind: "text"}
		isProse := slices.Contains([]string{".md", ".txt", ".rst", ".adoc", ".log"}, path.Ext(hit.File))
		if !isProse && shape.MatchString(hit.Text) && t.accepts(d) && v.Facts(hit.File) == nil {
			definitions = append(definitions, d)
		}
	}
	return definitions, err
}
