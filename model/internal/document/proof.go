package document

import (
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// Proof is the result of one `prove`, for a CI job's summary.
type Proof struct {
	Scrubber
	Proven     bool
	Base, Cmd  string
	Red, Green string // each in a word or two; empty when nothing ran
	Rounds     int
	// ExitCodeOnly means that the runner is unknown.
	ExitCodeOnly bool
	Failure      Failure
	// FailureMatch says whether red shows the reported failure, and Rate how often an intermittent bug showed.
	FailureMatch, Rate string
	// Suite is nil if the other tests were not run.
	Suite                                   *gate.Suite
	Files                                   [][2]string // side and path
	Fixed, AlsoPassOnBase, Hints, Unnoticed []string
}

// Markdown renders the summary.
func (p Proof) Markdown() string {
	title := "### ❌ Not proven"
	if p.Proven {
		title = "### ✅ Proven: the test fails on the base and passes with the fix"
	}
	var runs, suite string
	if p.Red != "" {
		runs = blocks(p.code(p.Cmd)+p.qualifiers(), table([]string{"run", "code", "result"}, [][]string{
			{"red", p.code(git.Short(p.Base)) + " with the tests", p.text(p.Red, 40)},
			{"green", "the whole change", p.text(p.Green, 40)},
		}))
		suite = blocks(p.suiteLine(p.Suite), p.changedTests(p.Suite, nil, nil))
	}
	files := each(p.Files, func(file [2]string) string { return file[0] + ": " + p.code(file[1]) })
	return blocks(
		title, runs, p.rate(p.Rate), p.quoteFailure(p.Failure), p.text(p.FailureMatch, longestSentence),
		bullets(each(p.Hints, func(hint string) string { return p.text(hint, 1000) })),
		introduced("From failing to passing:", folded(each(p.Fixed, p.code), 5, "test")),
		p.passingOnBase(p.AlsoPassOnBase),
		suite,
		p.unnoticed(p.Unnoticed),
		details(phrase.Count(len(files), "changed file"), bullets(capped(files))),
	) + "\n"
}

func (p Proof) qualifiers() string {
	text := ""
	if p.Rounds > 1 {
		text = fmt.Sprintf(", %d times each", p.Rounds)
	}
	if p.ExitCodeOnly {
		text += " (" + gate.ExitCodeOnly + ")"
	}
	return text
}
