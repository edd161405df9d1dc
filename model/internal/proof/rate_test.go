package proof

import (
	"fmt"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

// sometimes has a test that fails on the base, and with the fix, in the rounds n for which a shell expression holds.
func sometimes(t *testing.T, onBase, withFix string) *tasktest.Project {
	t.Helper()
	p := tasktest.Started(t, testrepo.Files{"arm.sh": "arm=base; fails='" + onBase + "'\n"})
	count := fmt.Sprintf(`. ./arm.sh; echo >>'%s'/$arm; n=$(wc -l <'%[1]s'/$arm)`, t.TempDir())
	p.Write(testrepo.Files{
		"arm.sh":          "arm=fix; fails='" + withFix + "'\n",
		tasktest.TestFile: tasktest.Script(count, "check race $(($fails)) 0"),
	})
	return p
}

func TestAnIntermittentBugIsProvenByItsRate(t *testing.T) {
	t.Parallel()
	result := proves(t, sometimes(t, "n != 6", "0"), Request{Cmd: tasktest.Command, Intermittent: true, Repeat: 6})
	if want := "failed 5 of 6 times on the base, and 0 of 6 with the fix"; result.Rate != want {
		t.Errorf("got %q, want %q", result.Rate, want)
	}
}

func TestWhatARateDoesNotProve(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		onBase, withFix string
		isIntermittent  bool
		hint            string
	}{
		"a bug that is only rarer": {"n != 2", "n == 1", true, "the bug is still there"},
		"one failure":              {"n == 1", "0", true, "30 rounds would decide"},
		"mixed reds, unasked":      {"n != 2", "0", false, "--intermittent"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			failsToProve(t, sometimes(t, tc.onBase, tc.withFix), Request{Cmd: tasktest.Command, Intermittent: tc.isIntermittent, Repeat: 3}, tc.hint)
		})
	}
}
