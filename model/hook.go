package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/hook"
)

type (
	// HookEvent is what an agent host tells a command hook. DSH and Claude Code share the format.
	HookEvent = hook.Event
	// HookAnswer is advice. Nothing in it can block an agent.
	HookAnswer = hook.Answer
)

// Hook follows an agent through one event. Where there is no task and no suggester pack it says and writes nothing.
// What it has to say stands even when it also returns an error.
func (d *Drill) Hook(ctx context.Context, event HookEvent) (HookAnswer, error) {
	return hook.Follow(ctx, d.workspace, event)
}
