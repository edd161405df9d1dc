package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// shownRows is how many rows a section of a look-up shows without --all.
const shownRows = 25

func (a *app) locateCommand() *cobra.Command {
	var noRecord bool
	cmd := &cobra.Command{
		Use:   "locate SYMBOL|FILE:LINE",
		Short: "Find where a name is defined, or what a line is part of",
		Example: `  drill-tui locate Cart.Average
  drill-tui locate cart/total.go:42`,
		Args: cobra.ExactArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) (err error) {
			var result struct {
				graph.Location
				Recorded bool `json:"recorded"`
			}
			result.Location, err = d.Locate(ctx, args[0])
			if err == nil && !noRecord {
				result.Recorded, err = d.RecordLocation(ctx, result.Location)
			}
			found := len(result.Definitions) > 0
			if err == nil {
				err = present(a, result, func(p *printer) {
					p.table(p.definitionRows(result.Definitions, result.At))
					if !found {
						p.notFound(result.Target)
					}
					p.provenance(result.Provenance, found, result.Recorded, "localize")
				})
			}
			return cmp.Or(err, answer(found))
		}),
	}
	cmd.Flags().BoolVar(&noRecord, "no-record", false, "do not record the answer as the localize gate")
	return cmd
}

func (a *app) blastCommand() *cobra.Command {
	var (
		depth         int
		noRecord, all bool
	)
	cmd := &cobra.Command{
		Use:   "blast SYMBOL|FILE:LINE",
		Short: "List what calls a symbol, what it calls, and the tests that reach it",
		Example: `  drill-tui blast Cart.Average
  drill-tui blast cart/total.go:42 --depth 1`,
		Args: cobra.ExactArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) (err error) {
			var result struct {
				graph.Blast
				Recorded bool `json:"recorded"`
			}
			result.Blast, err = d.Blast(ctx, args[0], depth)
			if err == nil && !noRecord {
				result.Recorded, err = d.RecordBlast(ctx, result.Blast)
			}
			if err == nil {
				err = present(a, result, func(p *printer) {
					p.blast(result.Blast, all)
					p.provenance(result.Provenance, result.Found(), result.Recorded, "blast")
				})
			}
			return cmp.Or(err, answer(result.Found()))
		}),
	}
	cmd.Flags().IntVar(&depth, "depth", 0, "follow callers `N` levels (default: c2g_depth, 3)")
	cmd.Flags().BoolVar(&noRecord, "no-record", false, "do not record the answer as the blast gate")
	cmd.Flags().BoolVar(&all, "all", false, "show every row of a long list")
	return cmd
}

// definitionRows also repeats the line that was asked for, if there is one and the definition starts elsewhere.
func (p *printer) definitionRows(definitions []graph.Definition, asked *graph.Place) (rows [][]string) {
	for _, d := range definitions {
		kind := termtext.Line(string(d.Kind))
		if asked != nil && asked.Line != d.Line {
			kind += fmt.Sprintf(" around line %d", asked.Line)
		}
		rows = append(rows, []string{p.accent(termtext.Line(d.Place())), p.strong(symbolName(d.Qualified)), p.muted(kind)})
	}
	return rows
}

// symbolName keeps the titles of nested tests from widening a whole table.
func symbolName(qualified string) string { return phrase.Cut(termtext.Line(qualified), 72) }

func (p *printer) notFound(target string) {
	if i := strings.LastIndexByte(target, ':'); i > 0 && strings.Trim(target[i+1:], "0123456789") == "" {
		p.linef("No definition is around %s. Name a line inside one, or a symbol.", termtext.Line(target))
		return
	}
	p.linef("Nothing here defines %s. Check its spelling, or look for it with `drill-tui search -i`.", termtext.Line(target))
}

func (p *printer) blast(blast graph.Blast, all bool) {
	p.firstRows(p.definitionRows(blast.Definitions, blast.At), all)
	switch {
	case blast.Ambiguous:
		p.line()
		p.linef("The name has %d definitions. Choose one, as in `drill-tui blast %s`.", len(blast.Definitions), termtext.Line(blast.Definitions[0].Place()))
		return
	case !blast.Found():
		p.notFound(blast.Target)
		return
	case blast.Source == graph.SourceText:
		p.linef("No definition of %s can be parsed, so these lines only have the word.", termtext.Line(blast.Target))
		p.section("Occurrences", p.hitRows(blast.Occurrences, "  "), all)
	default:
		var callers [][]string
		for _, c := range blast.Callers {
			remark := p.confidence(c.Confidence)
			if !c.Call {
				remark = strings.TrimSpace(remark + " " + p.muted("use"))
			}
			callers = append(callers, []string{"  " + termtext.Line(fmt.Sprintf("%s:%d", c.File, c.Line)), cmp.Or(symbolName(c.Qualified), p.muted("top level")), remark})
		}
		p.section("Callers", callers, all)
		p.section("Callees", p.reachedRows(blast.Callees), all)
		p.section("Callers of those", p.reachedRows(slices.DeleteFunc(slices.Clone(blast.Impact), func(r graph.Reached) bool { return r.Depth == 1 })), all)
		p.section("Tests that reach it", p.reachedRows(blast.Tests), all)
	}
	p.line()
	if blast.Truncated {
		p.line(p.warn("There is more than is listed."))
	}
	p.line(termtext.Line(model.BlastSummary(blast)) + ".")
}

func (p *printer) reachedRows(reached []graph.Reached) (rows [][]string) {
	for _, r := range reached {
		rows = append(rows, []string{"  " + termtext.Line(r.Place()), symbolName(r.Qualified), p.route(r.Depth, r.Via), p.confidence(r.Confidence)})
	}
	return rows
}

func (p *printer) route(depth int, via string) string {
	if depth < 2 {
		return ""
	}
	return p.muted("through " + termtext.Line(via))
}

func (p *printer) confidence(confidence graph.Confidence) string {
	if confidence == graph.Resolved {
		return ""
	}
	return p.warn(string(confidence))
}

func (p *printer) hitRows(hits []graph.Hit, indent string) (rows [][]string) {
	for _, hit := range hits {
		rows = append(rows, []string{indent + p.accent(termtext.Line(fmt.Sprintf("%s:%d", hit.File, hit.Line))), strings.TrimSpace(termtext.Line(hit.Text))})
	}
	return rows
}

// section prints rows under a heading, and nothing when there are none.
func (p *printer) section(heading string, rows [][]string, all bool) {
	if len(rows) == 0 {
		return
	}
	p.line()
	p.line(p.strong(heading))
	p.firstRows(rows, all)
}

func (p *printer) firstRows(rows [][]string, all bool) {
	if all || len(rows) <= shownRows {
		p.table(rows)
		return
	}
	p.table(rows[:shownRows])
	p.line(p.muted("  ⋯ " + phrase.Count(len(rows)-shownRows, "more row") + "; --all shows them"))
}

func (p *printer) lookupWarnings(warnings []string) {
	for _, warning := range warnings {
		p.line(p.warn("Warning: " + termtext.Line(warning) + "."))
	}
}

// provenance ends a look-up: its warnings and, for a hit, its source and the gate that it closed.
func (p *printer) provenance(from graph.Provenance, found, recorded bool, gate string) {
	p.lookupWarnings(from.Warnings)
	if !found {
		return
	}
	text := fmt.Sprintf("Source: %s.", from.Source)
	if recorded {
		text += " Recorded as " + gate + "."
	}
	p.line(p.muted(text))
}
