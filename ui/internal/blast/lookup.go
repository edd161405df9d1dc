package blast

import (
	"cmp"
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// answer is the result of a look-up, ready to show.
type answer struct {
	title, summary string
	// source says which engine answered.
	source   string
	warnings []string
	nodes    []*node
	// record writes the answer to the ledger. It is nil if the answer is not evidence.
	record pane.Func[bool]
}

// theChange is the target that stands for the branch's diff.
const theChange = ""

func lookUp(target string) pane.Func[answer] {
	if target == theChange {
		return lookUpDiff
	}
	return lookUpSymbol(target)
}

func lookUpSymbol(target string) pane.Func[answer] {
	return func(ctx context.Context, d *model.Drill) (answer, error) {
		blast, err := d.Blast(ctx, target, 0)
		found := answer{
			title:    target,
			summary:  model.BlastSummary(blast),
			source:   draw.Dotted(fmt.Sprint("depth ", blast.Depth), string(blast.Source), blast.Origin),
			warnings: blast.Warnings,
			nodes:    blastNodes(blast),
		}
		switch {
		case blast.Ambiguous:
			found.summary = phrase.Count(len(blast.Definitions), "definition")
		case !blast.Found():
			found.summary = "nothing here has that name"
		default:
			found.record = func(ctx context.Context, d *model.Drill) (bool, error) { return d.RecordBlast(ctx, blast) }
			if len(blast.Definitions) > 0 {
				found.title = cmp.Or(blast.Definitions[0].Qualified, target)
			}
		}
		return found, err
	}
}

func lookUpDiff(ctx context.Context, d *model.Drill) (answer, error) {
	diff, err := d.Diff(ctx, model.DiffRequest{})
	found := answer{title: "The change", summary: diff.Summary(), source: string(diff.Source), warnings: diff.Warnings, nodes: diffNodes(diff)}
	if diff.Note != "" {
		found.warnings = append(found.warnings, diff.Note)
	}
	if diff.Empty() {
		found.summary = "nothing differs from the base yet"
	} else {
		found.record = func(ctx context.Context, d *model.Drill) (bool, error) { return d.RecordDiff(ctx, diff) }
	}
	return found, err
}

func lookUpText(query graph.Query) pane.Func[answer] {
	return func(ctx context.Context, d *model.Drill) (answer, error) {
		result, err := d.Search(ctx, query)
		found := answer{
			title:    query.Pattern,
			source:   result.Engine,
			warnings: result.Warnings,
			nodes:    nodesOf(result.Hits, hitNode),
			summary:  fmt.Sprintf("%s in %s", phrase.Count(len(result.Hits), "hit"), phrase.Count(len(result.Files), "file")),
		}
		if result.Truncated {
			found.summary = "the first " + found.summary
		}
		if len(result.Hits) > 0 {
			found.record = func(ctx context.Context, d *model.Drill) (bool, error) {
				return d.RecordSearch(ctx, result, ledger.KindBlast, "")
			}
		}
		return found, err
	}
}
