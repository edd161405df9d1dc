package ecosystem

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// suiteRules say how an ecosystem runs the tests that a change can affect, and a few of them again.
type suiteRules struct {
	// affected returns the lines that run the tests which the project's changed files can affect, the nearest first.
	// The default is all of the project's tests.
	affected func(p folder, changed []string) []string
	// nearestFirst means that in a large project the tests near the change run before those of affected.
	nearestFirst bool
	// member describes a project as a member of a workspace. The tests of the members that need it are affected too.
	member func(p folder) workspaceMember
	// workspace returns the folders of the members of the workspace that is declared in p, if there is one.
	workspace func(p folder) []folder
	// only rewrites the words of a command so that it runs these tests, and as few others as its runner allows. It
	// returns nil for another ecosystem's command.
	only func(words []string, tests []testcase.ID) []string
	// stopsEarly reports whether a command of this ecosystem, or the project's settings for it, end a run at a failure.
	stopsEarly func(p folder, words []string) bool
}

// AffectedTests returns the run of the tests that the changed files can affect, in every project that has such a file.
// It is empty when no way to run them is known.
func AffectedTests(repo fs.FS, changed []string) []invocation.Invocation {
	var run, ofDependents []invocation.Invocation
	for _, eco := range table {
		projects, filesIn := eco.changedProjects(repo, changed)
		for _, p := range projects {
			lines := slices.Concat(eco.nearestTests(p, filesIn[p.dir]), eco.affectedLines(p, filesIn[p.dir]))
			run = append(run, p.run(slices.Compact(lines)...)...)
		}
		for _, p := range eco.dependents(projects) {
			// A changed dependency can affect as much as a changed manifest.
			ofDependents = append(ofDependents, p.run(eco.affectedLines(p, eco.manifests)...)...)
		}
	}
	run = append(run, ofDependents...)
	if len(run) == 0 {
		return guessSuite(repo, changed)
	}
	return run
}

// changedProjects groups the changed files by this ecosystem's projects. Data and settings count for the project that
// they lie in, but only a change to its source or its manifest makes a project one of the changed ones.
func (e Ecosystem) changedProjects(repo fs.FS, changed []string) (projects []folder, filesIn map[string][]string) {
	filesIn = map[string][]string{}
	for _, file := range changed {
		p, hasManifest := e.projectOf(repo, file)
		for hasManifest && p.dir != "." && IsTest(p.dir+"/x") { // a fixture belongs to the project around it
			p, hasManifest = e.projectOf(repo, p.dir)
		}
		if IsVendored(file) || !hasManifest && !e.manifestOptional {
			continue
		}
		filesIn[p.dir] = append(filesIn[p.dir], p.relative(file))
		isOwn := slices.Contains(e.extensions, path.Ext(file)) || slices.Contains(e.manifests, path.Base(file))
		if isOwn && !slices.ContainsFunc(projects, func(known folder) bool { return known.dir == p.dir }) {
			projects = append(projects, p)
		}
	}
	return projects, filesIn
}

func (e Ecosystem) affectedLines(p folder, changed []string) []string {
	if e.suite.affected != nil {
		return e.suite.affected(p, changed)
	}
	if line := e.testAll(p); line != "" {
		return []string{line}
	}
	// The project has no command for all its tests, so its test files are named.
	return e.runThoseWithTests(p, e.filesAmongTests(p))
}

// filesAmongTests lists the project's source files that belong to its tests.
func (e Ecosystem) filesAmongTests(p folder) []string {
	var files []string
	p.walk(e.manifests, func(file string) {
		if slices.Contains(e.extensions, path.Ext(file)) && IsTest(p.fromTop(file)) {
			files = append(files, file)
		}
	})
	return files
}

func (e Ecosystem) runThoseWithTests(p folder, candidates []string) []string {
	var files []testFile
	for _, file := range candidates {
		if e.holdsTests(p, file) {
			files = append(files, testFile{path: file})
		}
	}
	if len(files) == 0 {
		return nil
	}
	return e.testFiles(p, files)
}

// walk visits the project's own files: not those of dependencies, hidden folders or the projects inside it.
func (p folder) walk(manifests []string, visit func(file string)) {
	_ = fs.WalkDir(p.repo, p.dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == p.dir:
		case !entry.IsDir():
			visit(p.relative(name))
		case strings.HasPrefix(entry.Name(), "."), IsVendored(name + "/x"), folder{repo: p.repo, dir: name}.hasManifest(manifests):
			return fs.SkipDir
		}
		return nil // what cannot be read has no tests
	})
}

// MostSelected is how many tests Only names at most. More would make the line too long.
const MostSelected = 200

// Only returns the invocation narrowed to some of its tests. A runner that selects by a part of the name may run a few
// more. It reports false, and returns the invocation as it is, for a command that it does not know.
func Only(inv invocation.Invocation, tests []testcase.ID) (invocation.Invocation, bool) {
	preparation, last := shell.CutLastCommand(inv.Line)
	if !onlyBuilds(preparation) {
		return inv, false
	}
	words := shell.PlainCommand(last)
	mayExpand := shell.Join(words...) != last && strings.ContainsAny(last, "$*?~`[{&<")
	if len(words) == 0 || mayExpand || len(tests) == 0 || len(tests) > MostSelected {
		return inv, false
	}
	for _, eco := range table {
		if eco.suite.only == nil {
			continue
		}
		if narrowed := eco.suite.only(slices.Clone(words), tests); narrowed != nil {
			inv.Line = preparation + shell.Join(narrowed...)
			return inv, true
		}
	}
	return inv, false
}

// onlyBuilds reports whether the commands that come before a line's last one run no test.
func onlyBuilds(preparation string) bool {
	commands := shell.Commands(strings.TrimSuffix(strings.TrimSpace(preparation), "&&"))
	return !slices.ContainsFunc(commands, func(words []shell.Word) bool { return words[0].Text != "cmake" })
}

// StopsEarly reports whether an invocation is set to end at a failure, so that later tests may not run.
func StopsEarly(repo fs.FS, inv invocation.Invocation) bool {
	p := folder{repo: repo, dir: path.Clean(inv.Dir)}
	for _, words := range shell.Commands(inv.Line) {
		var texts []string
		for _, word := range words {
			texts = append(texts, word.Text)
		}
		if slices.ContainsFunc(table, func(eco Ecosystem) bool { return eco.suite.stopsEarly != nil && eco.suite.stopsEarly(p, texts) }) {
			return true
		}
	}
	return false
}

// withoutFlag removes a flag and its value, whether that follows it as a word or after an equals sign.
func withoutFlag(words []string, flag string) []string {
	var kept []string
	for i := 0; i < len(words); i++ {
		if words[i] == flag {
			i++
		} else if !strings.HasPrefix(words[i], flag+"=") {
			kept = append(kept, words[i])
		}
	}
	return kept
}

// ownNames lists what each test is called in its source, each name once.
func ownNames(tests []testcase.ID) []string {
	var names []string
	for _, test := range tests {
		names = append(names, test.Path[len(test.Path)-1])
	}
	return distinct.Sorted(names)
}

func runs(words []string, program string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return path.Base(word) == program })
}
