package testcase

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var goImportPath = lazyre.New(`^(?:[\w.~-]+/)+?([\w.~-]+\.(?:Test|Example|Fuzz|Benchmark))`)

// ShortNames are the names of tests for a sentence: a Go test keeps only the last part of its package.
func ShortNames(names []string) []string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = goImportPath().ReplaceAllString(name, "$1")
	}
	return short
}

// WithoutParameters turns pytest's test_total[empty] into test_total. A title such as "reads [1, 2]" stays as it is.
func WithoutParameters(name string) string {
	function, _, hasBracket := strings.Cut(name, "[")
	if !hasBracket || function == "" || strings.Contains(function, " ") || !strings.HasSuffix(name, "]") {
		return name
	}
	return function
}
