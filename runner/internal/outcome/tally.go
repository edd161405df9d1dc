package outcome

import (
	"cmp"
	"slices"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

const (
	maxFailures = 200
	maxPassing  = 200
)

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

// tally gathers what all the runners in one log reported, and passes their cases on.
type tally struct {
	log       *window
	onCase    func(testcase.Case) // may be nil
	casesUpTo int64
	lostCases error
	// goNamesEveryTest says that the command is known to make `go test` verbose.
	goNamesEveryTest bool

	runner   string
	settled  Counts // of the sessions that ended
	live     Counts // of the session under way
	failures []*failure
	passing  []string
	watched  map[string]sighting
	unnamed  bool // some test passed without its name in the log
	bareOK   bool // some tests passed, and the log does not even say how many
	// unfinished is the test that was running when the log ended.
	unfinished *failure

	crash, timeout, buildError, notRun, cached finding
	// whyInvalid says why the tests that seem to have passed or failed do not count.
	whyInvalid finding
}

// sighting is what was seen of a watched name. Names can repeat across files,
// so one skip or failure outweighs any pass.
type sighting struct{ passed, notPassed bool }

func newTally(options Options) *tally {
	t := &tally{log: &window{base: options.Offset}, onCase: options.OnCase, casesUpTo: options.CasesUpTo, watched: map[string]sighting{}}
	for _, name := range options.Watch {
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

// wantsCases lets a parser save the work that only cases need.
func (t *tally) wantsCases() bool { return t.onCase != nil }

// emit passes on a case about which the log has no more to say.
func (t *tally) emit(c testcase.Case) {
	if !t.wantsCases() {
		return
	}
	if n := len(c.Output); n > 0 && t.log.size > 0 {
		c.Output[n-1].End = min(c.Output[n-1].End, t.log.size)
	}
	t.onCase(c)
}

func (t *tally) emitFailure(f *failure) {
	if t.wantsCases() {
		t.emit(f.finished())
	}
}

// drain empties a spool into a function, and remembers if that failed.
func (t *tally) drain(cases *spool, use func(testcase.Case)) {
	if err := cases.drain(use); err != nil && t.wantsCases() {
		t.lostCases = err
	}
}

// record counts and emits a test that did not fail. Its output is the current line, unless it has its own.
func (t *tally) record(c testcase.Case, status testcase.Status) {
	c.Status = status
	t.count(c)
	if t.wantsCases() && c.Output == nil {
		c.Output = []testcase.Span{t.log.line}
	}
	t.emit(c)
}

// count adds a test that did not fail to the report.
func (t *tally) count(c testcase.Case) {
	if c.Status == testcase.Skipped {
		t.live.Skipped++
		t.noteNotPassed(c.Name)
		return
	}
	t.live.Passed++
	t.listPassing(c.Name)
}

// listPassing names a test or a group as passing, without counting it.
func (t *tally) listPassing(name string) {
	if seen, isWatched := t.watched[name]; isWatched {
		seen.passed = true
		t.watched[name] = seen
	} else if len(t.passing) < maxPassing {
		t.passing = append(t.passing, name)
	}
}

func (t *tally) noteNotPassed(name string) {
	if _, isWatched := t.watched[name]; isWatched {
		t.watched[name] = sighting{notPassed: true}
	}
}

// countFailure adds a failing test to the report.
func (t *tally) countFailure(f *failure) {
	f.counted = true
	t.live.Failed++
	t.listFailure(f)
}

// listFailure names a test as failing, without counting it.
func (t *tally) listFailure(f *failure) {
	t.noteNotPassed(f.Name)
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

func (t *tally) report(exit int, tail []string) Report {
	if t.unfinished != nil && bySignal(exit) {
		t.countFailure(t.unfinished)
		t.emitFailure(t.unfinished)
	}
	r := Report{Runner: t.runner, Counts: t.counts(), Failures: []Failure{}, Passing: []string{}}
	r.NamesPasses = t.runner != "" && !t.unnamed && !t.bareOK
	r.Kind, r.Excerpt = t.judge(exit, tail)
	if r.Kind == BuildError {
		r.BuildError = cmp.Or(r.Excerpt, "The tests did not build.")
	} else if t.buildError.seen && exit != 0 {
		r.BuildError = cmp.Or(t.buildError.text, "Some tests did not build.")
	}
	listed := map[string]bool{}
	for _, f := range t.failures {
		if !listed[f.Name] {
			r.Failures = append(r.Failures, f.Failure)
		}
		listed[f.Name] = true
	}
	for name, seen := range t.watched {
		if seen.passed && !seen.notPassed {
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

func (t *tally) reading(report Report) Reading {
	reading := Reading{Report: report}
	for name, seen := range t.watched {
		if seen.notPassed {
			reading.notPassed = append(reading.notPassed, name)
		}
	}
	return reading
}
