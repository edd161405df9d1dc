package hook

import (
	"os"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

var (
	stop    = Event{Name: "Stop", Session: "main"}
	prompt  = Event{Name: "UserPromptSubmit", Session: "main", Prompt: "Go on"}
	compact = Event{Name: "SessionStart", Session: "main", Source: "compact"}
)

func follow(t *testing.T, p *tasktest.Project, event Event) Answer {
	t.Helper()
	answer, err := Follow(t.Context(), p.Workspace, event)
	p.Must(err)
	return answer
}

func TestANoteReachesTheAgentsBriefUnchanged(t *testing.T) {
	t.Parallel()
	const text = "Run `drill-tui prove --base HEAD~1` with --repeat, not `drill-tui run --arm fix`"
	p := tasktest.New(t, nil)
	current := p.Start(task.StartRequest{Goal: text})
	p.Must(evidence.Append(t.Context(), current, ledger.Record{Kind: ledger.KindNote, Text: text}))
	got := follow(t, p, compact).ForAgent
	if strings.Count(got, text) != 2 || !strings.Contains(got, "drill_") {
		t.Errorf("want the goal and the note as they were written, and the next step as a tool:\n%s", got)
	}
}

func TestAReminderIsGivenOnceForEachListOfOpenGates(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	for _, lacks := range []string{"lacks red, green, hygiene", "lacks red, green"} {
		if got := follow(t, p, stop); !strings.Contains(got.ForUser, lacks) || got.ForAgent != "" {
			t.Errorf("at a stop: got %+v, want %q for the user", got, lacks)
		}
		if got := follow(t, p, prompt); !strings.Contains(got.ForAgent, lacks) {
			t.Errorf("at the next prompt: got %+v, want %q for the agent", got, lacks)
		}
		for _, again := range []Event{stop, prompt} {
			if got := follow(t, p, again); got != (Answer{}) {
				t.Errorf("%s repeats %+v", again.Name, got)
			}
		}
		p.Record(trial.Hygiene, "true")
	}
}

func TestATaskThatWasLeftBehindHearsNothing(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Record(trial.Green, tasktest.Command)
	progress := brief.ProgressFile(p.Task().Folder)
	p.Git("checkout", "-qb", "second")
	for _, event := range []Event{prompt, stop} {
		if got := follow(t, p, event); got != (Answer{}) {
			t.Errorf("%s: got %+v", event.Name, got)
		}
	}
	if _, err := os.Stat(progress.Path); err == nil {
		t.Error("the other branch's task was written to")
	}
}
