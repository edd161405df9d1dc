// Package hook follows a coding agent through its host's hook events. It keeps what the brief needs, reminds the agent
// of open gates, and suggests tests. It only ever advises.
package hook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/todo"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// Event is what an agent host tells a command hook. DSH and Claude Code share the format.
type Event struct {
	Name    string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Dir     string `json:"cwd"`
	// Agent is set when the event comes from a subagent. DSH sets it only when the subagent starts.
	Agent    string          `json:"agent_id"`
	Source   string          `json:"source"`
	Prompt   string          `json:"prompt"`
	Tool     string          `json:"tool_name"`
	CallID   string          `json:"tool_use_id"`
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`
}

// Answer is advice. Nothing in it can block an agent.
type Answer struct {
	ForAgent string
	ForUser  string
}

// Follow hears one event. Where there is no task and no suggester pack it says and writes nothing.
// What it has to say stands even when it also returns an error.
func Follow(ctx context.Context, w *workspace.Workspace, event Event) (answer Answer, err error) {
	if err := w.CheckWritable(); err != nil {
		return Answer{}, err
	}
	h := &handler{workspace: w, event: event}
	defer h.close()
	var suggesterErr error
	switch event.Name {
	case "SessionStart":
		answer.ForAgent, err = h.sessionStart(ctx)
	case "UserPromptSubmit":
		if !agent.IsNotice(event.Prompt) {
			suggesterErr = h.beginTurn()
			answer.ForAgent, err = h.prompt(ctx)
		}
	case "SubagentStart":
		err = h.subagentStart(ctx)
	case "PostToolUse":
		err = h.toolCall(ctx)
		answer.ForAgent, suggesterErr = h.suggestTests(ctx)
	case "Stop":
		answer.ForUser, err = h.stop(ctx)
	}
	if errors.Is(err, task.ErrNoTask) {
		err = nil
	}
	return answer, errors.Join(err, suggesterErr)
}

// handler handles one event. Most events need no task, so it is found only when asked for.
type handler struct {
	workspace *workspace.Workspace
	event     Event
	found     *task.Task
}

// taskOrDraft is the task that the agent's next record would go to.
func (h *handler) taskOrDraft(ctx context.Context) (*task.Task, error) {
	var err error
	if h.found == nil {
		h.found, err = task.CurrentOrDraft(ctx, h.workspace)
	}
	return h.found, err
}

// task is the task at hand. There is none if the agent has moved on to another branch.
func (h *handler) task(ctx context.Context) (*task.Task, error) {
	t, err := task.Current(ctx, h.workspace)
	if err != nil {
		return nil, err
	}
	if !t.Folder.Exists() || t.IsLeftBehind(ctx) {
		return nil, task.ErrNoTask
	}
	h.found = t
	return t, nil
}

func (h *handler) close() {
	if h.found != nil {
		h.found.Close()
	}
}

func (h *handler) isFromSubagent(heard *agent.Progress) bool {
	return h.event.Agent != "" || heard.IsSubagent(h.event.Session)
}

// sessionStart gives the brief to an agent that has lost its context.
func (h *handler) sessionStart(ctx context.Context) (string, error) {
	if h.event.Source != "resume" && h.event.Source != "compact" {
		return "", nil
	}
	written, err := brief.Write(ctx, h.workspace, advice.Agent)
	return written.Text, err
}

// prompt keeps the user's words, and passes on the last reminder: at a stop, a host lets only a blocking answer
// reach the agent.
func (h *handler) prompt(ctx context.Context) (string, error) {
	t, err := h.task(ctx)
	if err != nil {
		return "", err
	}
	isReminderDue := false
	err = brief.ProgressFile(t.Folder).Update(func(heard *agent.Progress) error {
		if h.isFromSubagent(heard) {
			return nil
		}
		if own := brief.OwnWords(h.event.Prompt); own != "" {
			heard.Message = brief.Clip(own)
			heard.MessageAt = time.Now()
		}
		isReminderDue = heard.Untold
		heard.Untold = false
		return nil
	})
	if err != nil || !isReminderDue {
		return "", err
	}
	now, err := judge.Audit(ctx, t)
	if err != nil {
		return "", err
	}
	return reminder(now.Verdict, advice.Agent), nil
}

func (h *handler) subagentStart(ctx context.Context) error {
	t, err := h.task(ctx)
	if err != nil {
		return err
	}
	return brief.ProgressFile(t.Folder).Update(func(heard *agent.Progress) error {
		heard.AddSubagent(h.event.Agent)
		return nil
	})
}

// toolCall keeps a receipt for a command that succeeded, and copies the main agent's todo list to the task.
func (h *handler) toolCall(ctx context.Context) error {
	event := h.event
	call := agent.Call{ID: event.CallID, Tool: event.Tool, Input: event.Input, Response: event.Response}
	command, isReceipt := agent.CleanCommand(call)
	if !isReceipt && !call.ChangesPlan() {
		return nil
	}
	t, err := h.task(ctx)
	if err != nil {
		return err
	}
	return brief.ProgressFile(t.Folder).Update(func(heard *agent.Progress) error {
		if isReceipt {
			heard.AddReceipt(event.Session+"/"+call.ID, agent.Receipt{Cmd: brief.Clip(command), At: time.Now()})
			return nil
		}
		if h.isFromSubagent(heard) {
			return nil
		}
		if err := heard.Plan.Apply(event.Session, call); err != nil {
			return err
		}
		_, err := todo.Set(t, heard.Plan.Todos())
		return err
	})
}

// stop names the required gates that are open, once for each change of that list.
func (h *handler) stop(ctx context.Context) (message string, err error) {
	if !h.workspace.Config.Reminder {
		return "", nil
	}
	t, err := h.task(ctx)
	if err != nil {
		return "", err
	}
	now, err := judge.Audit(ctx, t)
	if err != nil {
		return "", err
	}
	var open []string
	for _, id := range now.Missing {
		open = append(open, string(id))
	}
	err = brief.ProgressFile(t.Folder).Update(func(heard *agent.Progress) error {
		if !slices.Equal(open, heard.Reminded) {
			message = reminder(now.Verdict, advice.CommandLine)
			heard.Reminded = open
			heard.Untold = message != ""
		}
		return nil
	})
	if err != nil {
		return "", err // what cannot be remembered would be repeated at every stop
	}
	return message, nil
}

func reminder(verdict gate.Verdict, reader advice.Reader) string {
	if verdict.Ready {
		return ""
	}
	lacks := fmt.Sprintf("%s Task %s is not ready: it lacks %s.", brief.Mark, verdict.Task, phrase.List(verdict.Missing, len(verdict.Missing)))
	return brief.Clip(lacks) + "\n" + brief.Clip("Next: "+advice.Word(verdict.Advice, reader))
}
