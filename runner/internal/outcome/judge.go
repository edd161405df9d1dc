package outcome

import (
	"cmp"
	"fmt"
	"strings"
)

// judge puts the log before the exit code: a failure counts even if a wrapper
// hid it, and a failing exit code does not unless a test is behind it.
func (t *tally) judge(exit int, tail []string) (Kind, string) {
	ending := endingOf(tail)
	first, failed := t.reallyFailed()
	switch {
	case exit == ExitTimeout:
		return TimedOut, ending
	case t.timeout.seen:
		return TimedOut, t.timeout.text
	case t.crash.seen, failed && bySignal(exit):
		return Crashed, cmp.Or(t.crash.text, first.excerpt(), ending)
	case failed:
		return Failed, cmp.Or(first.excerpt(), ending)
	case t.buildError.seen:
		return BuildError, cmp.Or(t.buildError.text, ending)
	case len(t.failures) > 0:
		return BuildError, t.failures[0].excerpt()
	case t.notRun.seen:
		return NotRun, t.notRun.text
	case exit == exitNotExecutable, exit == exitNotFound:
		return NotRun, ending
	case bySignal(exit):
		return Crashed, ending
	}
	if exit != 0 {
		if kind, text := diagnose(tail); kind != "" {
			return kind, text
		}
	}
	return t.judgeUneventful(exit, ending)
}

// judgeUneventful judges a log that shows nothing going wrong.
func (t *tally) judgeUneventful(exit int, ending string) (Kind, string) {
	c := t.counts()
	switch {
	case t.runner == "" && exit == 0:
		return Passed, ""
	case t.runner == "":
		return Failed, ending
	case t.whyInvalid.seen:
		return NoTests, t.whyInvalid.text
	case c.Passed > 0 || t.bareOK:
		if exit == 0 {
			return Passed, ""
		}
		return NoTests, fmt.Sprintf("No test failed, yet the command exited %d.\n%s", exit, ending)
	case t.cached.seen:
		return NoTests, "The result came from a cache.\n" + t.cached.text
	case c.Skipped > 0:
		return NoTests, "Every test was skipped.\n" + ending
	}
	return NoTests, strings.TrimSpace("No test ran.\n" + ending)
}

// reallyFailed returns the first test that failed for more than a missing name.
func (t *tally) reallyFailed() (*failure, bool) {
	for _, f := range t.failures {
		if !f.missingName {
			return f, true
		}
	}
	return nil, len(t.failures) == 0 && t.counts().Failed > 0
}
