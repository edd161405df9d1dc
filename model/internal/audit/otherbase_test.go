package audit

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

func TestRedBelongsToTheChangeAsLongAsTheBaseLacksItsFix(t *testing.T) {
	const (
		buggy     = "package cart\n\nvar zero = 1\nvar one = 1\n"
		fixed     = "package cart\n\nvar zero = 0\nvar one = 1\n"
		later     = "var two = 2\n"
		other     = "other.go"
		otherCode = "package cart\n\nvar ten = 10\n"
	)
	for name, tc := range map[string]struct {
		// newBase is laid over the first base, and present over newBase.
		newBase, present files
		want             string
	}{
		"rebased on other work":         {files{other: otherCode}, files{codePath: fixed}, ""},
		"rebased on work in its file":   {files{codePath: buggy + later}, files{codePath: fixed + later}, ""},
		"only documents came":           {files{"README.md": "Carts.\n"}, files{other: otherCode}, ""},
		"the fix was merged":            {files{codePath: fixed}, files{codePath: fixed + later}, "already has the fix to cart.go"},
		"it was merged, and then grew":  {files{codePath: fixed + later}, files{other: otherCode}, "already has the fix to cart.go"},
		"it was dropped for other work": {files{other: otherCode}, files{other: otherCode + later}, "no longer touches cart.go"},
	} {
		s := &scene{logs: map[string]string{}}
		s.checkOut("@base", "base")
		s.base = "@" + s.edit(files{codePath: buggy})
		firstBase := s.base
		s.checkOut(firstBase, s.now.Tree)
		s.edit(files{testPath: goTest})
		red := *s.test(ledger.ArmBase, 1, goRedLog)
		s.edit(files{codePath: fixed})
		s.test(ledger.ArmFix, 0, goGreenLog)

		s.checkOut(firstBase, s.TreeOf(firstBase))
		s.base = "@" + s.edit(tc.newBase)
		s.edit(tc.present)
		got := ""
		for _, doubt := range New(s.records, s).Doubts(gate.Red, &red) {
			got += string(doubt.Code) + ": " + doubt.Message
		}
		if isDoubted := strings.HasPrefix(got, "other-base: "); isDoubted != (tc.want != "") || !strings.Contains(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
