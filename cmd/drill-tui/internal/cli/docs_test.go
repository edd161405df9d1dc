package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

func newRoot() *cobra.Command {
	root := (&app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}).rootCommand()
	root.InitDefaultCompletionCmd()
	return root
}

// pages returns the README and the docs, by path.
func pages(t *testing.T) map[string]string {
	const top = "../../../.."
	files, _ := filepath.Glob(top + "/docs/*.md")
	texts := map[string]string{}
	for _, file := range append(files, top+"/README.md") {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[file] = string(text)
	}
	return texts
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

func settingsTable() string {
	table := "| Key | Default | Meaning |\n|---|---|---|\n"
	for _, setting := range config.Settings() {
		fallback, help := "", setting.Help
		if setting.Default != "" {
			fallback = "`" + setting.Default + "`"
		}
		if setting.Personal {
			help += " Ignored in `.drill.toml`."
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", setting.Key, fallback, cell(help))
	}
	return table
}

func commandSections(command *cobra.Command) string {
	text := fmt.Sprintf("### `%s`\n\n%s.\n\n", strings.TrimSuffix(command.UseLine(), " [flags]"), command.Short)
	rows := ""
	command.LocalFlags().VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + value)
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		if !f.Hidden {
			rows += fmt.Sprintf("| `%s` | %s |\n", cell(name), cell(usage))
		}
	})
	if rows != "" {
		text += "| Flag | Meaning |\n|---|---|\n" + rows + "\n"
	}
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() && command.Name() != "completion" {
			text += commandSections(child)
		}
	}
	return text
}

func TestGeneratedDocsAreUpToDate(t *testing.T) {
	parts := map[string]string{
		"settings": settingsTable(), "keys": ui.KeyReference(), "commands": commandSections(newRoot()), "ecosystems": ecosystemsTable(t),
	}
	marked := regexp.MustCompile(`(?s)<!-- generated: (\w+) -->\n.*?<!-- end -->`)
	for file, text := range pages(t) {
		fresh := marked.ReplaceAllStringFunc(text, func(part string) string {
			name := marked.FindStringSubmatch(part)[1]
			defer delete(parts, name)
			return fmt.Sprintf("<!-- generated: %s -->\n%s\n<!-- end -->", name, strings.TrimSpace(parts[name]))
		})
		if fresh != text && (!*update || os.WriteFile(file, []byte(fresh), 0o644) != nil) {
			t.Errorf("%s is out of date; run `make docs`", file)
		}
	}
	for name := range parts {
		t.Errorf("no page has the %s", name)
	}
}

func TestEveryCommandAndFlagInTheDocsExists(t *testing.T) {
	mention, generated := regexp.MustCompile("(?m)(?:^|`|[$|:] )drill-tui ([^`\n#|]+)"), regexp.MustCompile(`(?s)<!-- generated.*?<!-- end -->`)
	for file, text := range pages(t) {
		code := strings.Join(regexp.MustCompile("(?s)```.*?```|`[^`]+`").FindAllString(generated.ReplaceAllString(text, ""), -1), "\n")
		for _, found := range mention.FindAllStringSubmatch(code, -1) {
			words := strings.Fields(found[1])
			if dash := slices.Index(words, "--"); dash >= 0 {
				words = words[:dash]
			}
			command, _, err := newRoot().Find(words)
			for _, word := range words {
				if name, isFlag := strings.CutPrefix(strings.Split(word, "=")[0], "--"); err == nil && isFlag && name != "help" && command.Flag(name) == nil {
					err = fmt.Errorf("no flag %s", word)
				}
			}
			if err != nil {
				t.Errorf("%s: %q: %v", file, found[0], err)
			}
		}
	}
}

func TestEverySettingInTheDocsLoads(t *testing.T) {
	for file, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```toml( theme)?\n(.*?)```").FindAllStringSubmatch(text, -1) {
			example := filepath.Join(t.TempDir(), config.RepoFile)
			err := os.WriteFile(example, []byte(block[2]), 0o644)
			if err == nil && block[1] != "" {
				_, err = themes.Load(example)
			} else if err == nil {
				_, err = config.Load(filepath.Dir(example))
			}
			if err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
}

func TestEveryDoubtHasAHeading(t *testing.T) {
	source, err := os.ReadFile("../../../../model/internal/gate/doubt.go")
	codes := regexp.MustCompile(`Code = "([a-z-]+)"`).FindAllSubmatch(source, -1)
	if len(codes) == 0 {
		t.Fatalf("no doubt was found: %v", err)
	}
	page := pages(t)["../../../../docs/gates.md"]
	for _, code := range codes {
		if !strings.Contains(page, "\n### `"+string(code[1])+"`\n") {
			t.Errorf("docs/gates.md has no heading for %s", code[1])
		}
	}
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	for file, text := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(file), link[1])); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
}
