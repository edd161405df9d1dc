// Package lookup answers questions about the task's code, and turns the answers into records. A look-up itself records
// nothing. The record of a miss has nothing but a note, so it closes no gate.
package lookup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// How much of a look-up's answer goes into its record.
const (
	recordedText  = 500
	recordedFiles = 200
	recordedHits  = 8
)

// Locate finds the definitions of a SYMBOL, FILE:SYMBOL or FILE:LINE.
func Locate(ctx context.Context, t *task.Task, target string) (graph.Location, error) {
	return t.Graph().Locate(ctx, fromTop(t, target))
}

// Blast finds a target's callers and callees, and the code and tests that reach it. Depth 0 is the configured one.
func Blast(ctx context.Context, t *task.Task, target string, depth int) (graph.Blast, error) {
	return t.Graph().Blast(ctx, fromTop(t, target), cmp.Or(depth, t.Config().C2GDepth, 1))
}

// fromTop lets the file in a target be named from the user's folder too.
func fromTop(t *task.Task, target string) string {
	file, rest, namesFile := strings.Cut(target, ":")
	if _, err := os.Stat(filepath.Join(t.Root, file)); !namesFile || err == nil {
		return target
	}
	relative := t.BelowRoot(file)
	if info, err := os.Stat(t.Workspace.Absolute(file)); err != nil || info.IsDir() || !filepath.IsLocal(relative) {
		return target
	}
	return relative + ":" + rest
}

// LocationRecord is the record of an answer of Locate, for the localize gate.
func LocationRecord(location graph.Location) ledger.Record {
	record := ledger.Record{Kind: ledger.KindLocate, Cmd: fmt.Sprintf("%s locate %s", location.Source, location.Target)}
	if len(location.Definitions) == 0 {
		record.Note = sourceNote("no definition was found", location.Provenance)
		return record
	}
	var lines []string
	for _, definition := range location.Definitions {
		place := definition.Place()
		if location.At != nil { // the line that was named says more than the start of its function
			place = location.At.String()
		}
		record.Files = append(record.Files, place)
		lines = append(lines, fmt.Sprintf("%s %s at %s", definition.Kind, definition.Qualified, place))
	}
	record.Text = strings.Join(lines, "\n")
	record.Symbols = []string{location.Definitions[0].Symbol}
	record.Note = sourceNote("", location.Provenance)
	return capped(record)
}

// BlastRecord is the record of an answer of Blast, for the blast gate. An ambiguous name is a miss.
func BlastRecord(blast graph.Blast) ledger.Record {
	record := ledger.Record{Kind: ledger.KindBlast, Cmd: fmt.Sprintf("%s blast %s depth=%d", blast.Source, blast.Target, blast.Depth)}
	miss := ""
	switch {
	case blast.Ambiguous:
		miss = fmt.Sprintf("the name has %d definitions", len(blast.Definitions))
	case !blast.Found():
		miss = "nothing was found"
	default:
		record.Files = blast.Files()
		record.Text = BlastSummary(blast)
		record.Symbols = []string{blast.Target}
		if len(blast.Definitions) > 0 {
			record.Symbols = []string{blast.Definitions[0].Symbol}
		}
	}
	record.Note = sourceNote(miss, blast.Provenance)
	return capped(record)
}

// BlastSummary counts what a blast found, in a phrase.
func BlastSummary(blast graph.Blast) string {
	files := phrase.Count(len(blast.Files()), "file")
	if blast.Source == graph.SourceText {
		return fmt.Sprintf("%s of %s in %s", phrase.Count(len(blast.Occurrences), "occurrence"), blast.Target, files)
	}
	resolved := 0
	for _, caller := range blast.Callers {
		if caller.Confidence == graph.Resolved {
			resolved++
		}
	}
	counts := []string{phrase.Count(resolved, "caller")}
	if candidates := len(blast.Callers) - resolved; candidates > 0 {
		counts = append(counts, phrase.Count(candidates, "candidate"))
	}
	counts = append(counts, phrase.Count(len(blast.Callees), "callee"), phrase.Count(len(blast.Tests), "test"))
	return strings.Join(counts, ", ") + " in " + files
}

func capped(record ledger.Record) ledger.Record {
	record.Text = phrase.Cut(record.Text, recordedText)
	record.Files = firstOf(record.Files, recordedFiles)
	return record
}

func firstOf[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// sourceNote says how a look-up ended and how far its source can be trusted.
func sourceNote(ending string, from graph.Provenance) string {
	source := strings.TrimSpace("source: " + string(from.Source) + " " + from.Origin)
	if from.Source == graph.SourceText {
		source = "text-level: matches, not callers"
	}
	return phrase.Join("; ", append([]string{ending, source}, from.Warnings...)...)
}
