package logview

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func fileOf(text string) file { return file{ReaderAt: strings.NewReader(text), size: int64(len(text))} }

func TestScrollingBackRetracesScrollingForward(t *testing.T) {
	length := rapid.OneOf(rapid.IntRange(0, 50), rapid.IntRange(pieceBytes-2, pieceBytes+2), rapid.IntRange(0, 4*pieceBytes))
	rapid.Check(t, func(t *rapid.T) {
		var lines []string
		for _, n := range rapid.SliceOfN(length, 1, 6).Draw(t, "lengths") {
			lines = append(lines, strings.Repeat("x", n))
		}
		l := layout{file: fileOf(strings.Join(lines, "\n")), wrap: rapid.SampledFrom([]int{0, 700}).Draw(t, "wrap")}
		at := position{offset: l.size}
		shown := 0
		for _, r := range slices.Backward(l.from(position{}, 1<<20)) {
			at = l.back(at, 1)
			if at != r.position {
				t.Fatalf("back to %v, forward to %v", at, r.position)
			}
			shown += len(r.text)
		}
		if want := len(strings.Join(lines, "")); shown != want {
			t.Fatalf("showed %d of %d bytes", shown, want)
		}
	})
}

func TestSearchFindsAMatchAcrossBlocksAndRoundTheEnd(t *testing.T) {
	at := scanBytes + pieceBytes - 3
	f := fileOf(strings.Repeat(".", at) + "NeedLe" + strings.Repeat(".", 2*scanBytes))
	for _, from := range []int64{0, int64(at) + 1, f.size} {
		for _, backwards := range []bool{false, true} {
			if found, _ := f.scanRound(t.Context(), from, backwards, textFinder("needle")); found != int64(at) {
				t.Errorf("from %d, backwards %v: found at %d", from, backwards, found)
			}
		}
	}
	if found, _ := f.scanRound(t.Context(), 0, false, textFinder("Needle")); found != -1 {
		t.Error("a capital did not make the search exact")
	}
}

func TestTheFinderAgreesWithTheStandardLibrary(t *testing.T) {
	letters := rapid.RuneFrom([]rune("aAbB \x00@`"))
	rapid.Check(t, func(t *rapid.T) {
		log := rapid.StringOfN(letters, 0, 70, -1).Draw(t, "log")
		text := rapid.StringOfN(letters, 1, 3, -1).Draw(t, "text")
		searched := log
		if strings.ToLower(text) == text {
			searched = strings.ToLower(log)
		}
		first, last := textFinder(text)([]byte(log), false), textFinder(text)([]byte(log), true)
		if first != strings.Index(searched, text) || last != strings.LastIndex(searched, text) {
			t.Fatalf("first at %d, last at %d", first, last)
		}
	})
}

func TestLineNumbersFollowAGrowingLog(t *testing.T) {
	text := strings.Repeat("123456789\n", 3*scanBytes/10)
	counted := tally{}.advance(t.Context(), fileOf(text[:scanBytes+7])).advance(t.Context(), fileOf(text))
	if got := counted.lineNumber(fileOf(text), 600_000); got != 60_001 || counted.lines != 3*scanBytes/10 {
		t.Errorf("line %d of %d", got, counted.lines)
	}
}
