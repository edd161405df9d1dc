package ecosystem

import (
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

func nodeOnly(words []string, tests []testcase.ID) []string {
	anyOf := func(titles []string) string {
		for i, title := range titles {
			titles[i] = regexp.QuoteMeta(title)
		}
		return "(" + strings.Join(titles, "|") + ")$"
	}
	switch {
	case runs(words, "jest"), runs(words, "vitest"):
		return append(withoutFlag(words, "-t"), "-t", anyOf(ownNames(tests)))
	case runs(words, "mocha"):
		return append(withoutFlag(words, "--grep"), "--grep", anyOf(ownNames(tests)))
	case runs(words, "ava"):
		words = withoutFlag(words, "--match")
		for _, title := range ownNames(tests) {
			parts := strings.Split(title, " › ") // among several files, a title starts with that of its file
			words = append(words, "--match=*"+parts[len(parts)-1]+"*")
		}
		return words
	case programOf(words) == "node" && slices.Contains(words, "--test"):
		var titles []string // Node runs a subtest only if the tests around it match too
		for _, test := range tests {
			titles = append(titles, test.Path...)
		}
		// It takes its options only before the files.
		return slices.Insert(withoutFlag(words, "--test-name-pattern"), programIndex(words)+1, "--test-name-pattern=^"+anyOf(distinct.Sorted(titles)))
	}
	return nil
}

var nodeBails = lazyre.New(`--bail(?:=[1-9]|\s|$)|\bbail["']?: *(?:true|[1-9])`)

// nodeStopsEarly looks in the command, in the scripts that a package manager runs for the tests, and in Mocha's settings.
func nodeStopsEarly(p folder, words []string) bool {
	texts := []string{strings.Join(words, " ")}
	runsScript := runs(words, "npm") || runs(words, "pnpm") || runs(words, "yarn")
	if runsScript {
		scripts := readNodePackage(p).Scripts
		for _, name := range nodeTestScripts {
			texts = append(texts, scripts[name])
		}
	}
	if runsScript || runs(words, "mocha") {
		for _, ending := range []string{"js", "cjs", "json", "yml", "yaml"} {
			texts = append(texts, p.read(".mocharc."+ending))
		}
	}
	return slices.ContainsFunc(texts, nodeBails().MatchString)
}
