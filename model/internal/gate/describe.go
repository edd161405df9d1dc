package gate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// ExitCodeOnly labels a test run whose runner is unknown.
const ExitCodeOnly = "exit code only"

const longestQuote = 240

var unrecorded = map[ID]string{
	Localize: "The faulty code has not been named.",
	Blast:    "What depends on the faulty code has not been looked at.",
	Edge:     "No edge case has been listed.",
	Red:      "No test has failed on base yet.",
	Green:    "No test has passed with the fix yet.",
	Hygiene:  "No linter has been run.",
	Review:   "Nobody has reviewed the change.",
	PR:       "No PR body has been recorded.",
}

// describe words a gate's deciding record.
func describe(id ID, r *ledger.Record) (summary, detail string) {
	if r == nil {
		return "", unrecorded[id]
	}
	switch id {
	case Localize:
		if suspects := recorded.SuspectLines(r); len(suspects) > 0 {
			return quote("suspect " + first(r.Files)), quote("The first suspect is " + suspects[0])
		}
		return quote(cmp.Or(first(r.Files), r.Text)), quote(cmp.Or(r.Text, phrase.List(r.Files, 3)))
	case Blast:
		named := phrase.List(r.Symbols, 3)
		headline, _, _ := strings.Cut(r.Text, ", ")
		return quote(cmp.Or(headline, named, phrase.Count(len(r.Files), "file"))), quote(cmp.Or(r.Text, named, phrase.List(r.Files, 3)))
	case Red, Green, Hygiene:
		return RunSummary(r), describeRun(id, r)
	case Review:
		return describeReview(r)
	case PR:
		return "recorded", quote(cmp.Or(r.Text, "A PR body is recorded."))
	}
	return quote(r.Text), quote(r.Text)
}

func first(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return list[0]
}

func quote(text string) string { return termtext.Line(phrase.Cut(text, longestQuote)) }

// RunSummary is a run's result in a word or two, such as "1 failed".
func RunSummary(r *ledger.Record) string {
	run := recorded.AsRun(r)
	switch {
	case run.Result() == runner.NotRun:
		return "not run"
	case run.IsUnusual():
		return quote(r.Outcome)
	case r.Exit == nil:
		return "no exit code"
	case r.Tests != nil && r.Tests.Failed > 0:
		return fmt.Sprintf("%d failed", r.Tests.Failed)
	case r.Tests != nil && r.Tests.Passed > 0 && r.Passed():
		return fmt.Sprintf("%d passed", r.Tests.Passed)
	case r.Passed():
		return "passed"
	}
	return fmt.Sprintf("exit %d", *r.Exit)
}

func describeRun(id ID, r *ledger.Record) string {
	cmd := "`" + quote(cmp.Or(r.Cmd, "the command")) + "`"
	switch {
	case r.Exit == nil || r.SHA256 == "":
		return "The latest record has no exit code or no hashed log."
	case id == Red && r.Rate() != nil:
		return cmd + " " + recorded.RateText(r.Rate()) + namedFailures(r) + "."
	case id == Red && r.Passed():
		return cmd + " passed on base, so it does not show the bug."
	case id == Red:
		return cmd + " failed on base" + namedFailures(r) + "."
	case r.Passed() && id == Green:
		return cmd + " passed with the fix."
	case r.Passed():
		return cmd + " passed."
	case recorded.AsRun(r).Result() == runner.NotRun:
		return cmd + " was not run: it could not start. Is it installed?"
	}
	return fmt.Sprintf("%s exited with %d%s.", cmd, *r.Exit, namedFailures(r))
}

func namedFailures(r *ledger.Record) string {
	if names := recorded.FailingNames(r.Tests); len(names) > 0 {
		return ": " + quote(phrase.List(names, 2))
	}
	return ""
}

func describeReview(r *ledger.Record) (summary, detail string) {
	reviewer := quote(cmp.Or(r.By, r.Role, "the reviewer"))
	switch {
	case r.NoVerdict:
		summary, detail = "no verdict", "There is no verdict."
	case Approves(r) && r.SelfReviewed:
		summary, detail = "self-reviewed", "Passed, self-reviewed by "+reviewer+"."
	case Approves(r):
		summary, detail = "PASS", "Passed by "+reviewer+"."
	case r.Blockers != nil && *r.Blockers > 0:
		summary = phrase.Count(*r.Blockers, "blocker")
		detail = summary + " from " + reviewer + "."
	default:
		summary, detail = "FAIL", "Not passed by "+reviewer+"."
	}
	return summary, quote(detail + " " + r.Text)
}
