package agent

// Limits keep notes rare.
type Limits struct {
	Cooldown int // calls after a note in which its topic gets no other
	PerTurn  int
}

// Session is what one agent has been told in one workspace.
type Session struct {
	Calls    int    `json:"calls"`
	LastCall string `json:"lastCall,omitempty"`
	// Noted is the call at which each topic last got a note.
	Noted    map[string]int `json:"noted,omitempty"`
	ThisTurn int            `json:"thisTurn"`
	// Mode is the settings that were logged last. Drift is the reconciliation that the agent was told last.
	Mode  string `json:"mode,omitempty"`
	Drift string `json:"drift,omitempty"`
}

// Suppression is why a note is held back.
type Suppression string

// The reasons, in the order they are checked.
const (
	Deduped  Suppression = "deduped"
	Cooldown Suppression = "cooldown"
	Cap      Suppression = "cap"
)

// Count counts a call, and reports whether it is new. A host may deliver one twice.
func (s *Session) Count(callID string) bool {
	if callID != "" && callID == s.LastCall {
		return false
	}
	s.Calls++
	s.LastCall = callID
	return true
}

// Admit says why a note on the topic must be held back. If it need not be, it is counted as given.
func (s *Session) Admit(topic string, limits Limits) Suppression {
	if last, noted := s.Noted[topic]; noted && s.Calls-last <= limits.Cooldown {
		return Cooldown
	}
	if s.ThisTurn >= limits.PerTurn {
		return Cap
	}
	if s.Noted == nil {
		s.Noted = map[string]int{}
	}
	s.Noted[topic] = s.Calls
	s.ThisTurn++
	return ""
}
