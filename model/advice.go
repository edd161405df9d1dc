package model

import (
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/agent"
)

type (
	// Advice is what is wrong and the ways to go on. String words it for the command line, and ForAgent with the names
	// of MCP tools; the cockpit offers a key.
	Advice = advice.Advice
	// Next is one of those ways.
	Next = advice.Next
	// Action is the operation that a Next points to.
	Action = advice.Action
)

// The actions that Status.NextFor returns. Advice may name others too.
const (
	ActionStart         = advice.Start
	ActionRestore       = advice.Restore
	ActionReadFailure   = advice.ReadFailure
	ActionBlast         = advice.Blast
	ActionListEdge      = advice.ListEdge
	ActionProve         = advice.Prove
	ActionProveByRate   = advice.ProveByRate
	ActionProveNarrowed = advice.ProveNarrowed
	ActionUseBase       = advice.UseBase
	ActionRunRed        = advice.RunRed
	ActionRunGreen      = advice.RunGreen
	ActionRunHygiene    = advice.RunHygiene
	ActionRunSuite      = advice.RunSuite
	ActionRepeat        = advice.Repeat
	ActionCommit        = advice.Commit
	ActionRunReviewer   = advice.RunReviewer
	ActionGiveVerdict   = advice.GiveVerdict
	ActionWritePR       = advice.WritePR
	ActionWaive         = advice.Waive
)

// ErrorForAgent returns an error's message, with an MCP tool in place of the command that it points to.
func ErrorForAgent(err error) string { return advice.WordError(err, advice.Agent) }

// ErrorWithKeys returns an error's message, with a key of the cockpit in place of the command that it points to. keyOf
// is given an action's name in the configuration's [keys] table.
func ErrorWithKeys(err error, keyOf func(name string) string) string {
	return advice.ErrorWithKeys(err, keyOf)
}

// ToolWords rewrites the commands in a text as MCP tools. It cannot tell advice from a user's own words.
//
// Deprecated: use Advice.ForAgent, ErrorForAgent or Drill.BriefForAgent.
func ToolWords(text string) string { return agent.ToolWords(text) }
