package testcase

import "github.com/drill-tui/drill-tui/internal/lazyre"

var goImportPath = lazyre.New(`^(?:[\w.~-]+/)+?([\w.~-]+\.(?:Test|Example|Fuzz|Benchmark))`)

// ShortNames are the names of tests for a sentence: a Go test keeps only the last part of its package.
func ShortNames(names []string) []string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = goImportPath().ReplaceAllString(name, "$1")
	}
	return short
}
