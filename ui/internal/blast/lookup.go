package blast

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
	// doubt says where the answer comes from, if that makes it uncertain.
	doubt    string
	warnings []string
	groups   []*node
	// tests are listed last, since they are many. It is nil if the answer is not about code that tests can reach.
	tests *reachingTests
	// record writes the answer to the ledger. It is nil if the answer is not evidence.
	record pane.Func[bool]
}

// reachingTests starts with the near tests. The search for all of them takes longer, and ends after the answer is shown.
type reachingTests struct {
	model.ReachingTests
	target     string
	isComplete bool
}

func (a answer) nodes() []*node {
	var tests *node
	if a.tests != nil {
		tests = group("Tests that reach it", nodesOf(a.tests.Tests, testNode))
	}
	return withoutNil(slices.Concat(a.groups, []*node{tests})...)
}

// counts is the summary with the number of tests.
func (a answer) counts() string {
	switch {
	case a.tests == nil:
		return a.summary
	case !a.tests.isComplete:
		return draw.Dotted(a.summary, "finding the tests")
	case len(a.tests.Tests) == 0:
		return draw.Dotted(a.summary, "no test found")
	}
	return draw.Dotted(a.summary, phrase.Count(len(a.tests.Tests), "test"))
}

// theChange is the target that stands for the branch's diff.
const theChange = ""

func lookUp(target string) pane.Func[answer] {
	if target == theChange {
		return lookUpDiff
	}
	return func(ctx context.Context, d *model.Drill) (answer, error) {
		blast, err := d.Blast(ctx, target, 0)
		return answerOf(blast), err
	}
}

func answerOf(blast graph.Blast) answer {
	found := answer{title: blast.Target, doubt: doubtAbout(blast.Provenance), warnings: blast.Warnings, groups: rootNodes(blast)}
	switch {
	case blast.Ambiguous:
		found.summary = phrase.Count(len(blast.Definitions), "definition")
		found.groups = []*node{group("Which one? Make it the root", nodesOf(blast.Definitions, definitionNode))}
	case len(blast.Definitions) > 0:
		callers := callerNodes(outsideTests(blast))
		found.title = cmp.Or(blast.Definitions[0].Qualified, blast.Target)
		found.summary = draw.Dotted(countCallers(len(blast.Callers), len(callers)), phrase.Count(len(blast.Callees), "callee"))
		found.groups = append(found.groups, group("Callers", callers), group("Callees", nodesOf(blast.Callees, calleeNode)))
		found.tests = &reachingTests{ReachingTests: model.ReachingTests{Tests: blast.Tests}, target: blast.Definitions[0].Place()}
	case len(blast.Occurrences) > 0:
		found.summary = model.BlastSummary(blast)
		found.groups = []*node{group("Occurrences, which may not be callers", nodesOf(blast.Occurrences, hitNode))}
	case blast.At != nil:
		found.summary = "no definition is around this line"
	default:
		found.summary = "nothing here has that name or line"
	}
	if blast.Found() {
		found.record = func(ctx context.Context, d *model.Drill) (bool, error) { return d.RecordBlast(ctx, blast) }
	}
	return found
}

// doubtAbout is "" for an answer that comes from the code as it is now.
func doubtAbout(from graph.Provenance) string {
	switch from.Source {
	case graph.SourceText:
		return "by text search"
	case graph.SourceEmbed:
		return "from a code2graph snapshot"
	}
	return ""
}

func lookUpDiff(ctx context.Context, d *model.Drill) (answer, error) {
	diff, err := d.Diff(ctx, model.DiffRequest{})
	found := answer{title: "The change", summary: "nothing differs from the base yet", warnings: diff.Warnings}
	if diff.Note != "" {
		found.warnings = append(found.warnings, diff.Note)
	}
	if diff.Empty() {
		return found, err
	}
	found.summary = diff.Summary()
	found.doubt = doubtAbout(diff.Provenance)
	found.groups = []*node{
		group("Changed", changedNodes(diff)),
		group("Deleted", nodesOf(diff.Deleted, textNode)),
		group("Dependents", nodesOf(diff.Ripple, dependentNode)),
		group("Worth trying as edge cases", nodesOf(diff.Checklist, textNode)),
	}
	found.tests = &reachingTests{target: theChange}
	found.record = func(ctx context.Context, d *model.Drill) (bool, error) { return d.RecordDiff(ctx, diff) }
	return found, err
}

func lookUpText(query graph.Query) pane.Func[answer] {
	return func(ctx context.Context, d *model.Drill) (answer, error) {
		result, err := d.Search(ctx, query)
		found := answer{
			title:    query.Pattern,
			warnings: result.Warnings,
			groups:   nodesOf(result.Hits, hitNode),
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

// lookUpChildren finds what an item unfolds into: its callers, or for a callee, its own callees.
func lookUpChildren(it item) pane.Func[[]*node] {
	return func(ctx context.Context, d *model.Drill) ([]*node, error) {
		blast, err := d.Blast(ctx, it.target, 1)
		if it.isCallee {
			return nodesOf(blast.Callees, calleeNode), err
		}
		return append(callerNodes(outsideTests(blast)), nodesOf(blast.Tests, testNode)...), err
	}
}

// countCallers counts the tests among the callers too, as the ledger does. The tree lists those apart.
func countCallers(all, outsideTests int) string {
	count := phrase.Count(all, "caller")
	if all == outsideTests {
		return count
	}
	return fmt.Sprintf("%s (%d in tests)", count, all-outsideTests)
}
