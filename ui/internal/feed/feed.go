// Package feed decides when the cockpit reads the status again. It is a state machine that does no I/O: the root tells it
// what happened, and carries out the Effects that it returns.
//
//	idle ── a change ──▶ reading ── done ──▶ idle
//	                       │ ▲
//	done, but out of date  ▼ │  the timer ends
//	                      paused
//
// At most one reading is under way, and the last change is always followed by one.
package feed

import "time"

// slowReading is how long READY may stay on the screen once something is known to have changed.
const slowReading = 300 * time.Millisecond

// Timer is a wait that the feed asks for.
type Timer int

// The timers.
const (
	NoTimer Timer = iota
	// Rest lies between two readings, so that a build that writes files all the time does not keep git busy all the time.
	Rest
	// Retry follows a configuration that cannot be read. Without one, nothing watches the files.
	Retry
	// Recheck limits how often the status is read only because logs were written to.
	Recheck
)

// Duration is how long the timer runs.
func (t Timer) Duration() time.Duration {
	if t == Rest {
		return 100 * time.Millisecond
	}
	return time.Second
}

// Effects is what the root must do next.
type Effects struct {
	// Read asks for a reading, whose end is reported to ReadingEnded.
	Read bool
	// Start asks for a timer, whose end is reported to TimerEnded.
	Start Timer
	// CaughtUp says that the status has everything that the user wrote, so what waited for it can go on.
	CaughtUp bool
}

// Result is how a reading ended.
type Result int

// The results.
const (
	Succeeded Result = iota
	// Failed means that the status could not be read. A change on disk will bring the next reading.
	Failed
	// NeverOpened means that no configuration has been read yet.
	NeverOpened
	// Discarded means that the user switched to another task during the reading.
	Discarded
)

type state int

const (
	idle state = iota
	reading
	paused
)

// Feed is the state machine. The zero Feed is idle.
type Feed struct {
	state state
	// since is when the state was entered.
	since time.Time
	// changedAgain is set when something changed after the reading began.
	changedAgain bool
	// behind is set from the user's own write until a status that has it arrives.
	behind bool
	// recheckPending is set while the Recheck timer runs.
	recheckPending bool
}

// Changed reports that records, jobs, commits or files have changed.
func (f *Feed) Changed() Effects {
	if f.state != idle {
		f.changedAgain = true
		return Effects{}
	}
	return f.read()
}

// UserWrote reports a change that the user made from this cockpit.
func (f *Feed) UserWrote() Effects {
	f.behind = true
	return f.Changed()
}

// Shown is what the status on the screen says.
type Shown struct{ Ready, Running bool }

// LogsGrew reports that a log was written to. That may be a run's output, or an edit to recorded evidence.
func (f *Feed) LogsGrew(shown Shown) Effects {
	endOfRunWillRead := shown.Running && !shown.Ready
	if f.recheckPending || endOfRunWillRead {
		return Effects{}
	}
	f.recheckPending = true
	var effects Effects
	if shown.Ready {
		effects = f.Changed() // a READY that may be false cannot wait for the timer
	}
	effects.Start = Recheck
	return effects
}

// ReadingEnded reports the end of the reading under way.
func (f *Feed) ReadingEnded(result Result) Effects {
	if result == Discarded || f.changedAgain && f.behind {
		return f.read()
	}
	f.behind = false
	effects := Effects{CaughtUp: result == Succeeded}
	switch {
	case f.changedAgain:
		f.enter(paused)
		effects.Start = Rest
	case result == NeverOpened:
		f.enter(paused)
		effects.Start = Retry
	default:
		f.enter(idle)
	}
	return effects
}

// TimerEnded reports the end of a timer.
func (f *Feed) TimerEnded(timer Timer) Effects {
	if timer == Recheck {
		f.recheckPending = false
		return f.Changed()
	}
	return f.read()
}

func (f *Feed) read() Effects {
	f.enter(reading)
	f.changedAgain = false
	return Effects{Read: true}
}

func (f *Feed) enter(next state) {
	f.state = next
	f.since = time.Now()
}

// Behind reports whether the status lacks something that the user wrote.
func (f *Feed) Behind() bool { return f.behind }

// Updating reports whether a new status is on its way.
func (f *Feed) Updating() bool { return f.state != idle }

// Overdue reports whether the new status is taking long enough for the user to notice.
func (f *Feed) Overdue() bool { return f.Updating() && time.Since(f.since) >= slowReading }
