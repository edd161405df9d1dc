package agent

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	quotedCommand = lazyre.New("`drill-tui [^`\n]+`")
	ownVerdict    = lazyre.New(",? or record a person's[^.;\n]*--verdict[^.;\n]*")
	sameName      = []string{"start", "error", "locate", "blast", "diff", "search", "prove", "run", "record", "review", "pr", "gate", "todo"}
)

// ToolWords rewords advice for an agent: commands become tools, and what only a person may do is no longer offered.
// The text never grows.
func ToolWords(advice string) string {
	return quotedCommand().ReplaceAllStringFunc(ownVerdict().ReplaceAllString(advice, ""), func(quoted string) string {
		words := slices.Concat(strings.Fields(strings.Trim(quoted, "`"))[1:], []string{"", "", ""})
		switch name := words[0]; {
		case name == "waive":
			return "a person's waiver"
		case name == "jobs" && words[1] == "list":
			return "job_list"
		case name == "record" && words[1] != "":
			return "drill_record kind=" + words[1]
		case name == "run" && words[1] == "--hygiene":
			return "drill_run kind=hygiene"
		case name == "run" && words[1] == "--arm":
			return "drill_run arm=" + words[2]
		case slices.Contains(sameName, name):
			return "drill_" + name
		}
		return quoted
	})
}
