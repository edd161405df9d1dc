package outcome

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	maxFailures = 200
	maxPassing  = 200
)

// failure is a Failure while its text is being read.
type failure struct {
	Failure
	detail []string
	// panickedIn is the file that a Rust test panicked in.
	panickedIn string
	// missingName marks a test that only asked for something that does not
	// exist: what a compiler would have refused.
	missingName bool
}

// note adds a line of the failure's text.
func (f *failure) note(line string) {
	if line = strings.TrimSpace(line); line == "" || len(f.detail) == excerptLines {
		return
	}
	f.detail = append(f.detail, line)
	f.Message = cmp.Or(f.Message, line)
}

// finding is something that a log showed, and the text that showed it.
type finding struct {
	seen bool
	text string
}

// note keeps the first text.
func (f *finding) note(lines ...string) {
	f.seen = true
	f.text = cmp.Or(f.text, excerpt(lines...))
}

// tally gathers what all the runners in one log reported.
type tally struct {
	runner   string
	settled  Counts // of the sessions that ended
	live     Counts // of the session under way
	failures []*failure
	passing  []string
	watched  map[string]sighting
	unnamed  bool // some test passed without its name in the log
	// unfinished is the test that was running when the log ended.
	unfinished *failure
	bareOK     bool // some tests passed, and the log does not even say how many

	crash, timeout, buildError, notRun, cached finding
	hollow                                     finding // why the tests that seem to have passed or failed do not count
}

// sighting is what was seen of a watched name. Names can repeat across files,
// so one skip outweighs any pass.
type sighting struct{ passed, skipped bool }

func newTally(watch []string) *tally {
	t := &tally{watched: map[string]sighting{}}
	for _, name := range watch {
		t.watched[name] = sighting{}
	}
	return t
}

func (t *tally) found(runner string) { t.runner = cmp.Or(t.runner, runner) }

func (t *tally) counts() Counts {
	c := t.settled
	c.add(t.live)
	return c
}

// pass counts a passing test and lists it.
func (t *tally) pass(name []byte) {
	t.live.Passed++
	t.list(name)
}

// list names a test or a group as passing, without counting it.
func (t *tally) list(name []byte) { t.listWhole(fitted(name)) }

func (t *tally) listWhole(name []byte) {
	if seen, ok := t.watched[string(name)]; ok {
		t.watched[string(name)] = sighting{passed: true, skipped: seen.skipped}
	} else if len(t.passing) < maxPassing {
		t.passing = append(t.passing, string(name))
	}
}

func (t *tally) skip(name []byte) {
	t.live.Skipped++
	name = fitted(name)
	if _, ok := t.watched[string(name)]; ok {
		t.watched[string(name)] = sighting{skipped: true}
	}
}

// fail returns the failure of that name, counting it if it is new.
func (t *tally) fail(name string, at int64) *failure {
	for _, f := range t.failures {
		if f.Name == name {
			return f
		}
	}
	t.live.Failed++
	f := &failure{Failure: Failure{Name: name, Offset: at}}
	t.keep(f)
	return f
}

func (t *tally) keep(f *failure) {
	if _, watched := t.watched[f.Name]; watched {
		t.watched[f.Name] = sighting{skipped: true}
	}
	if len(t.failures) < maxFailures {
		t.failures = append(t.failures, f)
	}
}

// settle ends a session with the runner's own totals, given how many of its
// passing tests it named.
func (t *tally) settle(total Counts, named int) {
	t.unnamed = t.unnamed || named < total.Passed
	t.settled.add(total)
	t.live = Counts{}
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

func (t *tally) report(exit int, tail []string) Report {
	if t.unfinished != nil && bySignal(exit) {
		t.live.Failed++
		t.keep(t.unfinished)
	}
	r := Report{Runner: t.runner, Counts: t.counts(), Failures: []Failure{}, Passing: []string{}}
	r.NamesPasses = t.runner != "" && !t.unnamed && !t.bareOK
	r.Kind, r.Excerpt = t.judge(exit, tail)
	listed := map[string]bool{}
	for _, f := range t.failures {
		if !listed[f.Name] {
			r.Failures = append(r.Failures, f.Failure)
		}
		listed[f.Name] = true
	}
	for name, seen := range t.watched {
		if seen.passed && !seen.skipped {
			r.Passing = append(r.Passing, name)
		}
	}
	slices.Sort(r.Passing)
	for _, name := range t.passing {
		if !listed[name] {
			r.Passing = append(r.Passing, name)
		}
		listed[name] = true
	}
	return r
}

func (f *failure) excerpt() string {
	if f == nil {
		return ""
	}
	lines := []string{f.Name}
	for _, line := range f.detail {
		lines = append(lines, "  "+line)
	}
	return excerpt(lines...)
}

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
	case t.hollow.seen:
		return NoTests, t.hollow.text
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
