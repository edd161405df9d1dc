package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

const (
	maxFrames = 40
	// maxListed keeps a hub's thousand callers out of an agent's context.
	maxListed = 200
	maxHits   = 2000
)

// listed is each for lists that may be long. It says how many it left out.
func listed[T any](items []T, describe func(T) string) []string {
	lines := each(items[:min(len(items), maxListed)], describe)
	if len(items) > maxListed {
		lines = append(lines, fmt.Sprintf("… and %d more", len(items)-maxListed))
	}
	return lines
}

// place is FILE:LINE and whichever of the remarks are not empty.
func place(file string, line int, remarks ...string) string {
	return phrase.Join(" ", fmt.Sprintf("%s:%d", file, line), phrase.Join(" ", remarks...))
}

func unlessResolved(confidence graph.Confidence) string {
	if confidence == graph.Resolved {
		return ""
	}
	return "(" + string(confidence) + ")"
}

type (
	traceIn struct {
		inTask
		Error      string `json:"error" jsonschema:"the failure's text, unedited"`
		Repo       string `json:"repo,omitempty" jsonschema:"by default the task's repository"`
		Record     *bool  `json:"record,omitempty" jsonschema:"true by default"`
		MaxResolve int    `json:"maxResolve,omitempty" jsonschema:"how many frames to list: 12 by default, 40 at most"`
	}
	traceOut struct {
		Message    string   `json:"message,omitempty"`
		Top        string   `json:"top,omitempty" jsonschema:"the frame to read first"`
		Frames     []string `json:"frames" jsonschema:"those that are not in dependencies, innermost first"`
		Resolved   int      `json:"resolved"`
		Unresolved int      `json:"unresolved"`
		External   int      `json:"external"`
		Recorded   bool     `json:"recorded"`
		Sources    string   `json:"sources"`
		Warnings   []string `json:"warnings"`
		gatesAndNext
	}
)

func (c *call) trace(ctx context.Context, in traceIn) (out traceOut, err error) {
	drill, err := c.drill.For(ctx, in.Repo)
	if err != nil {
		return out, err
	}
	trace, err := drill.Trace(ctx, []byte(in.Error))
	if err == nil && unlessFalse(in.Record) {
		out.Recorded, err = drill.Localize(ctx, trace)
	}
	out.Message = trace.Message
	out.Frames = []string{}
	out.Warnings = texts(trace.Warnings)
	for _, frame := range trace.Frames {
		switch frame.Origin {
		case graph.OriginExternal:
			out.External++
			continue
		case graph.OriginRepo:
			out.Resolved++
			out.Sources = cmp.Or(out.Sources, string(frame.Source))
			if frame.Drift != "" {
				frame.Qualified += " (" + frame.DriftText() + ")"
			}
		case graph.OriginUnknown:
			out.Unresolved++
			frame.Qualified += " (not placed in this repository)"
		}
		if len(out.Frames) < min(cmp.Or(max(in.MaxResolve, 0), drill.Config().ErrorMaxResolve), maxFrames) {
			out.Frames = append(out.Frames, place(frame.File, frame.Line, strings.TrimSpace(frame.Qualified)))
		}
	}
	if top := trace.Top; top != nil {
		out.Top = place(top.File, top.Line, top.Qualified)
	}
	return out, err
}

type (
	locateIn struct {
		inTask
		Symbol string `json:"symbol,omitempty" jsonschema:"a name, bare or as in Cart.Average"`
		File   string `json:"file,omitempty" jsonschema:"narrows symbol; or, with line, stands in for it"`
		Line   int    `json:"line,omitempty"`
	}
	locateOut struct {
		Found    bool         `json:"found"`
		Results  []string     `json:"results"`
		Source   graph.Source `json:"source"`
		Warnings []string     `json:"warnings"`
		gatesAndNext
	}
)

func (c *call) locate(ctx context.Context, in locateIn) (locateOut, error) {
	target := inFile(in.File, in.Symbol)
	if in.File != "" && in.Line > 0 {
		target = place(in.File, in.Line)
	} else if in.Symbol == "" {
		return locateOut{}, errors.New("give a symbol, or a file with a line")
	}
	location, err := c.drill.Locate(ctx, target)
	if err == nil {
		_, err = c.drill.RecordLocation(ctx, location)
	}
	return locateOut{
		Found: len(location.Definitions) > 0, Results: listed(location.Definitions, describeDefinition),
		Source: location.Source, Warnings: texts(location.Warnings),
	}, err
}

func inFile(file, symbol string) string {
	if file == "" {
		return symbol
	}
	return file + ":" + symbol
}

func describeDefinition(d graph.Definition) string {
	return place(d.File, d.Line, string(d.Kind), d.Qualified)
}

func describeReached(r graph.Reached) string {
	return place(r.File, r.Line, r.Qualified, unlessResolved(r.Confidence))
}

func describeHit(hit graph.Hit) string {
	return fmt.Sprintf("%s:%d: %s", hit.File, hit.Line, strings.TrimSpace(hit.Text))
}

