package board

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

// opener is a pane whose every action opens the board.
type opener struct{ host *pane.Host }

func (o opener) Do(action.ID) tea.Cmd              { return Open(o.host) }
func (opener) Blocked(action.ID) string            { return "" }
func (opener) Update(tea.Msg) tea.Cmd              { return nil }
func (opener) View(pane.Size, bool) []draw.Section { return []draw.Section{{}} }

func openBoard(t *testing.T, repo *testrepo.Repo) *uitest.Driver {
	d := uitest.Open(t, repo, action.Drill, func(host *pane.Host) opener { return opener{host} })
	d.Press("t")
	return d
}

func twoTasks(t *testing.T) *testrepo.Repo {
	repo := uitest.Shop(t)
	for _, request := range []model.StartRequest{{Title: "Average an empty cart to zero"}, {Task: "tax", Title: "Round the tax", Branch: "fix-tax"}} {
		if _, err := uitest.OpenDrill(t, repo).Start(t.Context(), request); err != nil {
			t.Fatal(err)
		}
	}
	return repo
}

func TestAnEmptyBoardOffersToStartATask(t *testing.T) {
	d := openBoard(t, uitest.Shop(t))
	d.Shows("There are no tasks yet.")
	d.Press("enter")
	if got := uitest.LastSent[pane.Request](d); got != pane.Request(action.StartTask) {
		t.Errorf("Enter asked for %s", got)
	}
}

func TestTypingNarrowsTheBoardAndEnterOpensTheTask(t *testing.T) {
	d := openBoard(t, twoTasks(t))
	d.Shows("Round the tax ○○○○○○○○ fix-tax", "needs red", "Average an empty cart to zero")
	d.Paste("EMPTY cart")
	d.Hides("Round the tax")
	d.Press("enter")
	if d.Host.Status.Task != "fix" {
		t.Errorf("task %s is open", d.Host.Status.Task)
	}
}

func TestATaskIsRenamedAndDeletedOnlyOnPurpose(t *testing.T) {
	d := openBoard(t, twoTasks(t))
	d.Press(renameKey)
	d.Answer("Round half up")
	d.Shows("─ Tasks ─", "Round half up")
	d.Press(deleteKey, "enter", "down", "enter")
	d.Shows("─ Tasks ─", "Round half up")
	d.Press(deleteKey, "down", "down", "enter")
	d.Shows("Deleted task tax.")
	d.Hides("Round half up")
}
