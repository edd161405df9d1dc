package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
)

// Trace resolves a failure signal against the task's repository. It records nothing; Localize does.
func (d *Drill) Trace(ctx context.Context, signal []byte) (graph.Trace, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return graph.Trace{}, err
	}
	return d.graph(t).Trace(ctx, signal)
}

// Localize records where a failure lies, and reports whether there was a task to hold that. The record starts at
// the trace's Top, which a caller may point at another of the repository's frames. A trace with no frame in the
// repository is recorded as a miss, which closes no gate; one with no frames at all is not recorded.
func (d *Drill) Localize(ctx context.Context, trace graph.Trace) (recorded bool, err error) {
	if len(trace.Frames) == 0 {
		return false, nil
	}
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return false, err
	}
	return d.recordLookup(ctx, t, localization(trace, d.config.ErrorMaxResolve))
}

func localization(trace graph.Trace, most int) ledger.Record {
	record := ledger.Record{Kind: ledger.KindLocate, Cmd: fmt.Sprintf("drill_error frames=%d", len(trace.Frames))}
	frames := trace.Frames
	if trace.Top != nil {
		frames = append([]graph.Frame{*trace.Top}, frames...)
	}
	lines := []string{trace.Message}
	for _, frame := range frames {
		place := fmt.Sprintf("%s:%d", frame.File, frame.Line)
		if frame.Origin != graph.OriginRepo || len(record.Files) >= max(most, 1) || slices.Contains(record.Files, place) {
			continue
		}
		record.Files, lines = append(record.Files, place), append(lines, strings.TrimSpace("at "+place+" "+frame.Qualified))
		if frame.Symbol != "" && !slices.Contains(record.Symbols, frame.Symbol) {
			record.Symbols = append(record.Symbols, frame.Symbol)
		}
	}
	notes := trace.Warnings
	if record.Files == nil {
		// Text would close the gate, so a miss has only a note.
		notes = append([]string{phrase.Count(len(trace.Frames), "frame") + ", none in this repository"}, notes...)
	} else {
		record.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	}
	record.Note = strings.Join(notes, "; ")
	return record
}
