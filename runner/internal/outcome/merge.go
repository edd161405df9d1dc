package outcome

import (
	"cmp"
	"slices"
)

// Reading is one command's report, with what Merge must know besides.
type Reading struct {
	Report
	// notPassed are the watched names that failed or were skipped.
	notPassed []string
}

// Merge makes one report for the commands of a run. The first one in which a test failed or crashed decides the
// outcome; without one, the first that did not pass.
func Merge(readings []Reading) Report {
	if len(readings) == 1 {
		return readings[0].Report
	}
	merged := Report{Kind: Passed, Failures: []Failure{}, Passing: []string{}, NamesPasses: true}
	// Names can repeat across projects, so one failure or skip outweighs any pass.
	leftOut := map[string]bool{}
	for _, each := range readings {
		merged.Runner = cmp.Or(merged.Runner, each.Runner)
		merged.Counts.add(each.Counts)
		merged.BuildError = cmp.Or(merged.BuildError, each.BuildError)
		merged.NamesPasses = merged.NamesPasses && each.NamesPasses
		merged.Failures = append(merged.Failures, each.Failures...)
		for _, failure := range each.Failures {
			leftOut[failure.Name] = true
		}
		for _, name := range each.notPassed {
			leftOut[name] = true
		}
	}
	merged.Failures = merged.Failures[:min(len(merged.Failures), maxFailures)]
	for _, each := range readings {
		for _, name := range each.Passing {
			if !leftOut[name] {
				merged.Passing = append(merged.Passing, name)
			}
			leftOut[name] = true
		}
	}
	deciding := slices.IndexFunc(readings, Reading.showsRealFailure)
	if deciding < 0 {
		deciding = slices.IndexFunc(readings, func(each Reading) bool { return each.Kind != Passed })
	}
	if deciding >= 0 {
		merged.Kind = readings[deciding].Kind
		merged.Runner = readings[deciding].Runner
		merged.Excerpt = readings[deciding].Excerpt
	}
	return merged
}

// Join makes one reading of two that are about the same command.
func Join(a, b Reading) Reading {
	return Reading{Report: Merge([]Reading{a, b}), notPassed: slices.Concat(a.notPassed, b.notPassed)}
}

// showsRealFailure is false where only an exit code says that something failed.
func (r Reading) showsRealFailure() bool {
	return r.Runner != "" && (r.Kind == Failed || r.Kind == Crashed)
}
