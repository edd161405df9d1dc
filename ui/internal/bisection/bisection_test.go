package bisection

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func TestTheCommitsThatAreLeftStayInViewAtAnySize(t *testing.T) {
	progress := &model.BisectProgress{Test: "TestTotal", Oldest: 12, Left: 2}
	for _, depth := range []int{0, 8, 32, 20, 14, 11, 12} {
		probe := model.BisectProbe{Commit: fmt.Sprintf("%07d", depth), Subject: "Tidy \x1b]0;up\a", Depth: depth, Verdict: model.ProbePasses}
		if depth <= progress.Oldest {
			probe.Verdict = model.ProbeSameFailure
		}
		progress.Probes = append(progress.Probes, probe)
	}
	view := New(uitest.NewHost(t, uitest.BuggyShop(t)), model.Job{State: runner.JobRunning, Bisecting: progress})
	for _, size := range []pane.Size{{Width: 100, Height: 30}, {Width: 30, Height: 7}} {
		lines := view.Sections(size, true)[0].Lines
		screen := strings.Join(lines, "\n")
		failing, left, passing := strings.Index(screen, "0000012"), strings.Index(screen, "one of 2 commits"), strings.Index(screen, "0000014")
		if failing < 0 || left < failing || passing < left || len(lines) > size.Height || strings.Contains(screen, "\a") {
			t.Errorf("at %v:\n%s", size, ansi.Strip(screen))
		}
	}
}
