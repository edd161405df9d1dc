package runlog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

// listed names each test with its status.
func listed(p *tasktest.Project, request runlog.TestsRequest) (string, error) {
	list, err := runlog.ListTests(p.Task(), request)
	var tests []string
	for _, test := range list.Tests {
		tests = append(tests, test.Name+" "+string(test.Status))
	}
	return strings.Join(tests, ", "), err
}

func TestListTestsChoosesARunAndItsTests(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	if _, err := listed(p, runlog.TestsRequest{}); err == nil || !strings.Contains(err.Error(), "has run no test yet") {
		t.Errorf("got %v", err)
	}
	p.RecordRedAndGreen()
	red := gate.Deciding(gate.Red, p.Task().Records)
	p.Record(trial.Hygiene, "true")
	for request, want := range map[runlog.TestsRequest]string{
		{}:                               "three passed, empty passed",
		{Log: red.LogName()}:             "three passed, empty failed",
		{Log: red.Log, OnlyFailed: true}: "empty failed",
	} {
		if got, err := listed(p, request); err != nil || got != want {
			t.Errorf("%+v: got %q, %v", request, got, err)
		}
	}
	if _, err := listed(p, runlog.TestsRequest{Log: "other.log"}); err == nil || !strings.Contains(err.Error(), "other.log") {
		t.Errorf("got %v", err)
	}
}

func TestAListThatWasEditedOrRemovedIsNotBelieved(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	list := ".drill/fix/artifacts/" + p.Record(trial.Red, tasktest.Command).Cases.Name
	p.Write(testrepo.Files{list: strings.ReplaceAll(p.Read(list), "failed", "passed")})
	if got, err := listed(p, runlog.TestsRequest{}); got != "" || err == nil || !strings.Contains(err.Error(), "changed after it was recorded") {
		t.Errorf("got %q, %v", got, err)
	}
	p.Must(os.Remove(p.Path(list)))
	if _, err := listed(p, runlog.TestsRequest{}); err == nil || !strings.Contains(err.Error(), "is gone") {
		t.Errorf("got %v", err)
	}
}

func TestThePluginsRunIsReadFromItsLog(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	const ledgerFile = ".drill/fix/ledger.jsonl"
	p.Write(testrepo.Files{
		".drill/fix/logs/red.log": "TAP version 13\nok 1 - three\nnot ok 2 - empty\n1..2\n",
		ledgerFile:                p.Read(ledgerFile) + `{"v":1,"kind":"test","arm":"base","exit":1,"cmd":"check","log":"red.log"}` + "\n",
	})
	if got, err := listed(p, runlog.TestsRequest{}); err != nil || got != "three passed, empty failed" {
		t.Errorf("got %q, %v", got, err)
	}
	if got := runlog.FailingInRed(p.Task()); !slices.Equal(got, []string{"empty"}) {
		t.Errorf("got %q", got)
	}
}

func TestPartsOfALogStayWithinIt(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "run.log")
	if err := os.WriteFile(log, []byte("0123456789"), 0o644); err != nil {
		t.Fatal(err)
	}
	got := []string{runlog.Part(log, 2, 3), runlog.Part(log, 8, 5), runlog.Part(log, 20, 5), runlog.Tail(log, 3), runlog.Tail(log, 20), runlog.Tail(log+".gone", 3)}
	if want := []string{"234", "89", "", "789", "0123456789", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestALongLogStandsInForItsList(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	const test = "echo '=== RUN   %s'; echo '--- %s: %[1]s (0.00s)'; "
	padding := fmt.Sprintf("yes $(seq 200) | head -c %d; echo; ", trial.LongestListedLog)
	run := p.Record(trial.Red, fmt.Sprintf(test, "TestA", "PASS")+padding+fmt.Sprintf(test, "TestB", "FAIL")+"exit 1")
	var kept []string
	p.Must(runlog.EachKeptCase(p.Task(), run, func(c testcase.Case) { kept = append(kept, c.Name+" "+string(c.Status)) }))
	if want := []string{"TestA passed", "TestB failed"}; run.Cases != nil || !slices.Equal(kept, want) {
		t.Errorf("got %q, with the list %v", kept, run.Cases)
	}
}
