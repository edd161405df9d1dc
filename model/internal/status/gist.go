package status

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

const longestGist = 400

// Gist is a record in one line, safe for a terminal.
type Gist struct {
	// Title is what the record is in a drill's terms, such as red or waiver.
	Title string
	// Result is how a run or a review ended, and Good whether that is what its gate wants. Other records have none.
	Result string
	Good   bool
	Text   string
}

// GistOf sums a record up.
func GistOf(record *ledger.Record) Gist {
	gist := Gist{Title: string(record.Kind), Text: cmp.Or(record.Text, record.Note, phrase.List(record.Files, 3), record.BodyPath)}
	id := gate.Of(record)
	switch {
	case recorded.IsStart(record):
		gist.Title = "start"
		gist.Text = strings.TrimSuffix("base "+cmp.Or(record.Base, "unknown")+": "+record.Goal, ": ")
	case record.Waiver != nil:
		gist.Title = "waiver"
		gist.Text = fmt.Sprintf("%s %s: %s", record.Waiver.Gate, record.Waiver.Code, record.Text)
	case recorded.IsRun(record):
		gist = Gist{Title: cmp.Or(string(id), gist.Title), Result: gate.RunSummary(record), Text: record.Cmd}
		gist.Good = id != "" && gate.Closes(id, record) && recorded.AsRun(record).IsConclusive()
	case record.Suite != nil:
		rung := suiteRung(gate.SuiteOf(record))
		gist = Gist{Title: string(SuiteRung), Result: rung.Summary, Good: rung.OK, Text: record.Cmd}
	case record.Bisection() != nil:
		gist = Gist{Title: "bisect", Text: recorded.PlainBisectionLine(record.Bisection())}
	case record.Kind == ledger.KindReview:
		gist.Result = string(record.Verdict)
		gist.Good = gate.Approves(record)
	case record.Kind == ledger.KindEdge && record.Exit != nil:
		gist.Result = gate.RunSummary(record)
		gist.Good = record.Passed()
	case record.Kind == "":
		gist.Title = "?"
		gist.Text = record.Raw()
	case record.Text == "" && record.Cmd != "":
		gist.Text += ": " + record.Cmd
	}
	if recorded.IsCarried(record) {
		gist.Text = fmt.Sprintf("(carried to %s) %s", git.Short(record.Head), gist.Text)
	}
	gist.Title = termtext.Line(gist.Title)
	gist.Result = termtext.Line(gist.Result)
	gist.Text = termtext.Line(phrase.Cut(gist.Text, longestGist))
	return gist
}
