package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/bisect"
)

type (
	// BisectRequest looks for the commit that brought a test's failure.
	BisectRequest = bisect.Request
	// BisectResult is the answer, and the probes that led to it.
	BisectResult = bisect.Result
	// BisectProgress is such a search while it runs. Its Job has it.
	BisectProgress = bisect.Progress
	// BisectProbe is what the test did on one commit.
	BisectProbe = bisect.Probe
)

// What a probe can show.
const (
	ProbeSameFailure = bisect.SameFailure
	ProbePasses      = bisect.Passes
)

// BisectRequestFor is the request for one test of a run.
func BisectRequestFor(test ChosenTest) BisectRequest { return bisect.RequestFor(test) }

// Bisect carries a failing test back through history, in this process and in a scratch checkout. Its answer is advice,
// and is recorded as a note.
func (d *Drill) Bisect(ctx context.Context, request BisectRequest) (BisectResult, error) {
	result, err := d.do(ctx, Work{Bisect: &request})
	return orZero(result.Bisect), err
}
