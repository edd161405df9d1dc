package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
)

// HookEvent is what an agent host tells a command hook. DSH and Claude Code share the format.
type HookEvent struct {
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

// HookAnswer is advice. Nothing in it can block an agent.
type HookAnswer struct {
	ForAgent string
	ForUser  string
}

// Hook follows an agent through one event. Where there is no task and no suggester pack it says and writes nothing.
// What it has to say stands even when it also returns an error.
func (d *Drill) Hook(ctx context.Context, event HookEvent) (answer HookAnswer, err error) {
	if d.options.ReadOnly {
		return answer, ErrReadOnly
	}
	var adviceErr error
	switch event.Name {
	case "SessionStart":
		if event.Source == "resume" || event.Source == "compact" {
			var result BriefResult
			result, err = d.Brief(ctx)
			answer.ForAgent = result.Text
		}
	case "UserPromptSubmit":
		if !agent.IsNotice(event.Prompt) {
			adviceErr = d.beginTurn(event)
			answer.ForAgent, err = d.hearPrompt(ctx, event)
		}
	case "SubagentStart":
		err = d.hearSubagent(ctx, event)
	case "PostToolUse":
		err = d.hearCall(ctx, event)
		answer.ForAgent, adviceErr = d.adviseOn(ctx, event)
	case "Stop":
		answer.ForUser, err = d.remind(ctx)
	}
	if errors.Is(err, ErrNoTask) {
		err = nil
	}
	answer.ForAgent = ToolWords(answer.ForAgent)
	return answer, errors.Join(err, adviceErr)
}

// ToolWords rewords advice or an error for an agent: it names MCP tools in place of commands, and does not offer
// what only a person may do.
func ToolWords(advice string) string { return agent.ToolWords(advice) }

// taskAtHand is the current task, unless the agent has moved on to another branch.
func (d *Drill) taskAtHand(ctx context.Context) (*task, error) {
	t, err := d.currentTask(ctx)
	if err == nil && (!t.Exists() || d.leftBehind(ctx, t)) {
		return nil, ErrNoTask
	}
	return t, err
}

// hearPrompt keeps the user's words, and passes on the last reminder: at a stop, a host lets only a blocking
// answer reach the agent.
func (d *Drill) hearPrompt(ctx context.Context, event HookEvent) (string, error) {
	t, err := d.taskAtHand(ctx)
	if err != nil {
		return "", err
	}
	untold := false
	err = progressFile(t.Task).Update(func(heard *agent.Progress) error {
		if event.isFromSubagent(heard) {
			return nil
		}
		if own := brief.OwnWords(event.Prompt); own != "" {
			heard.Message, heard.MessageAt = brief.Clip(own), time.Now()
		}
		untold, heard.Untold = heard.Untold, false
		return nil
	})
	if err != nil || !untold {
		return "", err
	}
	verdict, _, err := d.judge(ctx, t)
	if err != nil {
		return "", err
	}
	return reminder(verdict), nil
}

func (event HookEvent) isFromSubagent(heard *agent.Progress) bool {
	return event.Agent != "" || heard.IsSubagent(event.Session)
}

func (d *Drill) hearSubagent(ctx context.Context, event HookEvent) error {
	t, err := d.taskAtHand(ctx)
	if err != nil {
		return err
	}
	return progressFile(t.Task).Update(func(heard *agent.Progress) error {
		heard.AddSubagent(event.Agent)
		return nil
	})
}

// hearCall keeps a receipt for a command that succeeded, and copies the main agent's todo list to the task.
func (d *Drill) hearCall(ctx context.Context, event HookEvent) error {
	call := agent.Call{ID: event.CallID, Tool: event.Tool, Input: event.Input, Response: event.Response}
	command, isReceipt := agent.CleanCommand(call)
	if !isReceipt && !call.ChangesPlan() {
		return nil
	}
	t, err := d.taskAtHand(ctx)
	if err != nil {
		return err
	}
	return progressFile(t.Task).Update(func(heard *agent.Progress) error {
		if isReceipt {
			heard.AddReceipt(event.Session+"/"+call.ID, agent.Receipt{Cmd: brief.Clip(command), At: time.Now()})
			return nil
		}
		if event.isFromSubagent(heard) {
			return nil
		}
		if err := heard.Plan.Apply(event.Session, call); err != nil {
			return err
		}
		_, err := d.WithTask(t.ID()).SetTodos(ctx, heard.Plan.Todos())
		return err
	})
}

// remind names the required gates that are open, once for each change of that list.
func (d *Drill) remind(ctx context.Context) (message string, err error) {
	if !d.config.Reminder {
		return "", nil
	}
	t, err := d.taskAtHand(ctx)
	if err != nil {
		return "", err
	}
	verdict, _, err := d.judge(ctx, t)
	if err != nil {
		return "", err
	}
	var open []string
	for _, id := range verdict.Missing {
		open = append(open, string(id))
	}
	err = progressFile(t.Task).Update(func(heard *agent.Progress) error {
		if !slices.Equal(open, heard.Reminded) {
			message = reminder(verdict)
			heard.Reminded, heard.Untold = open, message != ""
		}
		return nil
	})
	if err != nil {
		return "", err // what cannot be remembered would be repeated at every stop
	}
	return message, nil
}

func reminder(verdict Verdict) string {
	if verdict.Ready {
		return ""
	}
	return strings.Join([]string{
		brief.Clip(fmt.Sprintf("%s Task %s is not ready: it lacks %s.", brief.Mark, verdict.Task, phrase.List(verdict.Missing, len(verdict.Missing)))),
		brief.Clip("Next: " + verdict.Next),
	}, "\n")
}
