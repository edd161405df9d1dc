package model

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/model/internal/suggest"
)

// reconciliationTopic has a space, which keeps it apart from any sensible intent's id.
const reconciliationTopic = "the reconciliation"

func (d *Drill) sessionOf(event HookEvent) (agent.Memory, agent.File[agent.Session]) {
	memory := agent.Memory{Dir: config.StateDir()}
	return memory, memory.Session(d.store.Workspace(), event.Session, event.Agent)
}

// beginTurn lets the suggester speak again.
func (d *Drill) beginTurn(event HookEvent) error {
	_, file := d.sessionOf(event)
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

// adviseOn returns the suggester's notes on a tool call. Without a pack it says and writes nothing.
func (d *Drill) adviseOn(ctx context.Context, event HookEvent) (string, error) {
	advice, hasPack, badPack := d.classifyCall(event.Tool, event.Input)
	if !hasPack && badPack == nil {
		return "", nil
	}
	mode, active := fmt.Sprintf("activated (threshold %.2f)", d.config.SuggestThreshold), false
	switch {
	case !d.config.SuggestEnabled:
		mode = "disabled (enabled=false)"
	case badPack != nil:
		mode = "failed: " + badPack.Error()
	default:
		active = true
	}
	memory, file := d.sessionOf(event)
	if session, _ := file.Read(); !active && session.Mode == mode {
		return "", nil
	}
	a := adviser{tool: event.Tool, limits: agent.Limits{Cooldown: d.config.SuggestCooldownCalls, PerTurn: d.config.SuggestMaxNotesPerTurn}}
	err := file.Update(func(session *agent.Session) error {
		if a.Session = session; session.Mode != mode {
			session.Mode = mode
			a.decide("%s", mode)
			memory.Expire()
		}
		if active && a.judge(event.CallID, advice) {
			a.reconcile(d.reconcile(ctx))
		}
		return nil
	})
	if err != nil {
		return "", err // a note that cannot be remembered would be repeated at every call
	}
	return strings.Join(a.notes, "\n\n"), memory.Log(d.store.Workspace(), a.decisions)
}

// judge reports whether the call was about this workspace's tests.
func (a *adviser) judge(callID string, advice suggest.Advice) bool {
	isNew := a.Count(callID)
	switch {
	case advice.Abstained == suggest.NoSignal:
		return false
	case !isNew:
		a.decide("suppressed %s %s", agent.Deduped, advice.Intent)
		return false
	case advice.Abstained != "":
		a.decide("abstained %s %s %.2f", advice.Abstained, advice.Intent, advice.Confidence)
		return advice.Abstained != suggest.ForeignWorkspace
	}
	if why := a.Admit(advice.Intent, a.limits); why != "" {
		a.decide("suppressed %s %s", why, advice.Intent)
	} else {
		a.decide("suggest %s %.2f %d candidates call %s", advice.Intent, advice.Confidence, len(advice.Targets), a.tool)
		a.say(advice.Note())
	}
	return true
}

func (a *adviser) reconcile(r Reconciliation, err error) {
	const clean = "clear"
	note, counts := r.Note(), fmt.Sprintf("(%d expected, %d actual)", r.Expected, r.Actual)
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

// classifyCall judges an agent's tool call by the workspace's pack, which is read anew each time. It keeps no state, runs
// nothing, and reports whether there is a pack at all.
func (d *Drill) classifyCall(tool string, input json.RawMessage) (advice suggest.Advice, hasPack bool, err error) {
	root := d.store.Workspace()
	if d.home != nil {
		root = d.home.Top
	}
	pack, err := loadPack(root)
	in := suggest.Workspace{Root: root, Exists: existsIn(root), Threshold: d.config.SuggestThreshold}
	return pack.Classify(suggest.Call{Tool: tool, Input: input}, in), pack != nil, err
}

// reconcile holds the suites against their READMEs, their runner and the recorded runs. It only reads.
func (d *Drill) reconcile(ctx context.Context) (Reconciliation, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return Reconciliation{}, err
	}
	_, tree, err := d.testTree(ctx, t)
	if err != nil {
		return Reconciliation{}, err
	}
	return suggest.Reconcile(tree), nil
}
