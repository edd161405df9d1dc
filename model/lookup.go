package model

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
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

// SearchResult is the hits of a text search.
type SearchResult struct {
	graph.SearchResult
	Files []string `json:"files"`

	query graph.Query
}

// Search finds text in the repository. With MaxHits 0 it returns the configured number.
func (d *Drill) Search(ctx context.Context, query graph.Query) (SearchResult, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return SearchResult{}, err
	}
	query.MaxHits = cmp.Or(query.MaxHits, d.config.SearchMaxHits)
	result := SearchResult{Files: []string{}, query: query}
	result.SearchResult, err = d.graph(t).Search(ctx, query)
	for _, hit := range result.Hits {
		result.Files = append(result.Files, hit.File)
	}
	result.Files = slices.Compact(result.Files)
	return result, err
}

// CheckSearchKind says why hits cannot be recorded as this kind, if they cannot.
func CheckSearchKind(kind ledger.Kind) error {
	if kind != ledger.KindLocate && kind != ledger.KindBlast && kind != ledger.KindEdge {
		return fmt.Errorf("a search cannot be recorded as %q; use locate, blast or edge", kind)
	}
	return nil
}

// RecordSearch records an answer of Search as locate, blast or edge evidence. The stage is the kind's own when empty.
func (d *Drill) RecordSearch(ctx context.Context, result SearchResult, kind ledger.Kind, stage ledger.Stage) (bool, error) {
	if err := CheckSearchKind(kind); err != nil {
		return false, err
	}
	record := ledger.Record{Kind: kind, Stage: stage, Cmd: searchCommand(result)}
	var lines []string
	for _, hit := range result.Hits[:min(len(result.Hits), recordedHits)] {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", hit.File, hit.Line, strings.TrimSpace(hit.Text)))
	}
	if lines != nil {
		record.Files, record.Text = result.Files, strings.Join(lines, "\n")
	}
	record.Note = lookupNote(phrase.Count(len(result.Hits), "hit"), graph.Provenance{Source: graph.SourceText, Warnings: result.Warnings})
	return d.recordAnswer(ctx, record)
}

func searchCommand(result SearchResult) string {
	words, query := []string{result.Engine}, result.query
	for i, set := range []bool{query.Fixed, query.Word, query.IgnoreCase} {
		if set {
			words = append(words, []string{"-F", "-w", "-i"}[i])
		}
	}
	for _, glob := range query.Globs {
		words = append(words, "--glob", glob)
	}
	return shell.Join(append(words, "--", query.Pattern)...)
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
	return strings.TrimPrefix(strings.Join(slices.Concat([]string{outcome, source}, from.Warnings), "; "), "; ")
}

// fromTop lets the file in a target be named from the user's folder too.
func (d *Drill) fromTop(t *task, target string) string {
	file, rest, found := strings.Cut(target, ":")
	if _, err := os.Stat(filepath.Join(t.root, file)); !found || err == nil {
		return target
	}
	if info, err := os.Stat(d.absolute(file)); err == nil && !info.IsDir() {
		if relative, err := filepath.Rel(t.root, d.absolute(file)); err == nil && filepath.IsLocal(relative) {
			return relative + ":" + rest
		}
	}
	return target
}

// graph returns the code graph of the task's repository.
func (d *Drill) graph(t *task) *graph.Graph {
	d.memory.mutex.Lock()
	defer d.memory.mutex.Unlock()
	if d.memory.graphs[t.root] == nil {
		d.memory.graphs[t.root] = graph.Open(d.graphOptions(t.root))
	}
	return d.memory.graphs[t.root]
}

func (d *Drill) graphOptions(root string) graph.Options {
	c := d.config
	options := graph.Options{
		Root: root, CacheDir: c.CacheDir, C2G: c.C2GEnabled, C2GDir: c.C2GCacheDir, ShardMap: c.EmbedRepoMap,
		Search: graph.SearchTools{
			Engine: c.SearchEngine, Ripgrep: c.RgBin, Tgrep: c.TgrepBin, AutoIndex: c.AutoIndex && !d.options.ReadOnly,
			IndexDir: cmp.Or(c.TgrepIndexDir, filepath.Join(c.CacheDir, "tgrep")),
		},
	}
	if c.EmbedEnabled {
		options.MergedStore = c.EmbedStore
	}
	return options
}
