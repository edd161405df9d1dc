package gate

import (
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
)

func run(arm ledger.Arm, exit int, head string) ledger.Record {
	return ledger.Record{Kind: ledger.KindTest, Arm: arm, Exit: &exit, SHA256: "sha256:x", Head: head}
}

func review(verdict ledger.Verdict, blockers int, head string) ledger.Record {
	return ledger.Record{Kind: ledger.KindReview, Verdict: verdict, Blockers: &blockers, Head: head}
}

func TestThePluginsRules(t *testing.T) {
	type records = []ledger.Record
	red, green := run(ledger.ArmBase, 1, "a"), run(ledger.ArmFix, 0, "b")
	body := ledger.Record{Kind: ledger.KindPR, BodyPath: "PR_BODY.md", Head: "b"}
	for name, tc := range map[string]struct {
		records records
		closed  []ID
	}{
		"nothing":                         {nil, nil},
		"a symbol alone is no place":      {records{{Kind: ledger.KindLocate, Symbols: []string{"f"}}, {Kind: ledger.KindBlast, Symbols: []string{"f"}}}, []ID{Blast}},
		"a later miss reopens nothing":    {records{{Kind: ledger.KindLocate, Text: "x"}, {Kind: ledger.KindLocate, Note: "miss"}}, []ID{Localize}},
		"the latest run decides":          {records{red, green, run(ledger.ArmBase, 0, "a"), run(ledger.ArmFix, 1, "b")}, nil},
		"a run needs its hash":            {records{{Kind: ledger.KindHygiene, Exit: new(0)}}, nil},
		"review and pr on green's commit": {records{red, green, review(ledger.Pass, 0, "b"), body}, []ID{Red, Green, Review, PR}},
		"a newer green unbinds them":      {records{green, review(ledger.Pass, 0, "b"), body, run(ledger.ArmFix, 0, "c")}, []ID{Green}},
		"a failed run moves no anchor":    {records{green, review(ledger.Pass, 0, "b"), run(ledger.ArmFix, 1, "c")}, []ID{Review}},
		"with no anchor all is bound":     {records{run(ledger.ArmFix, 0, ""), review(ledger.Pass, 0, "z")}, []ID{Green, Review}},
		"the latest review decides":       {records{review(ledger.Pass, 0, ""), review(ledger.Fail, 0, "")}, nil},
		"a pass with blockers":            {records{review(ledger.Pass, 1, "")}, nil},
	} {
		var closed []ID
		for _, g := range Evaluate("t", tc.records).Gates {
			if g.OK {
				closed = append(closed, g.ID)
			}
		}
		if !slices.Equal(closed, tc.closed) {
			t.Errorf("%s: closed %v, want %v", name, closed, tc.closed)
		}
	}
}

func TestTheStageCountsOptionalGatesAndPendingPassesThemBy(t *testing.T) {
	verdict := Evaluate("t", []ledger.Record{run(ledger.ArmBase, 1, "a")})
	if verdict.Stage != ledger.StageLocalize || verdict.Pending().ID != Green || !slices.Equal(verdict.Missing, []ID{Green, Hygiene, Review}) {
		t.Errorf("stage %s, pending %s, missing %v", verdict.Stage, verdict.Pending().ID, verdict.Missing)
	}
}

func TestARedThatPassedIsNotToldToWriteWhatIsWritten(t *testing.T) {
	passedOnBase := run(ledger.ArmBase, 0, "a")
	withoutExit := ledger.Record{Kind: ledger.KindTest, Arm: ledger.ArmBase}
	for want, records := range map[string][]ledger.Record{
		"Write the test and the fix": nil, "Find a test that does": {passedOnBase}, "no hashed log. Write the test": {withoutExit},
	} {
		verdict := Evaluate("fix", records)
		if got := AdviceOn(verdict.Gate(Red)).String(); !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}
