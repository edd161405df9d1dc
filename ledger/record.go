// Package ledger reads and writes the state directory that drill-tui shares with the dsh-drill plugin: tasks, their
// append-only records, and their logs. It knows no gate and runs nothing.
package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

// formatVersion is that of the records that this package writes.
const formatVersion = 1

// Kind says what a record claims.
type Kind string

// The kinds of record.
const (
	KindLocate  Kind = "locate"
	KindBlast   Kind = "blast"
	KindEdge    Kind = "edge"
	KindTest    Kind = "test"
	KindHygiene Kind = "hygiene"
	KindReview  Kind = "review"
	KindPR      Kind = "pr"
	KindNote    Kind = "note"
)

// Kinds lists every kind, in the order of a drill.
func Kinds() []Kind {
	return []Kind{KindLocate, KindBlast, KindEdge, KindTest, KindHygiene, KindReview, KindPR, KindNote}
}

// Stage is a phase of a drill. It labels a record and decides nothing.
type Stage string

// The stages, in order.
const (
	StageLocalize Stage = "localize"
	StageBlast    Stage = "blast"
	StageEdge     Stage = "edge"
	StagePatch    Stage = "patch"
	StageReview   Stage = "review"
	StagePR       Stage = "pr"
)

// Stage is the stage that records of this kind get unless they name one.
func (k Kind) Stage() Stage {
	switch k {
	case KindTest, KindHygiene:
		return StagePatch
	case KindLocate, KindNote:
		return StageLocalize
	}
	return Stage(k)
}

// Arm says which code a test ran on.
type Arm string

// The two arms of a proof.
const (
	ArmBase Arm = "base"
	ArmFix  Arm = "fix"
)

// Side says which part of a change a file belongs to.
type Side string

// The two sides of a change.
const (
	SideTest Side = "test"
	SideFix  Side = "fix"
)

// Verdict is a reviewer's answer.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "PASS"
	Fail Verdict = "FAIL"
)

