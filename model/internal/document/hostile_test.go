package document

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

var attacks = []string{
	"|", `\|`, `\`, "`", "``", "```", "\n```\n", "\n~~~\n", "\n", "\n\n", "\r", " ", "\n    ", "\n# ", "# ", "- ", "1. ", "> ", "\n---\n", "===", "[ ] ",
	"</details>", "<script>alert(1)</script>", "<img src=x>", "<!--", "<https://a.example>", "![x](y)", "[x](y)", "[x]: y", "[", "]", "(y)", ": y", "[ab] ", "[^1]", "**", "_", "__", "~~", "$",
	"@everyone", "@org/team", "&#64;all", "fixes #1", "https://a.example/x", "www.a.example", "a@b.example", "\x1b]0;title\a", "\u202e", "x",
}

// documentsWith puts one text in every place where outside text can stand.
func documentsWith(outside string) string {
	d := readyDrill()
	d.Task, d.Goal, d.Base, d.Next, d.FailureMatch = outside, outside, outside, outside, outside
	d.Records = append(d.Records, ledger.Record{Text: outside, By: outside, Waiver: &ledger.Waiver{Gate: outside, Code: outside}})
	d.Records[1].Files = []string{outside}
	for _, record := range []*ledger.Record{d.Gates[3].Record, d.Gates[5].Record, d.Gates[6].Record} {
		record.Cmd, record.Text, record.By, record.Role, record.Outcome, record.TS = outside, outside, outside, outside, outside, outside
	}
	d.Gates[5].OK, d.Gates[5].Detail, d.Gates[5].Summary = false, outside, outside
	d.Changed[0].Path, d.Edges[0].Text, d.Edges[0].Command = outside+".go", outside, outside
	d.Unnoticed, d.Unverified = []string{outside}, []string{outside}
	d.Failure = Failure{Test: outside, Text: outside}
	d.Fixed = []Test{{Name: outside, Place: outside}}
	d.EditedTests = []EditedTest{{Function: outside + "_edited", File: outside}}
	d.Gates[3].Record.EditRare().AlsoPassOnBase = []string{outside}
	act := blocker.Act{By: outside, Commit: "3333333"}
	d.Blockers = []blocker.Blocker{{Text: outside, Raised: act, Resolved: &act}}
	tests := []ledger.TestName{{Name: outside}}
	gate.SetSuite(&d.Verdict, &ledger.Record{Cmd: outside, Suite: &ledger.Suite{Weakened: tests, Rewritten: tests, NotCompiling: []string{outside}}})
	gate.Raise(d.Gate(gate.Green), []gate.Doubt{
		{Code: gate.TestWeakened, Waiver: outside, WaivedBy: outside}, {Code: gate.BreaksTests, Message: outside, Waiver: outside, WaivedBy: outside},
	})
	gate.Warn(&d.Verdict, gate.Warning{Text: outside}, gate.Warning{Text: outside, ForMaintainer: outside})
	summary := Proof{Red: outside, Cmd: outside, Failure: d.Failure, FailureMatch: outside, Rate: outside, Suite: d.Suite, AlsoPassOnBase: []string{outside}}
	return blocks(JoinTitle(d.Title(outside), d.Body("Because.", "")), d.Report(), summary.Markdown())
}

// parse returns how often each kind of structure occurs, and the words that GitHub would scan for mentions.
func parse(markdown string) (structure map[string]int, words string) {
	source := []byte(markdown)
	structure = map[string]int{}
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			words += " "
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			if entering {
				words += string(util.ResolveNumericReferences(node.Segment.Value(source)))
			}
		default:
			structure[fmt.Sprint(node.Kind(), " with content: ", node.HasChildren())]++
			words += " "
		}
		return ast.WalkContinue, nil
	})
	return structure, words
}

var actedOn = regexp.MustCompile(`(?:^|\W)@\w|fixes #1\b|[\x00-\x08\x1b\x{202e}]`)

func hostileTexts() []string {
	var texts []string
	for _, attack := range attacks {
		texts = append(texts, attack+"x", "x"+attack, attack+"x"+attack)
	}
	random := rand.New(rand.NewPCG(5, 5))
	for range 400 {
		var mixed strings.Builder
		for range 2 + random.IntN(8) {
			mixed.WriteString(attacks[random.IntN(len(attacks))])
		}
		texts = append(texts, mixed.String()+"x")
	}
	return texts
}

func TestHostileTextStaysText(t *testing.T) {
	testrepo.Long(t)
	harmless, _ := parse(documentsWith("harmless"))
	for _, outside := range hostileTexts() {
		markdown := documentsWith(outside)
		structure, words := parse(markdown)
		if !maps.Equal(structure, harmless) {
			t.Fatalf("%q changed the structure from\n%v to\n%v in\n%s", outside, harmless, structure, markdown)
		}
		if found := actedOn.FindString(words); found != "" {
			t.Fatalf("%q left %q live in\n%s", outside, found, markdown)
		}
	}
}

func TestTheAuthorsReasonCannotHideWhatFollows(t *testing.T) {
	harmless, _ := parse(readyDrill().Body("harmless", ""))
	for _, reason := range hostileTexts() {
		markdown := readyDrill().Body(reason, "")
		structure, words := parse(markdown)
		for _, kind := range []string{"Heading with content: true", "Table with content: true", "HTMLBlock with content: false", "RawHTML with content: false", "Image with content: true"} {
			if structure[kind] != harmless[kind] || strings.Contains(words, " @everyone") {
				t.Fatalf("%q changed %s or mentions someone in\n%s", reason, kind, markdown)
			}
		}
	}
}

func TestOrdinaryTextIsLeftReadable(t *testing.T) {
	for _, line := range []string{"fix(cart): return zero, a > b & c!", "Call `Sum(a|b)` in snake_case_name.", "1.5 times -v", "[parser] Check a[i]"} {
		if got := escape(line, false); got != line {
			t.Errorf("got %q for %q", got, line)
		}
	}
}
