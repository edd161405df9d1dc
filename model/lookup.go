package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
)

// How much of a look-up's answer goes into its record.
const (
	recordedText  = 500
	recordedFiles = 200
	recordedHits  = 8
)

// Each look-up comes as a pair. The first only answers; the second records that answer, and reports whether there
// was a task to hold it. A miss is recorded with nothing but a note, so it closes no gate.

// Locate finds the definitions of a SYMBOL, FILE:SYMBOL or FILE:LINE.
func (d *Drill) Locate(ctx context.Context, target string) (graph.Location, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return graph.Location{}, err
	}
	return d.graph(t).Locate(ctx, d.fromTop(t, target))
}

// RecordLocation records an answer of Locate for the localize gate.
func (d *Drill) RecordLocation(ctx context.Context, location graph.Location) (bool, error) {
	record := ledger.Record{Kind: ledger.KindLocate, Cmd: fmt.Sprintf("%s locate %s", location.Source, location.Target)}
	var lines []string
	for _, definition := range location.Definitions {
		record.Files = append(record.Files, definition.Place())
		lines = append(lines, fmt.Sprintf("%s %s at %s", definition.Kind, definition.Qualified, definition.Place()))
	}
	if record.Text = strings.Join(lines, "\n"); lines == nil {
		record.Note = lookupNote("no definition was found", location.Provenance)
	} else {
		record.Symbols, record.Note = []string{location.Definitions[0].Symbol}, lookupNote("", location.Provenance)
	}
	return d.recordAnswer(ctx, record)
}

// Blast finds a target's callers and callees, and the code and tests that reach it. Depth 0 is the configured one.
func (d *Drill) Blast(ctx context.Context, target string, depth int) (graph.Blast, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return graph.Blast{}, err
	}
	return d.graph(t).Blast(ctx, d.fromTop(t, target), cmp.Or(depth, d.config.C2GDepth, 1))
}

// RecordBlast records an answer of Blast for the blast gate. An ambiguous name is a miss.
func (d *Drill) RecordBlast(ctx context.Context, blast graph.Blast) (bool, error) {
	record := ledger.Record{Kind: ledger.KindBlast, Cmd: fmt.Sprintf("%s blast %s depth=%d", blast.Source, blast.Target, blast.Depth)}
	outcome := ""
	switch {
	case blast.Ambiguous:
		outcome = fmt.Sprintf("the name has %d definitions", len(blast.Definitions))
	case !blast.Found():
		outcome = "nothing was found"
	default:
		record.Files, record.Symbols, record.Text = blast.Files(), []string{blast.Target}, BlastSummary(blast)
		if len(blast.Definitions) > 0 {
			record.Symbols = []string{blast.Definitions[0].Symbol}
		}
	}
	record.Note = lookupNote(outcome, blast.Provenance)
	return d.recordAnswer(ctx, record)
}

// BlastSummary counts what a blast found, in a phrase.
func BlastSummary(blast graph.Blast) string {
	files := phrase.Count(len(blast.Files()), "file")
	if blast.Source == graph.SourceText {
		return fmt.Sprintf("%s of %s in %s", phrase.Count(len(blast.Occurrences), "occurrence"), blast.Target, files)
	}
	resolved := len(slices.DeleteFunc(slices.Clone(blast.Callers), func(c graph.Caller) bool { return c.Confidence != graph.Resolved }))
	counts := []string{phrase.Count(resolved, "caller")}
	if candidates := len(blast.Callers) - resolved; candidates > 0 {
		counts = append(counts, phrase.Count(candidates, "candidate"))
	}
	return strings.Join(append(counts, phrase.Count(len(blast.Callees), "callee"), phrase.Count(len(blast.Tests), "test")), ", ") + " in " + files
}

func (d *Drill) recordAnswer(ctx context.Context, record ledger.Record) (bool, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return false, err
	}
	record.Text, record.Files = phrase.Cut(record.Text, recordedText), record.Files[:min(len(record.Files), recordedFiles)]
	return d.recordLookup(ctx, t, record)
}

// lookupNote says how a look-up ended and how far its source can be trusted.
func lookupNote(outcome string, from graph.Provenance) string {
	source := strings.TrimSpace("source: " + string(from.Source) + " " + from.Origin)
	if from.Source == graph.SourceText {
		source = "text-level: matches, not callers"
	}
	return phrase.Join("; ", append([]string{outcome, source}, from.Warnings...)...)
}
