package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/suite"
)

type (
	// SuiteRequest runs the other tests with the fix, and compares them with the base.
	SuiteRequest = suite.Request
	// SuiteResult is how they did.
	SuiteResult = suite.Result
	// Suite is that result as a rung of the verdict, under green.
	Suite = gate.Suite
)

// SuiteRung is the id of the suite among the rungs of a Status.
const SuiteRung = status.SuiteRung

// SuiteSummary is the suite's result in one line, or "suite not run". It is "" until the suite has run or green counts.
func SuiteSummary(verdict Verdict) string { return gate.SuiteSummary(verdict) }

// RunSuite runs the tests that the change can affect, in this process and in a scratch checkout. Its runs are notes,
// and its result counts for green's audit.
func (d *Drill) RunSuite(ctx context.Context, request SuiteRequest) (SuiteResult, error) {
	result, err := d.do(ctx, Work{Suite: &request})
	return orZero(result.Suite), err
}
