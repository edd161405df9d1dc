package testtable

import (
	"fmt"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/tryout"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

// outline has a line for each test: its group, its name, and its results on the base and with the fix.
func outline(t *testing.T, p *tasktest.Project, request Request) (lines []string) {
	table, err := Of(t.Context(), p.Task(), request)
	p.Must(err)
	for _, group := range table.Groups {
		for _, row := range group.Rows {
			lines = append(lines, fmt.Sprintf("%s: %s %s/%s", group.Kind, row.Name, row.Base, row.Fix))
		}
	}
	return lines
}

func logOf(p *tasktest.Project, record *ledger.Record) status.RunLog {
	return status.LogOf(p.Task().Folder.FindLog(record), record)
}

func TestRedAndGreenAreTwoColumnsAndARerunUpdatesThem(t *testing.T) {
	p := tasktest.Started(t, nil)
	p.AddTest()
	red := p.Record(trial.Red, tasktest.Command)
	want := []string{"Failing: empty failed/", "Passed: three passed/"}
	if got := outline(t, p, Request{Run: logOf(p, red)}); !slices.Equal(got, want) {
		t.Errorf("red alone: got %q, want %q", got, want)
	}

	p.Write(testrepo.Files{tasktest.CodeFile: "last() { echo 0; }\n"})
	request := Request{Run: logOf(p, p.Record(trial.Green, tasktest.Command))}
	want = []string{"Failing: three passed/failed", "Fixed: empty failed/passed"}
	if got := outline(t, p, request); !slices.Equal(got, want) {
		t.Errorf("a wrong fix: got %q, want %q", got, want)
	}

	p.Fix()
	p.Must(tryout.Try(t.Context(), p.Task(), tryout.Request{Cmd: tasktest.Command}, func(run tryout.Tryout) { request.Reruns = []tryout.Tryout{run} }))
	want = []string{"Fixed: three passed/passed", "Fixed: empty failed/passed"}
	if got := outline(t, p, request); !slices.Equal(got, want) {
		t.Errorf("a rerun: got %q, want %q", got, want)
	}
}

func TestATestsFileIsFoundAmongItsNamesakes(t *testing.T) {
	index := fileIndex{"util_test.go": {"a/util_test.go", "b/util_test.go", "b/a/util_test.go", "util_test.go"}}
	for goPackage, want := range map[string]string{"shop/a": "a/util_test.go", "shop/b/a": "b/a/util_test.go", "shop": "util_test.go"} {
		row := &Row{Case: testcase.Case{File: "util_test.go"}, name: ledger.TestName{Package: goPackage}}
		if got := index.find(row); got != want {
			t.Errorf("%s: got %s, want %s", goPackage, got, want)
		}
	}
}
