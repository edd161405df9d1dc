package suggest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/termtext"
)

const (
	bias       = 0.6 // taken from the sum of the weights
	maxTargets = 7
)

// MaxNote is the most characters that a note to an agent has.
const MaxNote = 1200

// Abstention is why a tool call gets no note.
type Abstention string

// The reasons to abstain.
const (
	NoSignal         Abstention = "no-signal"         // the call has nothing to do with tests
	ForeignWorkspace Abstention = "foreign-workspace" // no pack applies, or the call is about another folder
	NoCompanions     Abstention = "no-companions"     // every target is gone
	Ambiguous        Abstention = "ambiguous"         // too little confidence, or no target may be named
)

// Call is what an agent asked a tool to do.
type Call struct {
	Tool  string
	Input json.RawMessage
}

// Workspace is the repository that a call is judged in.
type Workspace struct {
	Root   string
	Exists func(path string) bool
	// Threshold is the least confidence for a note; an intent may ask for more.
	Threshold float64
}

// Advice is the judgement of one call. It has targets only when it does not abstain.
type Advice struct {
	Intent     string     `json:"intent,omitempty"`
	Confidence float64    `json:"confidence"`
	Targets    []Target   `json:"targets"`
	Caveat     string     `json:"caveat,omitempty"`
	Abstained  Abstention `json:"abstained,omitempty"`
}

// Classify finds the intent behind a call. The pack may be nil.
func (p *Pack) Classify(call Call, in Workspace) Advice {
	advice := Advice{Targets: []Target{}, Abstained: ForeignWorkspace}
	if p == nil {
		return advice
	}
	var arguments bytes.Buffer
	_ = json.Compact(&arguments, call.Input) // without arguments the tool's name is still judged
	var best *Intent
	for i := range p.Intents {
		intent := &p.Intents[i]
		confidence := intent.confidence(call.Tool + " " + arguments.String())
		if confidence > advice.Confidence || confidence == advice.Confidence && best != nil && intent.rank() < best.rank() {
			best = intent
			advice.Confidence = confidence
		}
	}
	if best == nil {
		advice.Abstained = NoSignal
		return advice
	}
	advice.Intent = best.ID
	present := slices.DeleteFunc(slices.Clone(best.Targets), func(t Target) bool { return !t.isPattern() && !in.Exists(t.Path) })
	targets := p.usableTargets(present)
	switch {
	case !p.Applies(in.Exists) || call.isOutside(in.Root):
		advice.Abstained = ForeignWorkspace
	case len(present) == 0 && len(best.Targets) > 0:
		advice.Abstained = NoCompanions
	case len(targets) == 0 || advice.Confidence < max(in.Threshold, best.floor()):
		advice.Abstained = Ambiguous
	default:
		advice.Targets = targets[:min(len(targets), maxTargets)]
		advice.Caveat = best.Note
		advice.Abstained = ""
	}
	return advice
}

// confidence is zero when no signal matches.
func (i *Intent) confidence(probe string) float64 {
	sum := 0.0
	matched := false
	for n, signal := range i.Signals {
		ok, err := signal.compiled.MatchString(probe)
		if err != nil { // the only error is a timeout
			i.Signals[n].timedOut = true
		}
		if ok {
			sum += signal.Weight
			matched = true
		}
	}
	if !matched {
		return 0
	}
	return 1 / (1 + math.Exp(bias-sum))
}

func (i *Intent) rank() float64 { return *cmp.Or(i.Priority, new(math.Inf(1))) }

func (i *Intent) floor() float64 { return *cmp.Or(i.Threshold, new(0.0)) }

func (t Target) isPattern() bool {
	_, rest, opens := strings.Cut(t.Path, "<")
	return opens && strings.Contains(rest, ">")
}

// usableTargets keeps each usable target once, the likeliest first.
func (p *Pack) usableTargets(targets []Target) (kept []Target) {
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(b.Prior, a.Prior) })
	for _, t := range targets {
		repeated := slices.ContainsFunc(kept, func(k Target) bool { return path.Clean(k.Path) == path.Clean(t.Path) })
		if t.whyUnusable(p.tree) == "" && !repeated {
			kept = append(kept, t)
		}
	}
	return kept
}

func isExcluded(tree project.Tree, file string) bool {
	return tree.IsGenerated(file) || project.IsVendored(file)
}

func (c Call) isOutside(root string) bool {
	var places struct {
		Path     string `json:"path"`
		FilePath string `json:"file_path"`
		Workdir  string `json:"workdir"`
	}
	_ = json.Unmarshal(c.Input, &places)
	place := cmp.Or(places.FilePath, places.Path, places.Workdir)
	if resolved, err := filepath.EvalSymlinks(place); err == nil && filepath.IsAbs(place) {
		place = resolved
	}
	relative, err := filepath.Rel(root, place)
	return filepath.IsAbs(place) && (err != nil || !filepath.IsLocal(relative))
}

// Note is the advice as text for an agent. It is empty when the advice abstains.
func (a Advice) Note() string {
	if a.Abstained != "" {
		return ""
	}
	lines := []string{fmt.Sprintf("This looks like a search for tests (%s, confidence %.2f). Likely places:", termtext.Line(a.Intent), a.Confidence)}
	for _, target := range a.Targets {
		lines = append(lines, termtext.Line(fmt.Sprintf("- %s: %s", target.Path, target.Reason)))
	}
	return phrase.Cut(strings.TrimSpace(strings.Join(append(lines, termtext.Line(a.Caveat)), "\n")), MaxNote)
}
