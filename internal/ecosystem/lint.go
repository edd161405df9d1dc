package ecosystem

import (
	"io/fs"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// lintRule returns the shell line of one of a project's checks, or "" if the project has none that is installed.
type lintRule func(lintTarget) string

// lintTarget is a project, and what to check in it.
type lintTarget struct {
	folder
	// changed are the project's changed files, deleted ones too. Without any, the whole project is checked.
	changed []string
	// extensions are those of the files that the tool reads. Without any, it is given all.
	extensions []string
}

// mostLinted is how many files a check names at most. With more, it runs on the whole project.
const mostLinted = 100

// dataFolders hold source files that tests read, and that may be wrong on purpose.
var dataFolders = []string{"testdata", "test_data", "test-data", "fixtures", "__fixtures__"}

// Check is one linter or format check.
type Check struct {
	// Dir is where it starts; "" is the top.
	Dir, Line string
	// whole is the line for the whole project. It is the same whichever files have changed.
	whole string
}

// GuessLinter guesses the linter and the format check of each project that has changed files, on those files where the
// tool allows it. If no project has any, it checks the one at the top whole. It passes over what is not installed, and
// over the unusable checks of an earlier guess.
func GuessLinter(repo fs.FS, changed []string, unusable []Check) []Check {
	usable := func(rules ...lintRule) checker {
		return func(t lintTarget) Check {
			for _, rule := range rules {
				if check := rule.checkOf(t); check.Line != "" && !slices.ContainsFunc(unusable, check.isSameAs) {
					return check
				}
			}
			return Check{}
		}
	}
	checks := []Check{usable(makeLint)(lintTarget{folder: topOf(repo)})}
	if checks[0].Line == "" {
		checks = guessChecks(repo, changed, func(eco Ecosystem) checker { return usable(eco.lint, eco.basicLint) })
	}
	return append(checks, guessChecks(repo, changed, func(eco Ecosystem) checker { return usable(eco.checkFormat) })...)
}

// checker returns a target's check, or the zero value.
type checker func(lintTarget) Check

func (rule lintRule) checkOf(t lintTarget) Check {
	if rule == nil {
		return Check{}
	}
	check := Check{Dir: t.name(), Line: rule(t)}
	t.changed = nil
	check.whole = rule(t)
	return check
}

func (c Check) isSameAs(other Check) bool { return c.Dir == other.Dir && c.whole == other.whole }

func guessChecks(repo fs.FS, changed []string, checkerOf func(Ecosystem) checker) []Check {
	var checks []Check
	hasChangedProject := false
	for _, eco := range table {
		projects, filesIn := eco.changedProjects(repo, changed)
		hasChangedProject = hasChangedProject || len(projects) > 0
		for _, target := range eco.lintTargets(checkerOf(eco), projects, filesIn) {
			checks = append(checks, checkerOf(eco)(target))
		}
	}
	if hasChangedProject {
		return checks
	}
	top := topOf(repo)
	checkWhole := func(eco Ecosystem) string {
		return checkerOf(eco)(lintTarget{folder: top, extensions: eco.extensions}).Line
	}
	if line := askAtTop(top, checkWhole, ""); line != "" {
		return []Check{{Line: line, whole: line}}
	}
	return nil
}

// lintTargets gives each project's files to the nearest folder that has the check. In a workspace that is often the top.
func (e Ecosystem) lintTargets(check checker, projects []folder, filesIn map[string][]string) []lintTarget {
	var targets []lintTarget
	for _, p := range projects {
		owners := p.andParents()
		nearest := slices.IndexFunc(owners, func(owner folder) bool {
			hasProject := owner.dir == p.dir || owner.hasManifest(e.manifests)
			return hasProject && check(lintTarget{folder: owner, extensions: e.extensions}).Line != ""
		})
		if nearest < 0 {
			continue
		}
		owner := owners[nearest]
		at := slices.IndexFunc(targets, func(known lintTarget) bool { return known.dir == owner.dir })
		if at < 0 {
			at = len(targets)
			targets = append(targets, lintTarget{folder: owner, extensions: e.extensions})
		}
		for _, file := range filesIn[p.dir] {
			if !inFolder(file, dataFolders) {
				targets[at].changed = append(targets[at].changed, owner.relative(p.fromTop(file)))
			}
		}
	}
	return targets
}

// files returns the changed files that exist, as arguments. It is "" if the whole project is to be checked.
func (t lintTarget) files() string {
	var arguments []string
	for _, file := range t.changed {
		isRead := len(t.extensions) == 0 || slices.Contains(t.extensions, path.Ext(file))
		if isRead && t.hasRegularFile(file) {
			arguments = append(arguments, operand(file))
		}
	}
	if len(arguments) > mostLinted {
		return ""
	}
	return shell.Join(arguments...)
}

// coveredBy returns the target without the changed files that the project's own call leaves out.
func (t lintTarget) coveredBy(call toolCall) lintTarget {
	t.changed = slices.DeleteFunc(slices.Clone(t.changed), func(file string) bool { return !call.covers(file) })
	return t
}

// onFilesOrTracked returns the line for a tool that cannot search a folder. It gets the changed files, or else all that
// git tracks.
func (t lintTarget) onFilesOrTracked(tool string) string {
	if files := t.files(); files != "" {
		return tool + " " + files
	}
	var globs []string
	for _, extension := range t.extensions {
		globs = append(globs, "*"+extension)
	}
	return "git ls-files -z " + shell.Join(globs...) + " | xargs -0 " + tool
}
