package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/ledger"
)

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
