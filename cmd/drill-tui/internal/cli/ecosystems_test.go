package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// ecosystemTitles are the names that a reader knows the ecosystems by.
var ecosystemTitles = map[string]string{
	"go": "Go", "cargo": "Rust", "python": "Python", "node": "Node.js", "jvm": "Java", "ruby": "Ruby", "php": "PHP", "cmake": "C, C++", "bats": "Shell",
}

func ecosystemsTable(t *testing.T) string {
	table := "| Project | Callers | Suspects by coverage | Debugger | Tested with |\n|---|---|---|---|---|\n"
	word := map[bool]string{true: "yes", false: "no"}
	for _, eco := range ecosystem.AllAbilities() {
		isParsed := syntaxtree.LanguageOf("file"+eco.Extension) != syntaxtree.None
		table += fmt.Sprintf("| %s | %s | %s | %s | %s |\n",
			cmp.Or(ecosystemTitles[eco.Name], eco.Name), word[isParsed], word[eco.Coverage], word[eco.Debugger], testedRunners(t, eco.Name))
	}
	return table
}

// testedRunners goes by the samples of TestEcosystemsConform. The runner of NAME.txtar is the first program that it
// needs, and NAME-RUNNER.txtar names its own.
func testedRunners(t *testing.T, name string) string {
	prefix := "../../../../runner/testdata/ecosystems/" + name
	sample, err := os.ReadFile(prefix + ".txtar")
	needs := regexp.MustCompile(`(?m)^needs = \["([^"]+)"`).FindSubmatch(sample)
	if needs == nil {
		t.Fatalf("the sample of %s names no program that it needs: %v", name, err)
	}
	runners := []string{string(needs[1])}
	others, _ := filepath.Glob(prefix + "-*.txtar")
	for _, file := range others {
		runner := strings.TrimSuffix(strings.TrimPrefix(file, prefix+"-"), ".txtar")
		runners = append(runners, strings.TrimSuffix(runner, "-workspace"))
	}
	return strings.Join(runners, ", ")
}
