package ecosystem

import (
	"slices"
	"strings"
)

// agentVariables are those by which Jest and Vitest notice a coding agent. They then stop naming the tests that pass.
var agentVariables = []string{
	"AI_AGENT", "AUGMENT_AGENT", "CLAUDE_CODE", "CLAUDECODE", "CODEX_SANDBOX", "CODEX_THREAD_ID", "COPILOT_AGENT", "COPILOT_CLI",
	"CURSOR_AGENT", "GEMINI_CLI", "GOOSE_PROVIDER", "JUNIE_DATA", "JUNIE_SHIM_PATH", "OPENCODE", "REPL_ID",
}

// WithoutAgentVariables returns environ without the variables that make a test runner report less to a coding agent.
func WithoutAgentVariables(environ []string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(agentVariables, name)
	})
}
