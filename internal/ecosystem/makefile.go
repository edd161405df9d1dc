package ecosystem

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// makeRule is a rule of a Makefile, with its variables left as they are written.
type makeRule struct {
	needs  []string
	recipe []string
}

// findMakeRule returns the first rule for a target in the project's Makefile.
func findMakeRule(p folder, target string) (rule makeRule, found bool) {
	makefile := "\n" + p.read("GNUmakefile") + "\n" + p.read("Makefile") + "\n" + p.read("makefile")
	makefile = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r", "").Replace(makefile)
	for _, rest := range strings.Split(makefile, "\n"+target)[1:] {
		rest, hasColon := strings.CutPrefix(strings.TrimLeft(rest, " "), ":")
		if !hasColon || strings.HasPrefix(rest, "=") {
			continue
		}
		lines := strings.Split(rest, "\n")
		needs, _, _ := strings.Cut(lines[0], "#")
		rule.needs = strings.Fields(needs)
		for _, line := range lines[1:] {
			if !strings.HasPrefix(line, "\t") {
				break
			}
			rule.recipe = append(rule.recipe, strings.TrimLeft(line, "\t @-+"))
		}
		return rule, true
	}
	return makeRule{}, false
}

// makeTarget returns the line that makes the first of the targets that the project's Makefile has, or "".
func makeTarget(p folder, targets ...string) string {
	for _, target := range targets {
		if _, found := findMakeRule(p, target); found && installed("make") {
			return "make " + target
		}
	}
	return ""
}

// makeLint returns `make lint` if that is seen to only check. Many such targets download tools or rewrite files.
func makeLint(t lintTarget) string {
	if !onlyChecks(t.folder, "lint", 0) {
		return ""
	}
	return makeTarget(t.folder, "lint")
}

// onlyChecks reports whether a target, and each that it needs, calls only installed programs and edits no file.
// depth is how many targets led to this one.
func onlyChecks(p folder, target string, depth int) bool {
	const deepest = 3
	rule, found := findMakeRule(p, target)
	if !found || depth > deepest {
		return false
	}
	for _, line := range rule.recipe {
		isMissing := func(words []shell.Word) bool { return !canStart(p, words) }
		if editsFiles().MatchString(line) || slices.ContainsFunc(shell.Commands(line), isMissing) {
			return false
		}
	}
	return !slices.ContainsFunc(rule.needs, func(need string) bool { return !onlyChecks(p, need, depth+1) })
}

// canStart reports whether the program of a command in a recipe is known to be there, and installs nothing.
func canStart(p folder, words []shell.Word) bool {
	words = slices.DeleteFunc(slices.Clone(words), func(word shell.Word) bool { return assignment().MatchString(word.Text) })
	if len(words) == 0 {
		return true
	}
	program := words[0].Text
	installs := slices.ContainsFunc(words, func(word shell.Word) bool { return word.Text == "install" })
	switch {
	case installs, slices.Contains([]string{"curl", "wget", "docker"}, program):
		return false
	case strings.Contains(program, "/"):
		return p.hasRegularFile(program)
	}
	return program == "cd" || installed(program)
}
