package timeline

import (
	"os"
	"strconv"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func addNote(d *uitest.Driver, text string) {
	d.Press("a")
	d.Answer(text)
}

func TestTheBriefGivesWayToTheSelectedRecord(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Ledger, New)
	d.Shows("─ Brief ─")
	d.Send(pane.LedgerLine(1))
	d.Shows("─ Line 1 ─", "1 of")
	d.Press("enter")
	d.Shows("this record has no log")
	d.Press("v")
	d.Shows("─ Brief ─")
}

func TestTheCursorFollowsNewRecordsOnlyFromTheEnd(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ledger, New)
	addNote(d, "first")
	d.Shows("2 of 2")
	d.Press("k")
	addNote(d, "second")
	d.Shows("1 of 3")
}

func TestAFilterNarrowsTheListUnderTheCursor(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Ledger, New)
	d.Press("/")
	d.Answer("nothing like this")
	d.Press("y")
	d.Shows("No record has", "there is no record")
	d.Press("/")
	d.Answer("green")
	d.Press("enter")
	if record := uitest.LastSent[pane.Log](d).Record; model.GateOf(record) != model.GateGreen {
		t.Errorf("opened %s", record.Raw())
	}
}

func TestAnEditedLogIsMarked(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Ledger, New)
	d.Shows("✓ log")
	for _, run := range d.Host.Status.Runs {
		if err := os.WriteFile(run.Path, []byte("all is well\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d.Send(pane.LogsGrew{})
	d.Hides("✓ log")
	d.Shows("✗ ")
}

func TestATodoIsAddedAndCompleted(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ledger, New)
	d.Press("T")
	d.Answer("check refunds")
	d.Shows("check refunds")
	d.Press("T")
	d.Answer("refunds")
	d.Press("enter")
	todos, err := d.Host.Drill.Todos(t.Context())
	if err != nil || len(todos) != 1 || todos[0].Status != model.TodoCompleted {
		t.Errorf("got %+v, %v", todos, err)
	}
}

func TestRepeatsAreFoldedIntoOneRow(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ledger, New)
	if _, err := d.Host.Drill.Prove(t.Context(), model.ProveRequest{Cmd: uitest.ShopTest, Repeat: 3}); err != nil {
		t.Fatal(err)
	}
	if _, err := d.Host.Drill.RunSuite(t.Context(), model.SuiteRequest{Cmd: uitest.ShopTest}); err != nil {
		t.Fatal(err)
	}
	addNote(d, "the same")
	addNote(d, "the same")
	d.Shows("4 of 4", "+ proof 3 rounds 3 failed on base, 0 with the fix", "6 records", "+ suite 2 passed", "+ note the same 2 records")
	d.Press("k", "k", "space")
	d.Shows("2 of 10", "▾ proof", "│ red", "│ green")
	d.Press("j", "h")
	d.Shows("2 of 4")
	d.Send(pane.LedgerLine(4))
	d.Shows("─ Line 4 ─", "5 of 10")
}

func TestTheBriefLeavesOutTheLadder(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Ledger, New)
	d.Shows("Runs that passed")
	d.Hides("hygiene", "drill-tui")
}

func TestAVeryLongLedgerIsListedWholeOnceItsTopIsAskedFor(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ledger, New)
	for i := range 6000 {
		d.Host.Status.Records = append(d.Host.Status.Records, ledger.Record{Kind: ledger.KindNote, Text: strconv.Itoa(i)})
	}
	d.Send(pane.Refreshed{})
	d.Shows("of 1000")
	d.Press("g")
	d.Shows("1 of 6001")
}
