package flow

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

// drillPane has only the actions of the Drill scope.
type drillPane struct{ host *pane.Host }

func (p drillPane) Do(id action.ID) tea.Cmd           { return Do(p.host, id) }
func (p drillPane) Blocked(id action.ID) string       { return Blocked(p.host, id) }
func (drillPane) Update(tea.Msg) tea.Cmd              { return nil }
func (drillPane) View(pane.Size, bool) []draw.Section { return []draw.Section{{}} }

func open(t *testing.T, repo *testrepo.Repo) *uitest.Driver {
	return uitest.Open(t, repo, action.Drill, func(host *pane.Host) drillPane { return drillPane{host} })
}

func reportLastJob(t *testing.T, d *uitest.Driver) {
	if len(d.EndedJobs) == 0 {
		t.Fatalf("nothing was launched:\n%s", d.Screen())
	}
	d.Queue(Finished(d.Host, d.EndedJobs[len(d.EndedJobs)-1]))
	d.Settle()
}

func TestAProofIsAskedForRunAndReported(t *testing.T) {
	d := open(t, uitest.StartedShop(t))
	d.Press("p")
	d.Shows("cart.go ○ test ● fix", "tests/cart.sh ● test ○ fix")
	d.Answer("")
	d.Shows("Type the command that runs the test.")
	d.Answer(uitest.ShopTest)
	reportLastJob(t, d)
	d.Shows("─ Proven ─", "From failing to passing: averages an empty cart.")
}

func TestWhatAProofRanIsNotAskedAboutAfterwards(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"go.mod": "module bell\n", "bell.go": "package bell\n\nconst rings = 0\n"})
	repo.Git("checkout", "-qb", "fix")
	repo.Write(testrepo.Files{
		"bell.go":      "package bell\n\nconst rings = 1\n",
		"bell_test.go": "package bell\n\nimport \"testing\"\n\nfunc TestRings(t *testing.T) {\n\tif rings == 0 {\n\t\tt.Fail()\n\t}\n}\n",
	})
	d := open(t, repo)
	job, err := d.Host.Drill.Detach(t.Context(), model.Work{Prove: &model.ProveRequest{}})
	if err != nil {
		t.Fatal(err)
	}
	job, err = d.Host.Drill.AwaitJob(t.Context(), job.ID)
	if err != nil || job.Result == nil {
		t.Fatalf("got %+v, %v", job, err)
	}
	proof := job.Result.Prove
	if proof.Origin != model.FromGuess || len(d.Host.Drill.Untrusted(proof.Suite.Cmd)) != 1 {
		t.Fatalf("got %+v", proof)
	}
	Finished(d.Host, job)
	if untrusted := d.Host.Drill.Untrusted(proof.Cmd, proof.Suite.Cmd); len(untrusted) > 0 {
		t.Errorf("it would ask about %q", untrusted)
	}
}

func TestATestThatPassesOnBaseIsNotProof(t *testing.T) {
	d := open(t, uitest.StartedShop(t))
	d.Press("p")
	d.Answer("true")
	reportLastJob(t, d)
	d.Shows("Not proven", "space on its row")
	d.Hides("--")
}

func TestEachGateHasItsStep(t *testing.T) {
	d := open(t, uitest.ProvenShop(t))
	for id, want := range map[model.GateID]string{
		model.GateLocalize: "name the faulty code",
		model.GateBlast:    "find what depends on it",
		model.GateEdge:     "add an edge case",
		model.GateRed:      "show its log",
		model.GateHygiene:  "run the linter",
		model.GateReview:   "review the change",
		model.GatePR:       "preview the PR",
	} {
		if got := Next(d.Host, *d.Host.Status.Gate(id)).Label; got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
}

func TestAReviewThatIsContradictedIsNotAskedForAgain(t *testing.T) {
	d := open(t, uitest.ProvenShop(t))
	for _, verdict := range []ledger.Verdict{ledger.Fail, ledger.Pass} {
		if _, err := d.Host.Drill.RecordVerdict(t.Context(), model.VerdictRequest{Verdict: verdict, Summary: "Read it."}); err != nil {
			t.Fatal(err)
		}
	}
	d.Refresh()
	d.Queue(Next(d.Host, *d.Host.Status.Gate(model.GateReview)).Do())
	d.Settle()
	d.Shows("Waive contradicted on review")
}

func TestAStepThatNeedsATaskStartsOneAndGoesOn(t *testing.T) {
	d := open(t, uitest.Shop(t))
	d.Do(action.AddEdge)
	d.Press("shift+tab")
	d.Answer("not a valid/../name")
	d.Shows("Start a task", "not a valid/../name")
	d.Answer("empty-cart")
	d.Answer("a cart of free items")
	if status := d.Host.Status; status.Task != "empty-cart" || len(status.EdgeCases) != 1 {
		t.Errorf("task %q has %+v", status.Task, status.EdgeCases)
	}
}

func TestAFailedLinterIsOfferedWithNewFindingsOnly(t *testing.T) {
	repo := uitest.StartedShop(t)
	repo.Write(testrepo.Files{".drill.toml": "[hygiene]\ncommand = 'true'\n"}) // a guessed linter counts only new findings anyway
	d := open(t, repo)
	d.Do(action.RunHygiene)
	d.Shows("New findings only ● no")
	d.Answer("false")
	d.Do(action.RunHygiene)
	d.Shows("It failed on this code.", "New findings only ○ no ● yes")
}

func TestTheRepositorysSetupCommandIsShownBeforeItRuns(t *testing.T) {
	repo := uitest.StartedShop(t)
	repo.Write(testrepo.Files{".drill.toml": "[scratch]\nsetup = 'echo prepare'\n"})
	d := open(t, repo)
	d.Press("p")
	d.Answer(uitest.ShopTest)
	d.Shows("Run this command?", "echo prepare")
	d.Press("esc")
	if len(d.EndedJobs) > 0 {
		t.Error("the proof ran without the user's consent")
	}
}

func TestAnUnavailableActionSaysWhy(t *testing.T) {
	d := open(t, uitest.Shop(t))
	for id, reason := range map[action.ID]string{
		action.Cancel:     "nothing is running",
		action.Commit:     "everything is committed",
		action.CheckEdges: "no edge case is listed yet",
		action.Verify:     "there is no task yet",
	} {
		d.Do(id)
		d.Shows(reason)
	}
}
