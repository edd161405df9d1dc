package testparts

import "github.com/drill-tui/drill-tui/graph"

// divideByOutline divides a file of any other language by the definitions that the code graph finds in it.
func divideByOutline(root *part, path, source string) {
	scope := root
	for _, definition := range graph.Outline(path, []byte(source)) {
		for scope != root && definition.Span.Start >= scope.end {
			scope = scope.parent
		}
		if scope.isTest() {
			continue // it is local to that test
		}
		p := &part{start: definition.Span.Start, end: definition.Span.End}
		if definition.Kind != graph.KindTest && definition.Kind != graph.KindSuite {
			p.names = []string{definition.Symbol}
		}
		if definition.Test || definition.Kind == graph.KindTest {
			p.title = definition.Symbol
		}
		scope.isScope = true
		scope = scope.add(p)
	}
}
