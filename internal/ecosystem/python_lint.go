package ecosystem

import (
	"strings"
)

// pythonTool is a linter or formatter, and whether the project uses it.
type pythonTool struct {
	program, args string
	isUsed        bool
}

func pythonLint(p folder) string {
	settings := pythonSettings(p)
	flake8Args := ""
	for _, env := range virtualEnvNames {
		if p.has(env + "/" + venvConfig) {
			flake8Args = " --extend-exclude " + env
		}
	}
	hasRuffSettings := p.hasAny("ruff.toml", ".ruff.toml") || strings.Contains(settings, "[tool.ruff")
	return firstInstalledTool(p,
		pythonTool{"ruff", " check --no-fix .", hasRuffSettings || checksName(p, `ruff[ -]check|id: ruff\s*$`)},
		pythonTool{"flake8", flake8Args, p.has(".flake8") || strings.Contains(settings, "[flake8]") || checksName(p, "flake8")})
}

func pythonCheckFormat(p folder) string {
	return firstInstalledTool(p,
		pythonTool{"ruff", " format --check .", checksName(p, "ruff[ -]format")},
		pythonTool{"black", " --check .", checksName(p, "black") || strings.Contains(pythonSettings(p), "[tool.black]")})
}

func firstInstalledTool(p folder, tools ...pythonTool) string {
	for _, tool := range tools {
		if !tool.isUsed {
			continue
		}
		if own := virtualEnvProgram(p, tool.program); own != "" {
			return own + tool.args
		}
		if installed(tool.program) {
			return tool.program + tool.args
		}
	}
	return ""
}
