package workspace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestWordSearchAgreesWithARegularExpression(t *testing.T) {
	for seed := range 2000 {
		word := rapid.StringMatching(`[abz_]{1,4}`).Example(seed)
		text := []byte(rapid.StringMatching(`[abz_ .\n]{0,40}`).Example(seed + 1e6))
		want := regexp.MustCompile(`\b` + word + `\b`).Match(text)
		n := newNeedle(word)
		if isEmpty(n.offsets(text)) == want || want && !indexWords(text).mayHave(n) {
			t.Fatalf("%q in %q: want %v", word, text, want)
		}
		for _, n := range []needle{n, newNeedle("." + word), newNeedle(word + " a")} {
			if scanned, listed := slices.Collect(n.offsets(text)), slices.Collect(placeWords(text).offsets(n, text)); !slices.Equal(scanned, listed) {
				t.Fatalf("%q in %q: a scan finds %v, and the places %v", n.text, text, scanned, listed)
			}
		}
	}
}

// Files beyond the memory limit are read again, and all are indexed after a few scans. Neither may change an answer.
func TestFindInMoreTextThanIsKept(t *testing.T) {
	repo := testrepo.New(t, nil)
	padding := strings.Repeat("#", 900<<10)
	for i := range 6 {
		repo.Write(testrepo.Files{fmt.Sprintf("f%d.py", i): fmt.Sprintf("def own%d(): shared()\n%s", i, padding)})
	}
	w := New(t.Context(), repo.Dir, nil)
	w.text.taken = retainLimit - 3<<20
	for i := range 2 * scansBeforeIndex {
		var want []string
		if i%4 == 0 {
			want = []string{fmt.Sprintf("f%d.py", i/4)}
		}
		if got := w.Find(Query{Word: fmt.Sprint("own", float64(i)/4), Also: "shared", Declares: true}); !slices.Equal(got, want) {
			t.Errorf("scan %d found %v", i, got)
		}
	}
	if w.text.taken > retainLimit {
		t.Errorf("%d bytes are kept", w.text.taken)
	}
}
