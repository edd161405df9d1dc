package advice

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestEachReaderGetsItsOwnWayToActAndTheSameProblem(t *testing.T) {
	const problem = "A note says `drill-tui prove` hangs."
	advice := Say(problem, Do(RunGreen, "run it again"), Do(Waive, "accept the doubt", "green", "no-fix"))
	for reader, want := range map[Reader]string{
		CommandLine: " Run it again with `drill-tui run --arm fix`, or accept the doubt with `drill-tui waive green no-fix --reason TEXT`.",
		Agent:       " Run it again with drill_run arm=fix, or ask a person to accept the doubt.",
	} {
		if got := Word(advice, reader); got != problem+want {
			t.Errorf("got %q, want %q", got, problem+want)
		}
	}
}

func TestAWrappedErrorKeepsItsCauseAndItsStep(t *testing.T) {
	err := fmt.Errorf("open: %w", Error(fs.ErrNotExist, Do(Resume, "start it", "a; b")))
	if got, want := err.Error(), "open: file does not exist; start it with `drill-tui start 'a; b'`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := WordError(err, Agent), "open: file does not exist; start it with drill_start task='a; b'"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
}
