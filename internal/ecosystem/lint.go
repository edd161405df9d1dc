package ecosystem

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

// GuessLinter guesses the run of the linter and the format check of the project at the repository's top. It leaves out
// what is not installed.
func GuessLinter(repo fs.FS) []invocation.Invocation {
	top := topOf(repo)
	firstAnswer := func(rule func(Ecosystem) func(folder) string) string {
		return askAtTop(top, func(eco Ecosystem) string {
			if ask := rule(eco); ask != nil {
				return ask(top)
			}
			return ""
		}, "")
	}
	linter := makeTarget(top, "lint")
	if linter == "" {
		linter = firstAnswer(func(eco Ecosystem) func(folder) string { return eco.lint })
	}
	return top.run(linter, firstAnswer(func(eco Ecosystem) func(folder) string { return eco.checkFormat }))
}

// checkFiles are globs for the files in which a project says which checks it runs.
var checkFiles = []string{
	".pre-commit-config.yaml", ".github/workflows/*.y*ml", ".gitlab-ci.yml", ".circleci/config.yml",
	"Makefile", "justfile", "tox.ini", "noxfile.py",
}

// checksName reports whether the project's CI, pre-commit settings or scripts name a tool outside a comment. The tool is
// a regular expression.
func checksName(p folder, tool string) bool {
	named := regexp.MustCompile(`(?m)^[^#\n]*\b(?:` + tool + `)\b`)
	var text strings.Builder
	for _, glob := range checkFiles {
		files, _ := fs.Glob(p.repo, globIn(p.dir, glob)) // the globs are valid
		for _, file := range files {
			text.WriteString(topOf(p.repo).read(file) + "\n")
		}
	}
	return named.MatchString(text.String())
}
