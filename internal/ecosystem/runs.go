package ecosystem

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

// runRules say how to start an ecosystem's tools, and how they report that no test ran. They hold for every run, since
// a command that the user typed may call any tool.
type runRules struct {
	// env asks the runner for unbuffered, uncached output that names each test. The user's own values must win.
	env func(env []string) []string
	// inPlaceEnv adjusts the variables of a run in the user's own checkout, before env does.
	inPlaceEnv func(top string, files []string, env []string) []string
	// neverStarted and neverBuilt are regular expressions for the start of a line of output. The first are for a runner
	// that did not get as far as a test. The second are for a compiler, a package manager or a loader that gave up.
	neverStarted []string
	neverBuilt   []string
	// died is the same for a process that ended in the middle of a test, and so wrote no results.
	died []string
	// loadFailures are the names of the tests that a runner makes up to report that a file could not be loaded or set up.
	loadFailures []string
	// reveal returns a guessed line with what it needs to show a failure that has this message.
	reveal func(line, message string) string
}

// RunEnv returns environ plus what asks test runners for unbuffered, uncached output that names each test. The user's
// own values win.
func RunEnv(environ []string) []string {
	env := slices.Clone(environ)
	for _, eco := range table {
		if eco.runs.env != nil {
			env = eco.runs.env(env)
		}
	}
	return env
}

// InPlaceEnv returns the variables for a run in the user's own checkout. files lists the files below top; nil means
// that they are unknown, and then no cache is trusted.
func InPlaceEnv(top string, files []string, environ []string) []string {
	env := slices.Clone(environ)
	for _, eco := range table {
		if eco.runs.inPlaceEnv != nil {
			env = eco.runs.inPlaceEnv(top, files, env)
		}
	}
	return env
}

// ToReveal returns a guessed run with what it needs to show a failure that has this message, such as a race detector.
func ToReveal(run []invocation.Invocation, message string) []invocation.Invocation {
	run = slices.Clone(run)
	for _, eco := range table {
		if eco.runs.reveal == nil {
			continue
		}
		for i := range run {
			run[i].Line = eco.runs.reveal(run[i].Line, message)
		}
	}
	return run
}

// SaysNeverStarted reports whether a line is from a runner that did not get as far as a test.
func SaysNeverStarted(line string) bool { return neverStarted().MatchString(line) }

// SaysNeverBuilt reports whether a line is from a compiler, a package manager or a loader that gave up.
func SaysNeverBuilt(line string) bool { return neverBuilt().MatchString(line) }

// SaysDied reports whether a line says that the tests' process ended in the middle of a test.
func SaysDied(line string) bool { return died().MatchString(line) }

// IsLoadFailure reports whether a failed test of this name only says that a file could not be loaded or set up.
func IsLoadFailure(name string) bool {
	return slices.ContainsFunc(table, func(eco Ecosystem) bool { return slices.Contains(eco.runs.loadFailures, name) })
}

var (
	neverStarted = lineStarts(func(rules runRules) []string { return rules.neverStarted })
	neverBuilt   = lineStarts(func(rules runRules) []string { return rules.neverBuilt })
	died         = lineStarts(func(rules runRules) []string { return rules.died })
)

// lineStarts joins the patterns of all ecosystems into one, when it is first needed.
func lineStarts(patternsOf func(runRules) []string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var patterns []string
		for _, eco := range tableAndOthers {
			patterns = append(patterns, patternsOf(eco.runs)...)
		}
		return regexp.MustCompile("^(?:" + strings.Join(patterns, "|") + ")")
	})
}
