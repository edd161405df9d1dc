package ecosystem

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// pythonTool is a linter or a format check.
type pythonTool struct {
	// command is its program and subcommand.
	command string
	// flags keep it from editing, and from checking a named file that its settings leave out.
	flags   []string
	hookIDs []string
	isUsed  bool
}

func pythonLint(t lintTarget) string {
	settings := pythonSettings(t.folder)
	hasRuffSettings := t.hasAny("ruff.toml", ".ruff.toml") || strings.Contains(settings, "[tool.ruff")
	return firstInstalledTool(t,
		pythonTool{
			command: "ruff check", flags: []string{"--no-fix", "--force-exclude"}, hookIDs: []string{"ruff", "ruff-check"},
			isUsed: hasRuffSettings || checksName(t.folder, `ruff[ -]check|id: ruff\s*$`),
		},
		pythonTool{
			command: "flake8", flags: flake8Flags(t), hookIDs: []string{"flake8"},
			isUsed: t.has(".flake8") || strings.Contains(settings, "[flake8]") || checksName(t.folder, "flake8"),
		})
}

// flake8Flags keeps a check of the whole project out of its virtual environment.
func flake8Flags(t lintTarget) []string {
	for _, env := range virtualEnvNames {
		if t.has(env + "/" + venvConfig) {
			return []string{"--extend-exclude=" + env}
		}
	}
	return nil
}

func pythonCheckFormat(t lintTarget) string {
	return firstInstalledTool(t,
		pythonTool{
			command: "ruff format", flags: []string{"--check", "--force-exclude"}, hookIDs: []string{"ruff-format"},
			isUsed: checksName(t.folder, "ruff[ -]format"),
		},
		pythonTool{
			command: "black", flags: []string{"--check"}, hookIDs: []string{"black"},
			isUsed: checksName(t.folder, "black") || strings.Contains(pythonSettings(t.folder), "[tool.black]"),
		})
}

func firstInstalledTool(t lintTarget, tools ...pythonTool) string {
	for _, tool := range tools {
		words := strings.Fields(tool.command)
		own := virtualEnvProgram(t.folder, words[0])
		if !tool.isUsed || own == "" && !installed(words[0]) {
			continue
		}
		words[0] = cmp.Or(own, words[0])
		call := ownCall(t.folder, tool.command, tool.hookIDs...)
		words = append(words, call.flags...)
		for _, flag := range tool.flags {
			if !slices.Contains(words, flag) {
				words = append(words, flag)
			}
		}
		checked := cmp.Or(t.coveredBy(call).files(), shell.Join(call.paths...), ".")
		return strings.Join(append(words, checked), " ")
	}
	return ""
}
