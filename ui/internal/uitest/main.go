package uitest

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
)

// Main is the TestMain of a package that uses this one. It cuts the tests off from the user's settings and clipboard.
// A run's supervisor is the program that started the run, so Main also plays that part.
func Main(m *testing.M) {
	// The supervisor is called as: PROGRAM -C DIR --task TASK SuperviseCommand JOB
	if args := os.Args[1:]; len(args) == 6 && args[4] == model.SuperviseCommand {
		if err := supervise(model.Options{Dir: args[1], Task: args[3]}, args[5]); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		return
	}
	defer testrepo.Isolate()()
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "TERM_PROGRAM"} {
		_ = os.Unsetenv(name)
	}
	m.Run()
}

func supervise(options model.Options, jobID string) error {
	drill, err := model.Open(context.Background(), options)
	if err != nil {
		return err
	}
	return drill.Supervise(context.Background(), jobID)
}
