package lookup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
)

// traceRecord is the record of where a failure lies, with at most that many places. It starts at the faulty frame.
// A trace with no frame in the repository is a miss.
func traceRecord(trace graph.Trace, faulty *graph.Frame, mostPlaces int) ledger.Record {
	record := ledger.Record{Kind: ledger.KindLocate, Cmd: fmt.Sprintf("drill_error frames=%d", len(trace.Frames))}
	frames := trace.Frames
	if faulty != nil {
		frames = append([]graph.Frame{*faulty}, frames...)
	}
	lines := []string{trace.Message}
	for _, frame := range frames {
		place := fmt.Sprintf("%s:%d", frame.File, frame.Line)
		if frame.Drift == graph.DriftLost { // its line number now belongs to other code
			place = frame.File
			frame.Symbol = ""
			frame.Qualified = ""
		}
		if frame.Origin != graph.OriginRepo || len(record.Files) >= max(mostPlaces, 1) || slices.Contains(record.Files, place) {
			continue
		}
		record.Files = append(record.Files, place)
		lines = append(lines, strings.TrimSpace("at "+place+" "+frame.Qualified))
		if frame.Symbol != "" && !slices.Contains(record.Symbols, frame.Symbol) {
			record.Symbols = append(record.Symbols, frame.Symbol)
		}
	}
	notes := trace.Warnings
	if record.Files == nil {
		notes = append([]string{phrase.Count(len(trace.Frames), "frame") + ", none in this repository"}, notes...)
	} else {
		record.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	}
	record.Note = strings.Join(notes, "; ")
	return record
}
