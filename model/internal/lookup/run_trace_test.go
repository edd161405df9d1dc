package lookup

import (
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func TestARunsFramesComeFromItsFailingTestsAndItsTree(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "go")
	const share = "func Share(n int) int {\n\treturn 10 / n\n}\n"
	p := tasktest.Started(t, testrepo.Files{"go.mod": "module example.com/cake\n\ngo 1.22\n", "cake.go": "package cake\n\n" + share})
	p.Write(testrepo.Files{"cake_test.go": `package cake

import ("runtime/debug"; "testing")

func TestNoisy(t *testing.T) { println("panic: only logged\n" + string(debug.Stack())) }
func TestNobody(t *testing.T) { Share(0) }
`})
	red := p.Record(trial.Red, "go test -v -vet=off .")
	p.Write(testrepo.Files{"cake.go": "package cake\n\nfunc Whole() int {\n\treturn 10\n}\n\n" + share})
	current := p.Task()

	log, err := os.ReadFile(current.Folder.FindLog(red))
	p.Must(err)
	ofRun, err := RunTrace(t.Context(), current, red)
	p.Must(err)
	ofLog, err := Trace(t.Context(), current, log)
	p.Must(err)
	want := graph.OldPlace{File: "cake.go", Line: 4, Tree: red.Tree, Symbol: "Share"}
	for _, trace := range []graph.Trace{ofRun, ofLog} {
		if top := trace.Top; top == nil || top.Line != 8 || top.Symbol != "Share" || top.Was == nil || *top.Was != want || len(trace.Warnings) > 0 {
			t.Fatalf("top is %+v, with the warnings %q", top, trace.Warnings)
		}
		if files := traceRecord(trace, trace.Top, 9).Files; len(files) != 2 || files[0] != "cake.go:8" || files[1] != "cake_test.go:6" {
			t.Errorf("recorded %q", files)
		}
	}
}
