// Package audit holds each recorded gate against the logs and the repository as they are now, and raises doubts.
// It only ever takes away, and it does no I/O: the World answers its questions.
package audit

import (
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// World is everything outside the ledger.
type World interface {
	// LogDigest hashes the log that the record cites; it is "" when the log is gone.
	LogDigest(record *ledger.Record) string
	// ReadLog reads the record's log. The watched tests are among the passing ones if they passed.
	ReadLog(record *ledger.Record, watch []string) (runner.Outcome, *ledger.Tests)
	// Cases lists the wanted tests of a run; isKnown is false when the run kept no list of them.
	Cases(record *ledger.Record, wanted func(testcase.Case) bool) (cases []testcase.Case, isKnown bool)
	// Snapshot is the working tree now, or nil outside git.
	Snapshot() *git.Snapshot
	// BaseCommit is the commit that the fix starts from, or "".
	BaseCommit() string
	// TreeOf is a commit's tree, or "" when git does not have it.
	TreeOf(commit string) string
	// Changes compares two trees or commits, and sorts by path; known is false when git lacks either.
	Changes(from, to string) (changes []git.Change, known bool)
	// ReadFile returns a file of a tree, or nil.
	ReadFile(tree, path string) []byte
	// Preload says that ReadFile will be asked for these files in each tree, so that they can be read together.
	Preload(paths []string, trees ...string)
	// Missed lists the uncommitted files that a run's log says it could not find, among the strays and ignored files.
	Missed(run *ledger.Record, strays []string) []string
	// Lacks reports whether a word is known to be in no file of the tree that the glob matches.
	Lacks(tree, glob, word string) bool
	// IsTest reports whether a file is a test or belongs to one.
	IsTest(path string) bool
	// RequiresSuite reports whether green needs a complete suite.
	RequiresSuite() bool
}

// Auditor examines one ledger.
type Auditor struct {
	records []ledger.Record
	world   World
	// lastBreak is the line of the last record that does not follow from the one before, or 0.
	lastBreak int
	// runsByArm remembers the answers of runsOf.
	runsByArm map[ledger.Arm][]*ledger.Record
}

// New returns an auditor of the records.
func New(records []ledger.Record, world World) *Auditor {
	a := &Auditor{records: records, world: world, runsByArm: map[ledger.Arm][]*ledger.Record{}}
	if breaks := ledger.Breaks(records); len(breaks) > 0 {
		a.lastBreak = records[breaks[len(breaks)-1]].Line()
	}
	return a
}

// Verdict judges the ledger by the plugin's rules, then audits every gate that they close.
func (a *Auditor) Verdict(task string) gate.Verdict {
	verdict := gate.Evaluate(task, a.records)
	for i := range verdict.Gates {
		if g := &verdict.Gates[i]; g.OK {
			a.label(g)
			gate.Raise(g, a.Doubts(g.ID, g.Record))
		}
	}
	gate.Conclude(&verdict)
	gate.SetSuite(&verdict, a.presentSuite(verdict.Gate(gate.Green)))
	gate.Warn(&verdict, a.warnings(&verdict)...)
	if pending := verdict.Pending(); pending != nil {
		gate.Advise(&verdict, gate.AdviceOn(pending))
	} else if verdict.Stage != ledger.StagePR {
		gate.Advise(&verdict, advice.Say("Nothing is left to do."))
	}
	return verdict
}

// label says what a test run showed, also for a record from the plugin, which has only an exit code.
func (a *Auditor) label(g *gate.Gate) {
	if g.ID != gate.Red && g.ID != gate.Green {
		return
	}
	if run := a.read(g.Record, nil); run.Tests == nil {
		g.Summary = gate.ExitCodeOnly
		g.Detail += " Judged by " + gate.ExitCodeOnly + "."
	} else {
		g.Summary = gate.RunSummary(run)
	}
}

// Doubts returns every doubt about a record that closes the gate, the waived ones too.
func (a *Auditor) Doubts(id gate.ID, record *ledger.Record) []gate.Doubt {
	doubts := a.integrity(id, record)
	// What a damaged log says about its tests is worth nothing.
	intact := len(doubts) == 0
	doubts = append(doubts, a.stale(id, record)...)
	if intact {
		doubts = append(doubts, a.merits(id, record)...)
	}
	for i := range doubts {
		if note := a.waiverOf(id, record, doubts[i]); note != nil {
			doubts[i].Waiver, doubts[i].WaivedBy = note.Text, note.By
		}
	}
	return doubts
}

func (a *Auditor) merits(id gate.ID, record *ledger.Record) []gate.Doubt {
	switch id {
	case gate.Red:
		return slices.Concat(a.redOutcome(record), a.notBase(record), a.otherBase(record), a.contradictedRun(id, record))
	case gate.Green:
		return slices.Concat(a.greenOutcome(record), a.againstRed(record), a.failsInCleanCheckout(record), a.passedOnlyOnRetry(record), a.contradictedRun(id, record),
			a.breaksTests(record), a.testWeakened(record), a.suiteNotRun(record))
	case gate.Hygiene:
		return slices.Concat(a.linterNotRun(record), a.contradictedRun(id, record), a.otherCheckFailed(record))
	case gate.Review:
		return a.contradictedReview(record)
	}
	return nil
}

// WaiverFor returns the waiver that would cover the doubt.
func WaiverFor(id gate.ID, record *ledger.Record, doubt gate.Doubt) ledger.Waiver {
	waiver := ledger.Waiver{Gate: string(id), Code: string(doubt.Code), SHA256: record.SHA256, Log: record.LogName(), Against: doubt.Against}
	if waiver.SHA256 == "" { // a review that was recorded without an artifact
		waiver.SHA256 = ledger.DigestOf([]byte(record.Raw()))
	}
	return waiver
}

func (a *Auditor) waiverOf(id gate.ID, record *ledger.Record, doubt gate.Doubt) *ledger.Record {
	if !doubt.Code.Waivable() {
		return nil
	}
	wanted := WaiverFor(id, record, doubt)
	return recorded.Latest(a.records, func(r *ledger.Record) bool {
		return r.Kind == ledger.KindNote && r.Text != "" && r.Waiver != nil && *r.Waiver == wanted
	})
}

// treeOf is the code that a record is about. A record from the plugin has no tree, so its commit's stands in.
func (a *Auditor) treeOf(record *ledger.Record) string {
	if record.Tree != "" {
		return record.Tree
	}
	return a.world.TreeOf(record.Head)
}
