package graph

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// mostWords is how many words of a line are looked up in a language that cannot be parsed.
const mostWords = 8

var identifier = lazyre.New(`[\pL_][\pL\d_]+`)

// Symbols lists every definition in the repository's own code, by file.
func (g *Graph) Symbols(ctx context.Context) ([]Definition, error) {
	v := g.view(ctx)
	defer v.Close()
	files := v.CodeFiles()
	v.Load(files)
	var definitions []Definition
	for _, file := range files {
		if facts := v.Facts(file); facts != nil {
			definitions = appendListed(definitions, file, facts)
		}
	}
	return definitions, v.failure(ctx, nil)
}

// UsedAt finds the definitions of the names on a line, in the order of the line. Local variables and the names of
// dependencies have none.
func (g *Graph) UsedAt(ctx context.Context, place Place) ([]Reached, error) {
	file, err := repositoryFile(g.options.Root, place.File)
	if err != nil {
		return nil, err
	}
	v := g.view(ctx)
	defer v.Close()
	lines := strings.Split(string(v.Read(file)), "\n")
	if place.Line < 1 || place.Line > len(lines) {
		return nil, fmt.Errorf("%s has no line %d", file, place.Line)
	}
	text := lines[place.Line-1]
	unit := v.resolver.Unit(file)
	if unit == nil {
		return g.usedByText(ctx, v, text)
	}
	used := calleesOf(referencesOf(v.resolver.UsedAt(unit, place.Line)))
	words := identifier().FindAllString(text, -1)
	slices.SortStableFunc(used, func(a, b Reached) int { return slices.Index(words, a.Symbol) - slices.Index(words, b.Symbol) })
	return used, v.failure(ctx, nil)
}

func (g *Graph) usedByText(ctx context.Context, v *view, line string) (used []Reached, _ error) {
	var seen []string
	for _, name := range identifier().FindAllString(line, -1) {
		if len(seen) == mostWords || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		definitions, err := g.definitionsByText(ctx, v, target{name: name})
		if err != nil {
			return nil, err
		}
		for _, definition := range definitions {
			used = append(used, Reached{Definition: definition, Depth: 1, Confidence: Candidate})
		}
	}
	return used, nil
}
