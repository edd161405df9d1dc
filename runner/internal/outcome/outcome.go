// Package outcome reads a command's log, as it streams, into what happened to
// its tests. An exit code alone proves neither red nor green: runners exit 1
// for a typo and 0 when nothing ran.
//
// A Reader cuts the log into lines and offers them to the parsers of parserTable. A parser tells the tally what it
// sees, and the tally makes the capped Report and passes on one case for each test. A case is passed on when the log
// has no more to say about it: a session keeps failing tests until their text has come, and a spool keeps any number
// of cases in a temporary file.
//
// There is no case for a test that the log only counts. A test whose fixture failed is a failed case, but Counts
// leaves it out.
package outcome

// Kind is what a run amounted to.
type Kind string

// The outcomes. Only Failed and Crashed can be red, and only Passed green.
const (
	Passed  Kind = "passed"
	Failed  Kind = "failed"
	Crashed Kind = "crashed"
	// BuildError is a failure to compile, import or collect, or tests that
	// only tripped over a name which does not exist.
	BuildError Kind = "build-error"
	// NoTests means that no test backs the exit code: none really passed
	// (exit 0), or none really failed (any other).
	NoTests   Kind = "no-tests"
	NotRun    Kind = "not-run"
	TimedOut  Kind = "timed-out"
	Cancelled Kind = "cancelled"
)

// Counts are numbers of tests. A group of tests is not itself counted.
type Counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

func (c *Counts) add(d Counts) {
	c.Passed += d.Passed
	c.Failed += d.Failed
	c.Skipped += d.Skipped
}

// Failure is one failing test.
type Failure struct {
	// Name is the same in every output mode of a runner, and when the test passes.
	Name string `json:"name"`
	// Func is the test's own name in its source: a function or a title.
	Func string `json:"func,omitempty"`
	// File is the test's file as the log spells it: absolute, relative or only
	// a base name. It is empty when the log does not say.
	File string `json:"file,omitempty"`
	// Message is one line.
	Message string `json:"message,omitempty"`
	// Offset is where the failure's text starts in the log.
	Offset int64 `json:"offset"`
}

// Report is the reading of a whole log.
type Report struct {
	Kind Kind
	// Runner is empty when the run was judged by its exit code only.
	Runner string
	Counts Counts
	// Failures is capped.
	Failures []Failure
	// Passing is capped, but holds every watched name that passed.
	Passing []string
	// NamesPasses says that the log names its passing tests, so that a watched
	// name missing from Passing did not pass.
	NamesPasses bool
	// Excerpt is a few lines: the first failure, or why no test counted.
	Excerpt string
	// BuildError is the text of a failure to build or import, also where a failing test outranks it in Kind.
	BuildError string
}

// ExitTimeout is the exit code of a run that reached its time limit, as with timeout(1).
const ExitTimeout = 124

// Exit codes that a shell gives a meaning.
const (
	exitNotExecutable = 126
	exitNotFound      = 127
	exitFirstSignal   = 129
	exitLastSignal    = 159
)

func bySignal(exit int) bool { return exit >= exitFirstSignal && exit <= exitLastSignal }
