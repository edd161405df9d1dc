package agent

import (
	"slices"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// maxSubagents is how many subagents' ids are remembered.
const maxSubagents = 200

// hostNotice is how a host starts to tell the agent that background work has ended or has something to report.
var hostNotice = lazyre.New(`^\s*(?:` +
	`background job \S+(?: \([^)]*: |\n\[notice truncated\])|` +
	`Background subagent \S+ (?:reported:|finished|was stopped|ran out|declined|failed|ended)|` +
	`<task-notification>)`)

// IsNotice reports whether a prompt comes from the host and not from the user. Hosts send both as the same event.
func IsNotice(prompt string) bool { return hostNotice().MatchString(prompt) }

// AddSubagent remembers that a subagent has started.
func (p *Progress) AddSubagent(id string) {
	if id != "" && !p.IsSubagent(id) {
		p.Subagents = newest(append(p.Subagents, id), maxSubagents)
	}
}

// IsSubagent reports whether a session is a subagent's. DSH names a subagent only when it starts. Its later events
// look like the main agent's, but have the subagent's id as their session.
func (p *Progress) IsSubagent(session string) bool { return slices.Contains(p.Subagents, session) }
