package status

import (
	"fmt"
	"iter"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// Event is one thing that happened in a drill: a record, or several in a row that repeat one another or belong together.
type Event struct {
	Gist
	// Records are in the ledger's order. There is at least one.
	Records []ledger.Record
}

// Last is the record that the event ended with.
func (e Event) Last() *ledger.Record { return &e.Records[len(e.Records)-1] }

// Events is the ledger with its repeats folded, oldest first.
func (s Status) Events() iter.Seq[Event] { return eventsOf(s.Records) }

// LatestEvents are those of the last thousand records, oldest first.
func (s Status) LatestEvents() []Event {
	const latestRecords = 1000
	return slices.Collect(eventsOf(s.Records[max(len(s.Records)-latestRecords, 0):]))
}

func eventsOf(records []ledger.Record) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for rest := records; len(rest) > 0; {
			event := firstEvent(rest)
			if !yield(event) {
				return
			}
			rest = rest[len(event.Records):]
		}
	}
}

func firstEvent(records []ledger.Record) Event {
	first := &records[0]
	var folded []ledger.Record
	switch {
	case recorded.IsCarried(first):
		folded = leading(records, func(r *ledger.Record) bool { return recorded.IsCarried(r) && r.Head == first.Head })
		return Event{carriedGist(folded), folded}
	case isRound(first):
		folded = leading(records, func(r *ledger.Record) bool { return isRound(r) && r.Proof == first.Proof })
		if len(folded) > 2 { // a single round reads better as its red and its green
			return Event{roundsGist(folded), folded}
		}
		folded = records[:1]
	case isRunOfSuite(first):
		folded = leading(records, isRunOfSuite)
		if count := len(folded); count < len(records) && records[count].Suite != nil {
			folded = records[:count+1]
		}
	case isRunOfSearch(first):
		folded = leading(records, isRunOfSearch)
		if count := len(folded); count < len(records) && records[count].Bisection() != nil {
			folded = records[:count+1]
		}
	case recorded.IsChoiceOfSides(first):
		folded = leading(records, recorded.IsChoiceOfSides)
	default:
		gist := GistOf(first)
		repeats := leading(records[1:], func(r *ledger.Record) bool { return r.Kind == first.Kind && GistOf(r) == gist })
		return Event{gist, records[:1+len(repeats)]}
	}
	return Event{GistOf(&folded[len(folded)-1]), folded}
}

// leading returns the records up to the first one that does not belong.
func leading(records []ledger.Record, belongs func(*ledger.Record) bool) []ledger.Record {
	for i := range records {
		if !belongs(&records[i]) {
			return records[:i]
		}
	}
	return records
}

// isRound reports whether a record is a red or a green that a proof ran.
func isRound(r *ledger.Record) bool {
	return r.Proof != "" && r.Kind == ledger.KindTest && !recorded.IsCarried(r)
}

func isRunOfSuite(r *ledger.Record) bool {
	return r.Kind == ledger.KindNote && r.Cmd != "" && r.Suite == nil && startsWithSuiteStep(r.Text)
}

// isRunOfSearch reports whether a record is one of the runs that look for the fault.
func isRunOfSearch(r *ledger.Record) bool {
	return r.Kind == ledger.KindNote && r.Stage == ledger.StageLocalize && r.Exit != nil
}

func carriedGist(records []ledger.Record) Gist {
	var titles []string
	for i := range records {
		if title := GistOf(&records[i]).Title; !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	text := phrase.List(titles, len(titles)) + " to " + git.Short(records[0].Head) + ", which has the same code"
	return Gist{Title: "carried", Text: termtext.Line(text)}
}

func roundsGist(records []ledger.Record) Gist {
	var rate ledger.Rate
	for i := range records {
		run := &records[i]
		isRed := gate.Of(run) == gate.Red
		if isRed {
			rate.Rounds++
		}
		switch {
		case run.Passed():
		case isRed:
			rate.RedFailed++
		default:
			rate.GreenFailed++
		}
	}
	last := &records[len(records)-1]
	return Gist{
		Title:  "proof",
		Result: phrase.Count(rate.Rounds, "round"),
		Good:   rate.GreenFailed == 0 && (rate.RedFailed == rate.Rounds || last.Rate() != nil && recorded.IsProvenByRate(last.Rate())),
		Text:   fmt.Sprintf("%d failed on base, %d with the fix: %s", rate.RedFailed, rate.GreenFailed, GistOf(last).Text),
	}
}
