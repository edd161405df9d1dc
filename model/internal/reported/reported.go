// Package reported says whether a test shows the failure that was reported, which is the one that someone pasted into
// the task. The answer is advice and never a doubt: a good test may well show a bug in another way. It does no I/O.
package reported

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// Likeness is what a test's failure shares with the reported one.
type Likeness string

// The likenesses.
const (
	SameMessage Likeness = "same-message"
	SameFrame   Likeness = "same-frame"
	Different   Likeness = "different"
)

// Match says whether red shows the reported failure.
type Match struct {
	Likeness Likeness `json:"likeness"`
	// Sentence says it in plain words, and is safe for a terminal.
	Sentence string `json:"sentence"`
}

// Record returns the latest record that holds a reported failure, or nil.
func Record(records []ledger.Record) *ledger.Record {
	return recorded.Latest(records, func(r *ledger.Record) bool { return r.Reported() != nil })
}

// FailureOf sums a trace up.
func FailureOf(trace graph.Trace) ledger.Failure {
	failure := ledger.Failure{Message: trace.Message}
	if top := trace.Top; top != nil {
		failure.File = top.File
		failure.Line = top.Line
		// Where lines have moved since the failure, the name that it gives is right and the source's is not.
		failure.Function = cmp.Or(top.TraceName, top.Symbol)
	}
	return failure
}

// Shown is the failure of one test.
type Shown struct {
	ledger.Failure
	// Text is all that the test printed.
	Text string
	// StartsInTest means that File is a test's, as it is for any failed assertion.
	StartsInTest bool
}

// Compare returns the best match among the failures of a run.
func Compare(report ledger.Failure, shown []Shown) Match {
	hasMessage := func(s Shown) bool { return saysMessage(s.Text, report.Message) }
	hasFrame := func(s Shown) bool { return startsAlike(s.Failure, report) }
	hasBoth := func(s Shown) bool { return hasMessage(s) && hasFrame(s) }
	withMessage := slices.IndexFunc(shown, hasMessage)
	switch {
	case slices.ContainsFunc(shown, hasBoth):
		return match(SameMessage, "The test shows the reported failure: the same message, from %s.", place(report))
	case slices.ContainsFunc(shown, hasFrame):
		return match(SameFrame, "The test fails in the same place as the reported failure, %s, with another message.", place(report))
	case withMessage < 0:
		return match(Different, "The test fails in another way than the reported failure (%s).", describe(report))
	}
	// Many bugs share a message such as that of a nil pointer.
	if found := shown[withMessage]; found.File != "" && !found.StartsInTest && report.File != "" {
		return match(SameMessage, "The test fails with the reported message, but from %s and not from %s.", place(found.Failure), place(report))
	}
	return match(SameMessage, "The test fails with the same message as the reported failure.")
}

func match(likeness Likeness, format string, args ...any) Match {
	return Match{Likeness: likeness, Sentence: termtext.Line(fmt.Sprintf(format, args...))}
}

func place(f ledger.Failure) string {
	if f.Function == "" {
		return fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	return f.Function + " in " + f.File
}

func describe(f ledger.Failure) string {
	const longest = 160
	switch {
	case f.File == "":
		return phrase.Cut(f.Message, longest)
	case f.Message == "":
		return "from " + place(f)
	}
	return phrase.Cut(f.Message, longest) + ", from " + place(f)
}

var (
	// A test that catches a panic prints its message without the first word. Go's runner adds the note in brackets.
	// A long message was cut, and ends in an ellipsis.
	wrapping = lazyre.New(`^panic: | \[recovered[^\]]*\]|…$`)
	// These differ between two runs of the same program.
	perRun     = lazyre.New(`\b0x[0-9a-fA-F]+\b|\bgoroutine \d+`)
	word       = lazyre.New(`[\pL\pN_$]+`)
	wordOrMark = lazyre.New(`[\pL\pN_$]+|\S`)
)

// saysMessage reports whether a text has the message, whatever its spacing. A single word, such as "AssertionError",
// fits too many failures to count.
func saysMessage(text, message string) bool {
	message = wrapping().ReplaceAllString(message, "")
	return len(words(message)) > 1 && strings.Contains(spacedOut(text), spacedOut(message))
}

// spacedOut puts one space around each word and mark, so that "got 1" is not found in "got 12".
func spacedOut(text string) string {
	parts := wordOrMark().FindAllString(perRun().ReplaceAllString(text, "_"), -1)
	return " " + strings.Join(parts, " ") + " "
}

func words(text string) []string { return word().FindAllString(text, -1) }

// startsAlike goes by function, since the report may come from a release whose lines have moved.
func startsAlike(a, b ledger.Failure) bool {
	switch {
	case a.File == "" || a.File != b.File:
		return false
	case a.Function == "" || b.Function == "":
		return a.Line == b.Line
	}
	// Either name may be a full one, such as cart.(*Cart).Average.
	return a.Function == b.Function || slices.Contains(words(a.Function), b.Function) || slices.Contains(words(b.Function), a.Function)
}
