// Package agent holds the rules for listening to a coding agent through its host's hooks: which commands count
// as receipts, and when a note would be noise. Each hook is a new process, so what it remembers is in small files.
package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Call is a tool call that has ended.
type Call struct {
	ID       string
	Tool     string
	Input    json.RawMessage
	Response json.RawMessage
}

// Is reports whether the call is to one of the tools. Hosts differ only in case and underscores: todo_write, TodoWrite.
func (c Call) Is(tools ...string) bool {
	return slices.Contains(tools, strings.ToLower(strings.ReplaceAll(c.Tool, "_", "")))
}

// Progress is what the hooks have heard about one task.
type Progress struct {
	Receipts []Receipt `json:"receipts,omitempty"`
	// Calls are the ids of the calls that gave a receipt. A host may replay one long after its receipt was dropped.
	Calls []string `json:"calls,omitempty"`
	// Message is the start of the user's last prompt.
	Message   string    `json:"message,omitempty"`
	MessageAt time.Time `json:"messageAt,omitzero"`
	// Reminded lists the gates that were open when a turn last stopped. Untold means that the agent has not been told yet.
	Reminded []string `json:"reminded,omitempty"`
	Untold   bool     `json:"untold,omitempty"`
	// Subagents are the ids of the subagents that have started.
	Subagents []string `json:"subagents,omitempty"`
	Plan      Plan     `json:"plan,omitzero"`
}

// Receipt says that a command ran and exited 0, and nothing more.
type Receipt struct {
	Cmd string    `json:"cmd"`
	At  time.Time `json:"at"`
}

const (
	maxReceipts = 20
	maxCalls    = 1000
)

// AddReceipt keeps the first receipt for each call, and the latest for each command.
func (p *Progress) AddReceipt(callID string, receipt Receipt) {
	if slices.Contains(p.Calls, callID) {
		return
	}
	p.Calls = newest(append(p.Calls, callID), maxCalls)
	p.Receipts = slices.DeleteFunc(p.Receipts, func(r Receipt) bool { return r.Cmd == receipt.Cmd })
	p.Receipts = newest(append(p.Receipts, receipt), maxReceipts)
}

func newest[T any](items []T, limit int) []T { return items[max(0, len(items)-limit):] }

// CleanCommand returns the shell command of a call that certainly ran to its end and exited 0.
// In a compound command the exit code is only the last part's, so that never counts.
func CleanCommand(call Call) (string, bool) {
	var input struct {
		Command    string `json:"command"`
		Background bool   `json:"run_in_background"`
	}
	if call.ID == "" || !call.Is("bash", "pwsh", "powershell") || json.Unmarshal(call.Input, &input) != nil {
		return "", false
	}
	command := strings.TrimSpace(input.Command)
	compound := strings.ContainsAny(command, ";&|`\n\r") || indirect().MatchString(command)
	return command, command != "" && !input.Background && !compound && endedCleanly(call.Response)
}

var (
	// indirect is a substitution, or a negation.
	indirect = lazyre.New(`[$<>]\(|^!`)
	// DSH ends a shell result with a marker in brackets unless it succeeded. Its errors and jobs, and Claude Code's, start with words.
	troubleAtEnd   = lazyre.New(`(?i)(?:^|\n)\[(?:exit code|killed|timed out|stopped|still running|sandbox|status|promoted|aborted|cancel)[^\n]*\]\s*$`)
	troubleAtStart = lazyre.New(`(?i)^\s*(?:error\b|exit code [1-9]|started background job|command (?:running in|timed out|was moved to))`)
)

func endedCleanly(response json.RawMessage) bool {
	if len(response) == 0 || string(response) == "null" {
		return false
	}
	var text string
	if json.Unmarshal(response, &text) == nil {
		return !troubleAtEnd().MatchString(text) && !troubleAtStart().MatchString(text)
	}
	// Claude Code reports a failure as another event, except for an exit code that it thinks harmless, such as grep's 1.
	var result struct {
		Stdout                   *string
		Interrupted, IsError     bool
		BackgroundTaskID         string
		ReturnCodeInterpretation string
		ExitCode                 int
		SnakeExitCode            int  `json:"exit_code"`
		SnakeIsError             bool `json:"is_error"`
	}
	return json.Unmarshal(response, &result) == nil && result.Stdout != nil && !result.Interrupted && !result.IsError && !result.SnakeIsError &&
		result.BackgroundTaskID == "" && result.ReturnCodeInterpretation == "" && result.ExitCode == 0 && result.SnakeExitCode == 0
}

// Refused reports whether the host answered the call with an error.
func (c Call) Refused() bool {
	var text string
	return json.Unmarshal(c.Response, &text) == nil && troubleAtStart().MatchString(text)
}
