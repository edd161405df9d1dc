package hook

import (
	"context"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
	"github.com/drill-tui/drill-tui/model/internal/suggest"
)

// reconciliationTopic has a space, which keeps it apart from any sensible intent's id.
const reconciliationTopic = "the reconciliation"

func agentMemory() agent.Memory { return agent.Memory{Dir: config.StateDir()} }

func (h *handler) sessionFile() jsonfile.File[agent.Session] {
	return agentMemory().Session(h.workspace.Store.Workspace(), h.event.Session, h.event.Agent)
}

// beginTurn lets the suggester speak again.
func (h *handler) beginTurn() error {
	file := h.sessionFile()
	if session, _ := file.Read(); session.ThisTurn == 0 {
		return nil
	}
	return file.Update(func(session *agent.Session) error {
		session.ThisTurn = 0
		return nil
	})
}

// An adviser decides what to say about one tool call, and keeps a line for each decision.
type adviser struct {
	*agent.Session
	limits           agent.Limits
	tool             string
	notes, decisions []string
}

func (a *adviser) decide(format string, args ...any) {
	a.decisions = append(a.decisions, fmt.Sprintf(format, args...))
}

func (a *adviser) say(note string) {
	a.notes = append(a.notes, phrase.Cut(brief.Mark+" "+note, suggest.MaxNote))
}

// suggestTests returns the suggester's notes on a tool call. Without a pack it says and writes nothing.
func (h *handler) suggestTests(ctx context.Context) (string, error) {
	settings := h.workspace.Config
	root := h.workspace.Top()
	pack, packErr := suggest.PackOf(root)
	if pack == nil && packErr == nil {
		return "", nil
	}
	isActive := settings.SuggestEnabled && packErr == nil
	mode := describeMode(settings, packErr)
	file := h.sessionFile()
	if session, _ := file.Read(); !isActive && session.Mode == mode {
		return "", nil
	}
	found := pack.Classify(suggest.Call{Tool: h.event.Tool, Input: h.event.Input},
		suggest.Workspace{Root: root, Exists: suggest.ExistsIn(root), Threshold: settings.SuggestThreshold})
	a := adviser{tool: h.event.Tool, limits: agent.Limits{Cooldown: settings.SuggestCooldownCalls, PerTurn: settings.SuggestMaxNotesPerTurn}}
	err := file.Update(func(session *agent.Session) error {
		a.Session = session
		if session.Mode != mode {
			session.Mode = mode
			a.decide("%s", mode)
			agentMemory().Expire()
		}
		if isActive && a.judge(h.event.CallID, found) {
			a.reconcile(h.reconcile(ctx))
		}
		return nil
	})
	if err != nil {
		return "", err // a note that cannot be remembered would be repeated at every call
	}
	return strings.Join(a.notes, "\n\n"), agentMemory().Log(h.workspace.Store.Workspace(), a.decisions)
}

// describeMode is the line of the decisions' log that says whether the suggester is at work.
func describeMode(settings *config.Config, packErr error) string {
	switch {
	case !settings.SuggestEnabled:
		return "disabled (enabled=false)"
	case packErr != nil:
		return "failed: " + packErr.Error()
	}
	return fmt.Sprintf("activated (threshold %.2f)", settings.SuggestThreshold)
}

// judge reports whether the call was about this workspace's tests.
func (a *adviser) judge(callID string, found suggest.Advice) bool {
	isNew := a.Count(callID)
	switch {
	case found.Abstained == suggest.NoSignal:
		return false
	case !isNew:
		a.decide("suppressed %s %s", agent.Deduped, found.Intent)
		return false
	case found.Abstained != "":
		a.decide("abstained %s %s %.2f", found.Abstained, found.Intent, found.Confidence)
		return found.Abstained != suggest.ForeignWorkspace
	}
	if why := a.Admit(found.Intent, a.limits); why != "" {
		a.decide("suppressed %s %s", why, found.Intent)
	} else {
		a.decide("suggest %s %.2f %d candidates call %s", found.Intent, found.Confidence, len(found.Targets), a.tool)
		a.say(found.Note())
	}
	return true
}

func (a *adviser) reconcile(r suggest.Reconciliation, err error) {
	const clean = "clear"
	note := r.Note()
	counts := fmt.Sprintf("(%d expected, %d actual)", r.Expected, r.Actual)
	switch {
	case err != nil:
		a.decide("reconciliation failed: %v", err)
	case note == "" && a.Drift == clean:
	case note == "":
		a.Drift = clean
		a.decide("reconciliation clear %s", counts)
	case note == a.Drift:
		a.decide("reconciliation skipped %s", agent.Deduped)
	default:
		if why := a.Admit(reconciliationTopic, a.limits); why != "" {
			a.decide("reconciliation skipped %s", why)
			return
		}
		a.Drift = note
		a.say(note)
		a.decide("reconciliation drift %d drifts %s call %s", len(r.Drift), counts, a.tool)
	}
}

func (h *handler) reconcile(ctx context.Context) (suggest.Reconciliation, error) {
	t, err := h.taskOrDraft(ctx)
	if err != nil {
		return suggest.Reconciliation{}, err
	}
	return suggest.ReconcileTask(ctx, t)
}
