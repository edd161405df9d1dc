package job

// The exit codes of work, apart from a run's, which is its command's own.
const (
	exitYes       = 0
	exitNo        = 1
	exitError     = 2
	exitCancelled = 130
)

// ExitCode is how the command that did this work ends: 0 when the work succeeded, and 1 for a proof or a suite that failed
// or a review that did not approve. A run ends as its own command did.
func (r WorkResult) ExitCode() int {
	switch {
	case r.Run != nil:
		return r.Run.Exit
	case r.Suspects != nil:
		return exitCodeOf(len(r.Suspects.Suspects) > 0)
	case r.Prove != nil:
		return exitCodeOf(r.Prove.Proven)
	case r.Suite != nil:
		return exitCodeOf(r.Suite.OK)
	case r.Bisect != nil:
		return exitYes
	case r.Review != nil:
		return exitCodeOf(r.Review.Approved)
	}
	return exitError
}

// ExitCode is how a finished job's command would have ended, had it not been detached.
func (j Job) ExitCode() int {
	switch {
	case j.Cancelled():
		return exitCancelled
	case j.Result == nil:
		return exitError
	}
	return j.Result.ExitCode()
}

func exitCodeOf(succeeded bool) int {
	if succeeded {
		return exitYes
	}
	return exitNo
}