// Record is one line of a ledger. The plugin's fields come first, in its order.
type Record struct {
	V        int      `json:"v"`
	TS       string   `json:"ts"`
	Task     string   `json:"task"`
	Kind     Kind     `json:"kind"`
	Stage    Stage    `json:"stage"`
	Arm      Arm      `json:"arm,omitempty"`
	Cmd      string   `json:"cmd,omitempty"`
	Exit     *int     `json:"exit,omitempty"`
	Verdict  Verdict  `json:"verdict,omitempty"`
	Blockers *int     `json:"blockers,omitempty"` // -1 when the line holds something that is no count
	Note     string   `json:"note,omitempty"`
	Text     string   `json:"text,omitempty"`
	BodyPath string   `json:"bodyPath,omitempty"`
	Base     string   `json:"base,omitempty"`
	Repo     string   `json:"repo,omitempty"`
	Worktree string   `json:"worktree,omitempty"`
	Issue    string   `json:"issue,omitempty"`
	Head     string   `json:"head,omitempty"`
	Branch   string   `json:"branch,omitempty"`
	Role     string   `json:"role,omitempty"`
	Files    []string `json:"files,omitzero"`
	Symbols  []string `json:"symbols,omitzero"`
	SHA256   string   `json:"sha256,omitempty"`
	Log      string   `json:"log,omitempty"`

	// Tree is the git tree that the claim is about; TreeAfter is the tree when a run ended.
	Tree       string `json:"tree,omitempty"`
	TreeAfter  string `json:"treeAfter,omitempty"`
	Outcome    string `json:"outcome,omitempty"`
	Tests      *Tests `json:"tests,omitempty"`
	DurationMs int64  `json:"durationMs,omitempty"`
	// Invocations are what Cmd stands for, in a form that can be repeated whole.
	Invocations []Invocation `json:"invocations,omitempty"`
	// Cases is the list of every test of the run, one JSON object a line.
	Cases *Artifact `json:"cases,omitempty"`
	// BaseCommit is the task's base when a run was recorded.
	BaseCommit string `json:"baseCommit,omitempty"`
	// Suite is the result of comparing the other tests with the base. It is on a note.
	Suite *Suite `json:"suite,omitempty"`
	// Proof is shared by the runs of one `prove`, which happen in a scratch checkout.
	Proof string `json:"proof,omitempty"`
	// Scratch identifies the settings of that checkout, if it had any. Guessed marks a Cmd that nobody chose.
	Scratch string `json:"scratch,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
	// Sides has the files whose side of the proof the user chose.
	Sides map[string]Side `json:"sides,omitempty"`
	// Ignored names the files that git ignores and that a run in place seems to have needed.
	Ignored []string `json:"ignored,omitempty"`
	// Hunks are the parts of a proven fix that were undone in turn.
	Hunks []Hunk `json:"hunks,omitempty"`
	// Check is the linter's own command, where Cmd says more than that.
	Check string `json:"check,omitempty"`
	// JUnit is the results that a run wrote: a file, a folder or a glob, relative to the repository's top.
	JUnit  string  `json:"junit,omitempty"`
	Goal   string  `json:"goal,omitempty"`
	Waiver *Waiver `json:"waiver,omitempty"`
	// Rare may be nil. Read its fields with the methods of the same names, and set them through EditRare.
	*Rare
	// Finished marks a PR body that was recorded while the drill was ready. Files then lists the change.
	Finished bool `json:"finished,omitempty"`
	// NoVerdict marks a review that failed because the reviewer gave no usable answer.
	NoVerdict bool `json:"noVerdict,omitempty"`
	// SelfReviewed marks a review by an author of the change.
	SelfReviewed bool `json:"selfReviewed,omitempty"`
	emptyHead    bool // beside the other booleans, it takes no memory
	// CarriedFrom is the commit that the claim was first made on, when it is repeated for another with the same tree.
	CarriedFrom string `json:"carriedFrom,omitempty"`
	By          string `json:"by,omitempty"`
	// Prev is the digest of the line before.
	Prev string `json:"prev,omitempty"`

	line int
	raw  string
}

// Invocation is one command for one project.
type Invocation = invocation.Invocation

// Artifact is a further file that a record cites, among its task's artifacts.
type Artifact struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// Tests is what a known runner reported. The lists of names are capped.
type Tests struct {
	Runner   string       `json:"runner"`
	Passed   int          `json:"passed"`
	Failed   int          `json:"failed"`
	Skipped  int          `json:"skipped"`
	Failures []FailedTest `json:"failures,omitempty"`
	Passing  []string     `json:"passing,omitempty"`
	// Retried are the passing tests that failed at their first try.
	Retried []string `json:"retried,omitempty"`
	// NamesPasses is true when the runner names each test that passes.
	NamesPasses bool `json:"namesPasses,omitempty"`
}

// FailedTest is one failing test, and its file where the log names that.
type FailedTest struct {
	Name string `json:"name"`
	// Func is the test's own name in its source.
	Func string `json:"func,omitempty"`
	File string `json:"file,omitempty"`
}

// Hunk is one part of a fix, and what the tests did without it.
type Hunk struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Text is its first line of code.
	Text   string     `json:"text"`
	Result HunkResult `json:"result"`
}

// HunkResult is what the tests did when a hunk was undone.
type HunkResult string

// The results of undoing a hunk.
const (
	HunkNoticed     HunkResult = "noticed"
	HunkUnnoticed   HunkResult = "unnoticed"
	HunkUnbuildable HunkResult = "does-not-build"
	// HunkUntried is a hunk beyond the most that one proof tries.
	HunkUntried HunkResult = "untried"
)

// Waiver accepts one doubt on one record. The reason is the text of the note that holds it.
type Waiver struct {
	Gate string `json:"gate"`
	Code string `json:"code"`
	// SHA256 and Log name the doubted record by its log's hash and base name.
	SHA256 string `json:"sha256"`
	Log    string `json:"log,omitempty"`
	// Against is the log of the other record in a doubt about two, so that new evidence raises the doubt anew.
	Against string `json:"against,omitempty"`
}

// Line is the record's line number in its file, from 1.
func (r *Record) Line() int { return r.line }

// Raw is the record's line as stored, with fields that this package does not know.
func (r *Record) Raw() string { return r.raw }

// HasHead reports whether the record has a head at all. To the plugin an empty one is a head.
func (r *Record) HasHead() bool { return r.Head != "" || r.emptyHead }

// Passed reports whether the record has exit code 0.
func (r *Record) Passed() bool { return r.Exit != nil && *r.Exit == 0 }

// Time is when the record was appended; it is zero when the line does not say.
func (r *Record) Time() time.Time {
	when, _ := time.Parse(time.RFC3339, r.TS)
	return when
}

// LogName is the base name of the record's log, or "".
func (r *Record) LogName() string {
	if r.Log == "" {
		return ""
	}
	return path.Base(strings.ReplaceAll(r.Log, `\`, "/"))
}

// Digest is a SHA-256 sum as records write it.
func Digest(sum []byte) string { return string(appendDigest(nil, sum)) }

func appendDigest(text, sum []byte) []byte { return hex.AppendEncode(append(text, "sha256:"...), sum) }

// DigestOf hashes data.
func DigestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return Digest(sum[:])
}

// Breaks returns the index of each record whose Prev is not the digest of the record before it.
func Breaks(records []Record) []int {
	var breaks []int
	// Every audit comes here for every record, so both buffers are used again.
	var line, digest []byte
	for i := range records {
		prev := records[i].Prev
		if prev == "" {
			continue
		}
		if i > 0 {
			line = append(line[:0], records[i-1].raw...)
			sum := sha256.Sum256(line)
			digest = appendDigest(digest[:0], sum[:])
		}
		if i == 0 || prev != string(digest) {
			breaks = append(breaks, i)
		}
	}
	return breaks
}

func timestamp(when time.Time) string { return when.UTC().Format("2006-01-02T15:04:05.000Z") }
