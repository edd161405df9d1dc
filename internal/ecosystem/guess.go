package ecosystem

import (
	"io/fs"
	"os/exec"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

// GuessTests guesses the narrowest run of the tests among the changed files. With no test among them it is a project's
// whole suite, and empty when that is unknown too.
//
// before returns what a file held before the change, "" for a new one. It lets the guess name single tests, and may be nil.
func GuessTests(repo fs.FS, changed []string, before func(file string) string) []invocation.Invocation {
	var run []invocation.Invocation
	for _, tests := range changedTestsByProject(repo, changed, before) {
		run = append(run, tests.run()...)
	}
	if len(run) > 0 {
		return run
	}
	if run := guessTestsOfData(repo, changed); len(run) > 0 {
		return run
	}
	return guessSuite(repo, changed)
}

// OtherGuesses returns further runs of the same tests as GuessTests, the likeliest first. They are for when its run does
// not get as far as a test.
func OtherGuesses(repo fs.FS, changed []string, before func(file string) string) [][]invocation.Invocation {
	var waysByProject [][][]invocation.Invocation
	mostWays := 0
	for _, tests := range changedTestsByProject(repo, changed, before) {
		ways := tests.ways()
		waysByProject = append(waysByProject, ways)
		mostWays = max(mostWays, len(ways))
	}
	var guesses [][]invocation.Invocation
	for n := 1; n < mostWays; n++ {
		var run []invocation.Invocation
		for _, ways := range waysByProject {
			if n < len(ways) {
				run = append(run, ways[n]...)
			} else {
				run = append(run, ways[0]...)
			}
		}
		guesses = append(guesses, run)
	}
	return guesses
}

// WhyNotRunHere returns a sentence if a test file cannot run on this machine, whatever the command. Otherwise it is "".
func WhyNotRunHere(repo fs.FS, file string) string {
	eco := ofFile(file)
	if eco.whyNotRunHere == nil {
		return ""
	}
	p, holdsTests := eco.testProjectOf(repo, file)
	if !holdsTests {
		return ""
	}
	return eco.whyNotRunHere(p, p.relative(file))
}

// TestsInFile guesses the run of one test file, or of a few named tests in it. It is empty for any other file.
func TestsInFile(repo fs.FS, file string, names ...string) []invocation.Invocation {
	if !isOwnFile(repo, file) {
		return nil
	}
	for _, eco := range table {
		if p, holdsTests := eco.testProjectOf(repo, file); holdsTests {
			selected := testFile{path: p.relative(file), names: names}
			return p.run(eco.testFiles(p, []testFile{selected})...)
		}
	}
	return nil
}

// NeedsTestNames reports whether the file's runner cannot run a single file, so that only names narrow TestsInFile.
func NeedsTestNames(file string) bool { return ofFile(file).needsTestNames }

// isOwnFile says whether a file exists and is not part of a dependency.
func isOwnFile(repo fs.FS, file string) bool {
	return topOf(repo).hasRegularFile(file) && !IsVendored(file)
}

// testProjectOf says whether a file holds tests of this ecosystem, and returns their project.
func (e Ecosystem) testProjectOf(repo fs.FS, file string) (p folder, holdsTests bool) {
	if !slices.Contains(e.extensions, path.Ext(file)) {
		return folder{}, false
	}
	p, _ = e.projectOf(repo, file)
	return p, e.holdsTests(p, p.relative(file))
}

// isTestSupport says whether a file belongs to the tests without holding any, as their data and helpers do.
func isTestSupport(repo fs.FS, file string) bool {
	return IsTest(file) && !slices.ContainsFunc(table, func(eco Ecosystem) bool {
		_, holdsTests := eco.testProjectOf(repo, file)
		return holdsTests
	})
}

// projectTests are the test files of one project that are to run.
type projectTests struct {
	eco     *Ecosystem
	project folder
	files   []testFile
}

func (t projectTests) run() []invocation.Invocation {
	return t.project.run(t.eco.testFiles(t.project, t.files)...)
}

// ways returns run and then the other ways, each once.
func (t projectTests) ways() [][]invocation.Invocation {
	ways := [][]invocation.Invocation{t.run()}
	if t.eco.otherWays == nil {
		return ways
	}
	for _, way := range t.eco.otherWays(t.project, t.files) {
		isSame := func(known []invocation.Invocation) bool {
			return invocation.ShellLine(known) == invocation.ShellLine(way)
		}
		if len(way) > 0 && !slices.ContainsFunc(ways, isSame) {
			ways = append(ways, way)
		}
	}
	return ways
}

func changedTestsByProject(repo fs.FS, changed []string, before func(string) string) []projectTests {
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !isOwnFile(repo, file) })
	isEditedSupport := func(file string) bool { return isTestSupport(repo, file) && before(file) != "" }
	if before != nil && slices.ContainsFunc(changed, isEditedSupport) {
		before = nil // any test may read that data or call that helper, so none is singled out
	}
	var tests []projectTests
	for i := range table {
		tests = append(tests, table[i].changedTestsByProject(repo, changed, before)...)
	}
	return tests
}

