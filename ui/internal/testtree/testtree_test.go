package testtree

import (
	"fmt"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

// tableOf has one failure, and passing tests in packages of a hundred.
func tableOf(passes int) model.TestTable {
	rowOf := func(i int, status testcase.Status) *model.TestRow {
		name := fmt.Sprint("Test", i)
		id := testcase.ID{Path: []string{fmt.Sprint("shop/p", i/100), name}}
		return &model.TestRow{Case: testcase.Case{ID: id, Name: name, Status: status, File: "cart.go", Line: 4}, Fix: status}
	}
	failure := rowOf(passes, testcase.Failed)
	failure.Message = "got 1, want 2\x1b[2J"
	passed := model.TestGroup{Kind: model.TestsPassed}
	for i := range passes {
		passed.Rows = append(passed.Rows, rowOf(i, testcase.Passed))
	}
	return model.TestTable{HasFix: true, Groups: []model.TestGroup{{Kind: model.TestsFailing, Rows: []*model.TestRow{failure}}, passed}}
}

func (v *View) testSplit() pane.Split {
	return v.host.Split(pane.Size{Width: 90, Height: 30}, nil, v.Len())
}

func (v *View) press(ids ...action.ID) {
	for _, id := range ids {
		v.Move(id, v.testSplit())
	}
}

func TestManyPassesAreFoldedByPackage(t *testing.T) {
	v := New(uitest.NewHost(t, uitest.Shop(t)))
	v.Show(Prepare(tableOf(50_000), ""))
	if v.Len() != 3 || v.Selected().Name != "Test50000" {
		t.Fatalf("there are %d rows, and %v is selected", v.Len(), v.Selected())
	}
	if v.message.text != "got 1, want 2" {
		t.Errorf("the message is %q", v.message.text)
	}
	v.press(action.Down, action.Right, action.Down)
	if v.Len() != 503 || len(v.tree.Rows()[3].Children) != 100 {
		t.Errorf("there are %d rows", v.Len())
	}
	v.press(action.Right, action.Down)
	v.Update(Prepare(tableOf(50_000), ""))
	if got := v.Selected(); got == nil || got.Name != "Test0" {
		t.Errorf("after an update %v is selected", got)
	}
	v.NextFailure()
	if got := v.Selected().Name; got != "Test50000" {
		t.Errorf("the next failure is %s", got)
	}
}

func BenchmarkAKeyInATreeThatIsAllUnfolded(b *testing.B) {
	for _, tests := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(tests), func(b *testing.B) {
			v := New(&pane.Host{Context: b.Context(), Theme: themes.Default(), Keys: action.Defaults()})
			v.load(Prepare(tableOf(tests), "Test"))
			for b.Loop() {
				v.tree.Select((v.tree.Cursor() + 1) % v.Len())
				v.Sections(v.testSplit(), true)
			}
		})
	}
}

func BenchmarkLayingOutATree(b *testing.B) {
	for _, tests := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(tests), func(b *testing.B) {
			table := tableOf(tests)
			for b.Loop() {
				Prepare(table, "")
			}
		})
	}
}
