package reviewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/model/internal/document"
)

// Artifact is the file that keeps one review, laid out like dsh-drill's.
type Artifact struct {
	Answer
	Task, Role, Head string
	Provider         string // who reviewed: a person, or a command
	StopReason       string
	Tools            []string // those offered
	ToolCalls        string   // used/budget
	Output           string   // what a program printed
}

const (
	summaryHeading    = "\n## Summary\n"
	blockersHeading   = "\n## Blockers\n"
	unverifiedHeading = "\n## Unverified\n"
	outputHeading     = "\n## Output\n"
)

// Markdown returns the file's content.
func (a Artifact) Markdown() string {
	verdict := "FAIL"
	if a.Pass {
		verdict = "PASS"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "# Review 2 — %s\n\n", a.Task)
	for _, fact := range [][2]string{
		{"verdict", verdict}, {"role", a.Role}, {"provider", a.Provider}, {"tools", strings.Join(a.Tools, ", ")},
		{"stopReason", a.StopReason}, {"toolCalls", a.ToolCalls}, {"head", a.Head},
	} {
		if fact[1] != "" {
			fmt.Fprintf(&out, "%s: %s\n", fact[0], oneLine(fact[1]))
		}
	}
	// A heading in the summary would pass for one of ours when the file is read back.
	out.WriteString(summaryHeading + strings.ReplaceAll("\n"+a.Summary, "\n#", "\n\\#") + "\n")
	out.WriteString(blockersHeading + "\n" + list(a.Blockers) + "\n")
	out.WriteString(unverifiedHeading + "\n" + list(a.Unverified) + "\n")
	if a.Output != "" {
		out.WriteString(outputHeading + "\n" + document.Fence("text", a.Output) + "\n")
	}
	return out.String()
}

func list(items []string) string {
	if len(items) == 0 {
		return "- none"
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + oneLine(item)
	}
	return strings.Join(lines, "\n")
}

// Findings reads the two lists back from an artifact, ours or dsh-drill's. The
// ledger itself only counts the blockers.
func Findings(artifact string) (blockers, unverified []string) {
	items := func(heading string) []string {
		_, section, _ := strings.Cut(artifact, heading)
		section, _, _ = strings.Cut(section, "\n## ")
		if found := listItems(section); !slices.Equal(found, []string{"none"}) {
			return found
		}
		return []string{}
	}
	return items(blockersHeading), items(unverifiedHeading)
}
