package mcp

import (
	"bytes"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

// The tests of whole drills and of jobs are in cmd/drill-tui, since a job needs the real program.

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

// serve connects a client to a server in this process.
func serve(t *testing.T, options model.Options) *sdk.ClientSession {
	t.Helper()
	serverEnd, clientEnd := net.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), serverEnd, serverEnd, Options{Drill: options}) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "tester"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientEnd, Writer: clientEnd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = session.Close()
		if err := <-ended; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	return session
}

func callTool(t *testing.T, session *sdk.ClientSession, name, arguments string) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*sdk.TextContent).Text
}

func TestAdviceNamesToolsAndTheUsersTextStaysAsItIs(t *testing.T) {
	t.Parallel()
	const note = "Run `drill-tui prove --base HEAD~1`, not `drill-tui run --arm fix`"
	session := serve(t, model.Options{Dir: testrepo.New(t, testrepo.Files{"cart.sh": "echo 1\n"}).Dir})
	if got := callTool(t, session, "drill_gate", `{}`); !strings.Contains(got, "drill_start") || strings.Contains(got, "drill-tui") {
		t.Errorf("with no task: got %s", got)
	}
	callTool(t, session, "drill_start", `{"task": "cart"}`)
	callTool(t, session, "drill_record", `{"kind": "note", "text": "`+note+`"}`)
	if got := callTool(t, session, "drill_brief", `{}`); !strings.Contains(got, note) {
		t.Errorf("got %s", got)
	}
}

func TestNoSchemaHasAPropertyOfTwoTypes(t *testing.T) {
	t.Parallel()
	for tool, err := range serve(t, model.Options{}).Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		if described, err := json.Marshal(tool); err != nil || bytes.Contains(described, []byte(`"type":[`)) {
			t.Errorf("got %s, %v", described, err)
		}
	}
}

func TestOutputIsHandedOutOnceAndInWholeLines(t *testing.T) {
	t.Parallel()
	s := &server{read: map[string]int64{}}
	log := filepath.Join(t.TempDir(), "run.log")
	for _, step := range []struct {
		state       runner.JobState
		log, want   string
		wantSkipped int64
	}{
		{runner.JobRunning, "one\ntw", "one\n", 0},
		{runner.JobRunning, "one\ntwo\n", "two\n", 0},
		{runner.JobDone, "one\ntwo\nthree\nfour\nfive", "four\nfive", 6},
		{runner.JobDone, "one\ntwo\nthree\nfour\nfive", "", 0},
	} {
		if err := os.WriteFile(log, []byte(step.log), 0o644); err != nil {
			t.Fatal(err)
		}
		got, skipped, err := s.newOutput(model.Job{ID: "a", State: step.state, Logs: []string{log}}, 9)
		if err != nil || got != step.want || skipped != step.wantSkipped {
			t.Errorf("of %q: got %q after %d bytes, %v", step.log, got, skipped, err)
		}
	}
}

func TestALongListSaysHowMuchIsLeftOut(t *testing.T) {
	t.Parallel()
	got := listed(make([]string, maxListed+7), strings.ToUpper)
	if len(got) != maxListed+1 || got[maxListed] != "… and 7 more" {
		t.Errorf("got %d lines, ending in %q", len(got), got[len(got)-1])
	}
}
