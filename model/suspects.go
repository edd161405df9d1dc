package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/suspects"
)

type (
	// SuspectsRequest ranks the functions that a failing test runs.
	SuspectsRequest = suspects.Request
	// SuspectsResult is that ranking.
	SuspectsResult = suspects.Result
	// Suspect is a function that may hold the fault.
	Suspect = suspects.Suspect
)

// SuspectsRequestFor is the request for one test of a run.
func SuspectsRequestFor(test ChosenTest) SuspectsRequest {
	inv := test.Alone()
	return SuspectsRequest{Cmd: inv.ShellLine(), Test: test.Name, JUnit: inv.Results}
}

// Suspects ranks functions by how likely they hold a failing test's fault, in this process and in a scratch checkout.
// It records the first few for the localize gate. If it is cancelled, it returns the ranking so far with the error.
func (d *Drill) Suspects(ctx context.Context, request SuspectsRequest) (SuspectsResult, error) {
	result, err := d.do(ctx, Work{Suspects: &request})
	return orZero(result.Suspects), err
}
