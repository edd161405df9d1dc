package ecosystem

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

const preCommitSettings = ".pre-commit-config.yaml"

// checkFiles are globs for the files in which a project says which checks it runs.
var checkFiles = []string{
	preCommitSettings, ".github/workflows/*.y*ml", ".gitlab-ci.yml", ".circleci/config.yml",
	"Makefile", "justfile", "tox.ini", "noxfile.py",
}

// readChecks joins the check files of the project and of the repository.
func readChecks(p folder) string {
	var text strings.Builder
	for _, dir := range distinct.Sorted([]string{".", p.dir}) {
		for _, glob := range checkFiles {
			files, _ := fs.Glob(p.repo, globIn(dir, glob)) // the globs are valid
			for _, file := range files {
				text.WriteString(topOf(p.repo).read(file) + "\n")
			}
		}
	}
	return text.String()
}

// checksName reports whether the project's checks name a tool, outside a comment and without a version, which
// would only make it a dependency. The tool is a regular expression.
func checksName(p folder, tool string) bool {
	return regexp.MustCompile(`(?m)^[^#\n]*\b(?:` + tool + `)(?:$|[^\w=<>~])`).MatchString(readChecks(p))
}

// toolCall is how a project calls one of its checks. The zero value checks every file.
type toolCall struct {
	// flags are as they are written in a shell line.
	flags []string
	// paths are folders, files and globs.
	paths []string
	// excluded are regular expressions for the files that are left out.
	excluded []string
}

// flagsWithPath are the flags whose value could be taken for a path to check.
var flagsWithPath = []string{
	"--config", "--exclude", "--extend-exclude", "--ignore", "--ignore-path", "--ignore-pattern", "--cache-location", "--plugin",
}

// splitCall tells the paths among a tool's arguments from its flags.
func splitCall(p folder, arguments []shell.Word) toolCall {
	var call toolCall
	for i, word := range arguments {
		isValue := i > 0 && slices.Contains(flagsWithPath, arguments[i-1].Text)
		isFlag := isValue || strings.HasPrefix(word.Text, "-") || strings.HasPrefix(word.Text, "!")
		if !isFlag && (p.has(word.Text) || strings.Contains(word.Text, "*")) {
			call.paths = append(call.paths, path.Clean(word.Text))
		} else {
			call.flags = append(call.flags, word.Source)
		}
	}
	return call
}

// covers reports whether the call checks a file.
func (c toolCall) covers(file string) bool {
	excludes := func(pattern string) bool {
		matches, _ := regexp.MatchString(pattern, file) // one that Go cannot read excludes nothing
		return pattern != "" && matches
	}
	holds := func(glob string) bool {
		return glob == "." || doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	}
	return !slices.ContainsFunc(c.excluded, excludes) && (len(c.paths) == 0 || slices.ContainsFunc(c.paths, holds))
}

// editsFiles matches a command that is no check, because it repairs what it finds.
var editsFiles = lazyre.New(`--(?:fix|write|autocorrect)\b|\s-w\b`)

// cannotBeRepeated matches arguments with variables of make, tox or the CI, and those of a call that checks nothing.
var cannotBeRepeated = lazyre.New("[${`]|--(?:exit-zero|version|output-f)")

// ownCall returns how the project calls a tool: as the pre-commit hook with one of these ids, or else in the first line
// of its checks that gives it flags or paths.
func ownCall(p folder, tool string, hookIDs ...string) toolCall {
	if call, found := preCommitCall(p, hookIDs); found {
		return call
	}
	called := regexp.MustCompile(`(?m)^[^#\n]*\b` + tool + `( +[^\n]+)$`)
	for _, match := range called.FindAllStringSubmatch(readChecks(p), -1) {
		line, arguments := match[0], match[1]
		commands := shell.Commands("tool" + arguments)
		isCheck := !strings.Contains(line, "install") && !editsFiles().MatchString(arguments)
		if !isCheck || cannotBeRepeated().MatchString(arguments) || len(commands) == 0 {
			continue
		}
		call := splitCall(p, commands[0][1:])
		isProse := len(call.flags) > 0 && !strings.HasPrefix(call.flags[0], "-")
		if !isProse && len(call.flags)+len(call.paths) > 0 {
			return call
		}
	}
	return toolCall{}
}

func preCommitCall(p folder, hookIDs []string) (call toolCall, found bool) {
	var settings struct {
		Exclude string
		Repos   []struct {
			Hooks []struct {
				ID, Exclude string
				Args        []string
			}
		}
	}
	_ = yaml.Unmarshal([]byte(p.read(preCommitSettings)), &settings) // pre-commit will say what is wrong with it
	for _, repo := range settings.Repos {
		for _, hook := range repo.Hooks {
			if !slices.Contains(hookIDs, hook.ID) {
				continue
			}
			call.excluded = []string{settings.Exclude, hook.Exclude}
			for _, argument := range hook.Args {
				if isAboutRepairs := strings.Contains(argument, "-fix"); !isAboutRepairs {
					call.flags = append(call.flags, shell.Quote(argument))
				}
			}
			return call, true
		}
	}
	return toolCall{}, false
}