func (e *Ecosystem) changedTestsByProject(repo fs.FS, changed []string, before func(string) string) []projectTests {
	var projects []folder
	filesIn := map[string][]testFile{}
	for _, file := range changed {
		p, holdsTests := e.testProjectOf(repo, file)
		if !holdsTests {
			continue
		}
		selected := testFile{path: p.relative(file)}
		if before != nil {
			old := testPart(file, before(file))
			now := testPart(file, p.read(selected.path))
			if old == now && !IsTest(file) {
				continue // only the code beside the tests changed
			}
			selected.names = e.changedTests(file, old, now)
		}
		if filesIn[p.dir] == nil {
			projects = append(projects, p)
		}
		filesIn[p.dir] = append(filesIn[p.dir], selected)
	}
	var tests []projectTests
	for _, p := range projects {
		tests = append(tests, projectTests{eco: e, project: p, files: filesIn[p.dir]})
	}
	return tests
}

// testPart returns all of a test file, and of any other file the tests that are written beside its code.
func testPart(file, source string) string {
	if IsTest(file) {
		return source
	}
	_, tests := testsource.CutInlineTests(file, source)
	return tests
}

// guessTestsOfData runs the tests that read the changed data, in the first project that has such tests.
func guessTestsOfData(repo fs.FS, changed []string) []invocation.Invocation {
	for _, eco := range table {
		if eco.testData == nil {
			continue
		}
		if run := eco.testData(repo, changed); len(run) > 0 {
			return run
		}
	}
	return nil
}

// guessSuite prefers the project that a changed file is in, then the one at the top.
func guessSuite(repo fs.FS, changed []string) []invocation.Invocation {
	for _, file := range changed {
		for _, eco := range table {
			if !slices.Contains(eco.extensions, path.Ext(file)) {
				continue
			}
			p, found := eco.projectOf(repo, file)
			isFixture := IsTest(p.dir + "/x")
			if !found || isFixture {
				continue
			}
			if line := eco.testAll(p); line != "" {
				return p.run(line)
			}
		}
	}
	top := topOf(repo)
	testAll := func(eco Ecosystem) string { return eco.testAll(top) }
	return top.run(askAtTop(top, testAll, makeTarget(top, "test", "check")))
}

// askAtTop returns the first answer of the ecosystems that have a manifest at the top. Next comes the fallback, and
// last the ecosystems that need no manifest.
func askAtTop(top folder, ask func(Ecosystem) string, fallback string) string {
	for _, eco := range table {
		if !top.hasManifest(eco.manifests) {
			continue
		}
		if line := ask(eco); line != "" {
			return line
		}
	}
	if fallback != "" {
		return fallback
	}
	for _, eco := range table {
		if !eco.manifestOptional {
			continue
		}
		if line := ask(eco); line != "" {
			return line
		}
	}
	return ""
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
