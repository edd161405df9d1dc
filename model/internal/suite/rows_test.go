package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
)

func TestRowsThatMovedArePairedByTheirWords(t *testing.T) {
	rows := func(line int, texts ...string) (failures []failure) {
		for _, text := range texts {
			number, words, _ := strings.Cut(text, " ")
			name := ledger.TestName{Package: "shop", Name: "shop.TestRun/#" + number}
			failures = append(failures, failure{name, testcase.Case{Message: fmt.Sprintf("run_test.go:%d: %s", line, words)}})
		}
		return failures
	}
	onBase := rows(40, "05 no permission", "06 no such file", "20 seed xq")
	withFix := rows(44, "05 wrong quotes", "06 no permission", "07 no such file", "08 no such file", "20 seed zk")
	var got []string
	for _, f := range unpaired(withFix, onBase) {
		got = append(got, f.name.Name)
	}
	if want := []string{"shop.TestRun/#05", "shop.TestRun/#08"}; !slices.Equal(got, want) {
		t.Errorf("newly failing: %q, want %q", got, want)
	}
}
