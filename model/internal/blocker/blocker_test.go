package blocker

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
)

// inRecords keeps a review's blockers in its Files.
type inRecords struct{}

func (inRecords) Texts(review *ledger.Record) []string { return review.Files }
func (inRecords) Code(review *ledger.Record) string    { return review.Tree }

func review(verdict ledger.Verdict, by, tree string, blockers ...string) ledger.Record {
	return ledger.Record{Kind: ledger.KindReview, Verdict: verdict, By: by, Tree: tree, Files: blockers, Blockers: new(len(blockers))}
}

func TestAll(t *testing.T) {
	first := review(ledger.Fail, "Ann", "v1", "nil", "docs")
	silent := review(ledger.Fail, "bot", "v2")
	silent.NoVerdict = true
	resolving := review(ledger.Fail, "Bo", "v2", "race")
	resolving.EditRare().Resolves = []int{2}
	lost := review(ledger.Fail, "Bo", "v2", "nil")
	lost.Files = nil

	const bothOpen = "1 nil Ann, 2 docs Ann"
	for name, tc := range map[string]struct {
		later []ledger.Record
		want  string
	}{
		"a FAIL that does not repeat them": {[]ledger.Record{review(ledger.Fail, "Bo", "v2", "race")}, bothOpen + ", 3 race Bo"},
		"a FAIL that repeats one":          {[]ledger.Record{review(ledger.Fail, "Bo", "v2", "nil", "race")}, bothOpen + ", 4 race Bo"},
		"no verdict":                       {[]ledger.Record{silent}, bothOpen},
		"a PASS on the same code":          {[]ledger.Record{review(ledger.Pass, "Bo", "v1")}, bothOpen},
		"a PASS with a blocker":            {[]ledger.Record{review(ledger.Pass, "Bo", "v2", "race")}, bothOpen + ", 3 race Bo"},
		"a PASS on changed code":           {[]ledger.Record{review(ledger.Pass, "Bo", "v2")}, "1 nil Ann/Bo, 2 docs Ann/Bo"},
		"a PASS on code that one was repeated for": {
			[]ledger.Record{review(ledger.Fail, "Bo", "v2", "nil"), review(ledger.Pass, "Cy", "v2")}, "1 nil Ann, 2 docs Ann/Cy",
		},
		"one resolved, then the rest": {[]ledger.Record{resolving, review(ledger.Pass, "Cy", "v3")}, "1 nil Ann/Cy, 2 docs Ann/Bo, 3 race Bo/Cy"},
		"a text that is lost":         {[]ledger.Record{lost}, bothOpen + ", 3 " + lostText + " Bo"},
	} {
		var found []string
		for _, b := range All(append([]ledger.Record{first}, tc.later...), inRecords{}) {
			line := fmt.Sprint(b.Number, " ", b.Text, " ", b.Raised.By)
			if !b.IsOpen() {
				line += "/" + b.Resolved.By
			}
			found = append(found, line)
		}
		if got := strings.Join(found, ", "); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
