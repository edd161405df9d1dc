package run

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

const checkTotal = `. ./total.sh
echo 'TAP version 13'; echo 1..2
echo 'ok 1 - free'
[ "$(total)" = 3 ] && echo 'ok 2 - total' || { echo 'not ok 2 - total'; exit 1; }
`

// openRegression opens the tab on a project whose test fails since the second of three commits.
func openRegression(t *testing.T, firstCode string) (d *uitest.Driver, culprit string) {
	t.Helper()
	t.Parallel()
	repo := testrepo.New(t, testrepo.Files{"total.sh": firstCode})
	repo.Write(testrepo.Files{"total.sh": "total() { echo 4; }\n"})
	culprit = repo.Commit("Round up (#7)")
	repo.Write(testrepo.Files{"README": "A cart.\n"})
	repo.Commit("Describe it")
	repo.Git("checkout", "-qb", "fix")
	repo.Write(testrepo.Files{"tests/total.sh": checkTotal})
	if _, err := uitest.OpenDrill(t, repo).Start(t.Context(), model.StartRequest{}); err != nil {
		t.Fatal(err)
	}
	d = uitest.Open(t, repo, action.Run, New)
	try(d, "sh tests/total.sh")
	return d, culprit
}

func TestBisectLeadsFromAFailingTestToTheCommitsDiffAndBack(t *testing.T) {
	d, culprit := openRegression(t, "total() { echo 3; }\n")
	d.Press("B")
	d.Shows("Introduced by "+culprit[:7]+" (#7).", "1 back Round up (#7) same failure", "passes", "total() { echo 3; }", "total() { echo 4; }")
	d.Press("r")
	d.Shows("a bisection is in view")
	d.Press("esc")
	d.Refresh()
	d.Hides("Introduced by")
	d.Shows("1 failed")
	d.Press("G", "B")
	d.Shows("select a failing test first")
}

func TestAPartnersBisectionShowsAsItNarrowsUntilItIsCancelled(t *testing.T) {
	d, _ := openRegression(t, "sleep 600\n")
	job, err := d.Host.Drill.Detach(t.Context(), model.Work{Bisect: &model.BisectRequest{Cmd: "sh tests/total.sh"}})
	if err != nil {
		t.Fatal(err)
	}
	testrepo.Eventually(t, "the first probe", func() bool {
		d.Refresh()
		return strings.Contains(d.Screen(), "it is one of 3 commits")
	})
	d.Shows("0 back Describe it same failure", "x cancels")
	if _, err := d.Host.Drill.CancelJob(t.Context(), job.ID); err != nil {
		t.Fatal(err)
	}
	d.Refresh()
	d.Hides("it is one of")
	d.Shows("cancelled")
}
