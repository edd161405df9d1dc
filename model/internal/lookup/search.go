package lookup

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
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// SearchResult is the hits of a text search.
type SearchResult struct {
	graph.SearchResult
	Files []string `json:"files"`

	query graph.Query
}

// Search finds text in the repository. With MaxHits 0 it returns the configured number.
func Search(ctx context.Context, t *task.Task, query graph.Query) (SearchResult, error) {
	query.MaxHits = cmp.Or(query.MaxHits, t.Config().SearchMaxHits)
	found, err := t.Graph().Search(ctx, query)
	files := []string{}
	for _, hit := range found.Hits {
		files = append(files, hit.File)
	}
	return SearchResult{SearchResult: found, Files: slices.Compact(files), query: query}, err
}

// CheckSearchKind says why hits cannot be recorded as this kind, if they cannot.
func CheckSearchKind(kind ledger.Kind) error {
	if kind != ledger.KindLocate && kind != ledger.KindBlast && kind != ledger.KindEdge {
		return fmt.Errorf("a search cannot be recorded as %q; use locate, blast or edge", kind)
	}
	return nil
}

// SearchRecord is the record of an answer of Search.
func SearchRecord(result SearchResult, kind ledger.Kind, stage ledger.Stage) ledger.Record {
	record := ledger.Record{Kind: kind, Stage: stage, Cmd: searchCommand(result)}
	var lines []string
	for _, hit := range firstOf(result.Hits, recordedHits) {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", hit.File, hit.Line, strings.TrimSpace(hit.Text)))
	}
	if lines != nil {
		record.Files = result.Files
		record.Text = strings.Join(lines, "\n")
	}
	record.Note = sourceNote(phrase.Count(len(result.Hits), "hit"), graph.Provenance{Source: graph.SourceText, Warnings: result.Warnings})
	return capped(record)
}

func searchCommand(result SearchResult) string {
	query := result.query
	words := []string{result.Engine}
	if query.Fixed {
		words = append(words, "-F")
	}
	if query.Word {
		words = append(words, "-w")
	}
	if query.IgnoreCase {
		words = append(words, "-i")
	}
	for _, glob := range query.Globs {
		words = append(words, "--glob", glob)
	}
	return shell.Join(append(words, "--", query.Pattern)...)
}