type (
	blastIn struct {
		inTask
		Symbol string `json:"symbol"`
		File   string `json:"file,omitempty" jsonschema:"the file that defines it, where the name has several definitions"`
		Depth  int    `json:"depth,omitempty" jsonschema:"how far to follow callers; 3 by default"`
	}
	blastOut struct {
		Symbol      string       `json:"symbol"`
		Definitions []string     `json:"definitions"`
		Callers     []string     `json:"callers" jsonschema:"a candidate fits by name only"`
		Impact      []string     `json:"impact"`
		Callees     []string     `json:"callees"`
		Tests       []string     `json:"tests"`
		Occurrences []string     `json:"occurrences,omitempty" jsonschema:"lines with the word, when no definition is known"`
		FileCount   int          `json:"fileCount"`
		Source      graph.Source `json:"source"`
		Warnings    []string     `json:"warnings"`
		gatesAndNext
	}
)

func (c *call) blast(ctx context.Context, in blastIn) (blastOut, error) {
	blast, err := c.drill.Blast(ctx, inFile(in.File, in.Symbol), in.Depth)
	if err == nil {
		_, err = c.drill.RecordBlast(ctx, blast)
	}
	out := blastOut{
		Symbol: in.Symbol, Definitions: listed(blast.Definitions, describeDefinition),
		Callers: listed(blast.Callers, func(c graph.Caller) string { return place(c.File, c.Line, c.Qualified, unlessResolved(c.Confidence)) }),
		Impact:  listed(blast.Impact, describeReached), Callees: listed(blast.Callees, describeReached), Tests: listed(blast.Tests, describeReached),
		Occurrences: listed(blast.Occurrences, describeHit), FileCount: len(blast.Files()), Source: blast.Source, Warnings: texts(blast.Warnings),
	}
	if blast.Ambiguous {
		out.Warnings = append(out.Warnings, "the name has several definitions, so no callers were looked for; call again with file, or a qualified name")
	}
	return out, err
}

type (
	diffIn struct {
		inTask
		Base   string `json:"base,omitempty" jsonschema:"by default the task's"`
		Depth  int    `json:"depth,omitempty" jsonschema:"how far to follow dependents; 2 by default"`
		Record *bool  `json:"record,omitempty" jsonschema:"true by default"`
	}
	diffOut struct {
		Base      string   `json:"base"`
		Changed   []string `json:"changed"`
		Deleted   []string `json:"deleted"`
		Ripple    []string `json:"ripple" jsonschema:"the files that depend on the changed ones, nearest first"`
		Checklist []string `json:"checklist"`
		Recorded  bool     `json:"recorded"`
		Note      string   `json:"note"`
		gatesAndNext
	}
)

func (c *call) diff(ctx context.Context, in diffIn) (out diffOut, err error) {
	if c.Pass != nil {
		in.Base = cmp.Or(in.Base, c.Pass.Base())
	}
	diff, err := c.drill.Diff(ctx, model.DiffRequest{Base: in.Base, Depth: in.Depth})
	out = diffOut{
		Base: diff.Base, Changed: texts(diff.Changed), Deleted: texts(diff.Deleted), Checklist: texts(diff.Checklist),
		Ripple: listed(diff.Ripple, func(d graph.Dependent) string { return d.File }), Note: cmp.Or(diff.Note, diff.Summary()),
	}
	if err == nil && unlessFalse(in.Record) {
		out.Recorded, err = c.drill.RecordDiff(ctx, diff)
	}
	return out, err
}

type (
	searchIn struct {
		inTask
		Pattern    string       `json:"pattern" jsonschema:"a regular expression, unless fixed"`
		Glob       string       `json:"glob,omitempty"`
		Fixed      bool         `json:"fixed,omitempty"`
		Word       bool         `json:"word,omitempty"`
		IgnoreCase bool         `json:"ignoreCase,omitempty"`
		Kind       ledger.Kind  `json:"kind,omitempty" jsonschema:"record the hits as locate, blast or edge; none by default"`
		Stage      ledger.Stage `json:"stage,omitempty" jsonschema:"by default the kind's own"`
		MaxHits    int          `json:"maxHits,omitempty" jsonschema:"200 by default"`
	}
	searchOut struct {
		Engine    string   `json:"engine"`
		Program   string   `json:"bin"`
		Hits      []string `json:"hits"`
		Files     []string `json:"files"`
		Truncated bool     `json:"truncated"`
		Recorded  string   `json:"recorded" jsonschema:"KIND@STAGE, or empty"`
		Note      string   `json:"note"`
		gatesAndNext
	}
)

func (c *call) search(ctx context.Context, in searchIn) (searchOut, error) {
	query := graph.Query{Pattern: in.Pattern, Fixed: in.Fixed, Word: in.Word, IgnoreCase: in.IgnoreCase, MaxHits: min(max(in.MaxHits, 0), maxHits)}
	if in.Glob != "" {
		query.Globs = []string{in.Glob}
	}
	found, err := c.drill.Search(ctx, query)
	out := searchOut{
		Engine: found.Engine, Program: found.Program, Hits: each(found.Hits, describeHit), Files: texts(found.Files),
		Truncated: found.Truncated, Note: strings.Join(found.Warnings, "; "),
	}
	if err != nil || in.Kind == "" || in.Kind == "none" {
		return out, err
	}
	recorded, err := c.drill.RecordSearch(ctx, found, in.Kind, in.Stage)
	if recorded {
		out.Recorded = fmt.Sprintf("%s@%s", in.Kind, cmp.Or(in.Stage, in.Kind.Stage()))
	}
	return out, err
}
