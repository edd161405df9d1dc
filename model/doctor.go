package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/doctor"
)

type (
	// Check is one thing that Diagnose looked at, and how to fix it.
	Check = doctor.Check
	// CheckState is how a check came out.
	CheckState = doctor.State
)

// How a check came out. Only a failed one stands in the way of a drill.
const (
	CheckOK     = doctor.OK
	CheckWarned = doctor.Warned
	CheckFailed = doctor.Failed
)

// Diagnose checks the tools, the configuration and the workspace. It works where Open fails, leaves nothing behind,
// and runs no command that the repository names. checkLook judges the settings that only a front end understands.
func Diagnose(ctx context.Context, options Options, checkLook func(*Config) error) ([]Check, error) {
	return doctor.Diagnose(ctx, options, checkLook)
}
