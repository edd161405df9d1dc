package inplace

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func run(t *testing.T, p *tasktest.Project, request Request) *evidence.RunResult {
	t.Helper()
	current := p.Task()
	_, err := Prepare(t.Context(), current, &request)
	p.Must(err)
	result, err := Run(t.Context(), current, p.Trials(current), request)
	p.Must(err)
	return result
}

func TestPrepareSaysWhatARequestLacks(t *testing.T) {
	t.Parallel()
	current := tasktest.Started(t, nil).Task()
	for want, request := range map[string]Request{
		"say what the run is for":    {Gate: gate.Review, Cmd: "true"},
		"--repeat takes":             {Gate: gate.Red, Cmd: "true", Repeat: -1},
		"no test command":            {Gate: gate.Red, Cmd: " "},
		"--new-only is for a linter": {Gate: gate.Green, Cmd: "true", NewOnly: true},
	} {
		if _, err := Prepare(t.Context(), current, &request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARunWithoutACommandRepeatsTheLastWithItsOptions(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	run(t, p, Request{Gate: gate.Hygiene, Cmd: "true", NewOnly: true, Timeout: time.Hour})
	got := Request{Gate: gate.Hygiene}
	_, err := Prepare(t.Context(), p.Task(), &got)
	if want := (Request{Gate: gate.Hygiene, Cmd: "true", NewOnly: true, Timeout: time.Hour}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOfRepeatedRunsAllAreRecordedAndAFailureIsShown(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	count := filepath.Join(t.TempDir(), "count")
	failsTheSecondTime := "echo >> " + count + "; test $(wc -l < " + count + ") -ne 2"
	shown := run(t, p, Request{Gate: gate.Green, Cmd: failsTheSecondTime, Repeat: 3})
	runs := p.Task().Records[1:]
	if len(runs) != 3 || shown.Exit != 1 || shown.Log != runs[1].Log {
		t.Errorf("got %+v of %d runs", shown, len(runs))
	}
}

func TestNewOnlyPassesOnlyWhereEveryFindingIsKnownToBeOld(t *testing.T) {
	t.Parallel()
	const old = "list.sh:1: quote this\n"
	p := tasktest.Started(t, testrepo.Files{"findings": old})
	for _, tc := range []struct {
		findings, cmd, reason string
		exit                  int
	}{
		{"list.sh:9: quote this\n", "cat findings; exit 1", "no new findings", 0},
		{old + "list.sh:2: unused name\n", "cat findings; exit 1", "1 new finding", 1},
		{old, "exit 1", "without printing anything", 1},
	} {
		p.Write(testrepo.Files{"findings": tc.findings})
		result := run(t, p, Request{Gate: gate.Hygiene, Cmd: tc.cmd, NewOnly: true})
		record := gate.Deciding(gate.Hygiene, p.Task().Records)
		if result.Exit != tc.exit || !strings.Contains(record.Note, tc.reason) {
			t.Errorf("got exit %d and %q, want %d and %q", result.Exit, record.Note, tc.exit, tc.reason)
		}
		if digest.Fresh(result.Log) != record.SHA256 {
			t.Error("the record's hash does not cover the conclusion in its log")
		}
	}
}

func TestGreenNamesTheIgnoredFilesThatTheChangeNewlyUses(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{".gitignore": "*.json\n", "load.sh": "cat old.json\n"})
	p.Write(testrepo.Files{"old.json": "1", "rates.json": "2", "unused.json": "3", "load.sh": "cat old.json rates.json\n"})
	run(t, p, Request{Gate: gate.Green, Cmd: "sh load.sh"})
	if got := gate.Deciding(gate.Green, p.Task().Records).Ignored; !slices.Equal(got, []string{"rates.json"}) {
		t.Errorf("got %q", got)
	}
}
