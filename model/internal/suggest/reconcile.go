package suggest

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

var (
	expectedCount = lazyre.New(`(?ms)^## Expected count\b.*?\b(\d+) PASS`)
	runnerName    = lazyre.New(`(?i)^(run[-_.]?(all|smokes?|tests?|suites?)\b.*\.(\w?[jt]s|sh|py)|makefile|package\.json)$`)
)

// DriftKind is a way in which the suites disagree with what is said of them.
type DriftKind string

// The kinds of drift.
const (
	CountMissing DriftKind = "count-missing" // a suite has no count, while those beside it do
	TestGone     DriftKind = "test-gone"     // a count's test file is gone
	TreeDiffers  DriftKind = "tree-differs"  // the files define another number of tests
	RunDiffers   DriftKind = "run-differs"   // the latest run passed another number
	NeverRun     DriftKind = "never-run"     // the runner of the suites beside it leaves it out
	NotInGreen   DriftKind = "not-in-green"  // green did not pass a test that the change touches
)

// Drift is one disagreement.
type Drift struct {
	Kind    DriftKind `json:"kind"`
	File    string    `json:"file"`
	Message string    `json:"message"`
}

// Tree is the repository and its runs, as a reconciliation reads them.
type Tree struct {
	Files  []string // sorted; all of them exist
	Read   func(file string) []byte
	IsTest func(file string) bool
	// Passed is how many tests passed in the latest run of one suite's folder alone.
	Passed func(dir string) (count int, known bool)

	Changes []graph.Change
	// Green reports whether the latest green run passed a test. It is nil without a run that names its tests.
	Green func(name string) bool
}

// Reconciliation compares the counts that the suites' READMEs give with the files and the runs.
type Reconciliation struct {
	// Expected is the suites that state a count, and Actual those that have a test file.
	Expected int     `json:"expected"`
	Actual   int     `json:"actual"`
	Drift    []Drift `json:"drift"`
}

// suite is a folder of tests whose README may claim a count.
type suite struct {
	dir, readme string
	claimed     int
	tests       []string
}

// Reconcile finds every drift.
func Reconcile(tree Tree) Reconciliation {
	r := Reconciliation{Drift: []Drift{}}
	suites := tree.suites()
	for _, s := range suites {
		if s.readme != "" {
			r.Expected++
		}
		if len(s.tests) > 0 {
			r.Actual++
		}
		r.Drift = append(r.Drift, tree.countDrift(s)...)
	}
	r.Drift = append(append(r.Drift, tree.neverRun(suites)...), tree.notInGreen()...)
	return r
}

// suites lists the folders that claim a count, and the folders of tests beside them.
func (t Tree) suites() (suites []suite) {
	parents := map[string]bool{}
	for _, file := range t.Files {
		if path.Base(file) != "README.md" || isExcluded(project.Listed(t.Files), file) {
			continue
		}
		if m := expectedCount().FindSubmatch(t.Read(file)); m != nil {
			claimed, _ := strconv.Atoi(string(m[1]))
			suites = append(suites, suite{dir: path.Dir(file), readme: file, claimed: claimed})
			parents[path.Dir(path.Dir(file))] = true
		}
	}
	for _, file := range t.Files {
		dir := path.Dir(file)
		if !parents[path.Dir(dir)] || !t.isSuiteFile(file) {
			continue
		}
		at := slices.IndexFunc(suites, func(s suite) bool { return s.dir == dir })
		if at < 0 {
			at = len(suites)
			suites = append(suites, suite{dir: dir})
		}
		suites[at].tests = append(suites[at].tests, file)
	}
	return suites
}

func (t Tree) isSuiteFile(file string) bool {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return !isExcluded(project.Listed(t.Files), file) && (name == "Test" || t.IsTest(path.Base(file)) || t.IsTest(file) && len(t.testsOf(file)) > 0)
}

func (t Tree) testsOf(file string) []graph.Definition {
	return slices.DeleteFunc(graph.Outline(file, t.Read(file)), func(d graph.Definition) bool { return !d.Test })
}

func (t Tree) countDrift(s suite) []Drift {
	switch {
	case s.readme == "":
		return []Drift{{CountMissing, s.tests[0], "has no expected count in " + path.Join(s.dir, "README.md")}}
	case len(s.tests) == 0:
		return []Drift{{TestGone, s.readme, fmt.Sprintf("expects %d PASS, but its test file is gone", s.claimed)}}
	}
	// A run's count is preferred, because a loop or a table makes many tests from one definition.
	if passed, known := t.Passed(s.dir); known && passed != s.claimed {
		return []Drift{{RunDiffers, s.readme, fmt.Sprintf("expects %d PASS, but the latest run passed %d", s.claimed, passed)}}
	} else if known {
		return nil
	}
	defined := 0
	for _, file := range s.tests {
		defined += len(t.testsOf(file))
	}
	if defined > 0 && defined != s.claimed {
		return []Drift{{TreeDiffers, s.readme, fmt.Sprintf("expects %d PASS, but the folder defines %s", s.claimed, phrase.Count(defined, "test"))}}
	}
	return nil
}

// neverRun looks for a script that lists the suites by name, and finds those that no such script has.
func (t Tree) neverRun(suites []suite) (drift []Drift) {
	if len(suites) == 0 {
		return nil
	}
	runners := map[string]string{}
	listed := map[string]bool{} // by the suites' parent; by suite
	for _, file := range t.Files {
		if !runnerName().MatchString(path.Base(file)) || isExcluded(project.Listed(t.Files), file) {
			continue
		}
		script := string(t.Read(file))
		for _, s := range suites {
			if s.isListedIn(file, script) {
				runners[path.Dir(s.dir)] = file
				listed[s.dir] = true
			}
		}
	}
	for _, s := range suites {
		if runner := runners[path.Dir(s.dir)]; runner != "" && !listed[s.dir] && len(s.tests) > 0 {
			drift = append(drift, Drift{NeverRun, s.tests[0], "is never run by " + runner})
		}
	}
	return drift
}

// isListedIn accepts Test/Cart as well as the path, since a runner may run a built copy.
func (s suite) isListedIn(runner, script string) bool {
	home := path.Dir(runner)
	if name := path.Base(runner); name != "package.json" && !strings.EqualFold(name, "makefile") {
		home = path.Dir(home) // a script usually lies in a folder of scripts
		if strings.Contains(script, strconv.Quote(path.Base(s.dir))) || strings.Contains(script, "'"+path.Base(s.dir)+"'") {
			return home == "." || strings.HasPrefix(s.dir, home+"/")
		}
	}
	for _, rest := range strings.Split(script, path.Join(path.Base(path.Dir(s.dir)), path.Base(s.dir)))[1:] {
		if rest == "" || strings.ContainsAny(rest[:1], "/\"'` \n") {
			return home == "." || strings.HasPrefix(s.dir, home+"/")
		}
	}
	return false
}

func (t Tree) notInGreen() (drift []Drift) {
	if t.Green == nil {
		return nil
	}
	for _, change := range t.Changes {
		if !t.IsTest(change.File) && !testsource.MayHoldInlineTests(change.File) || isExcluded(project.Listed(t.Files), change.File) {
			continue
		}
		var missed []string
		for _, test := range change.Touched(t.testsOf(change.File)) {
			// A title that is filled in at run time cannot be looked for.
			if !strings.ContainsAny(test.Symbol, "%$\\") && !t.Green(test.Symbol) {
				missed = append(missed, test.Symbol)
			}
		}
		if len(missed) > 0 {
			drift = append(drift, Drift{NotInGreen, change.File, "changes " + phrase.List(missed, 3) + ", which green did not run"})
		}
	}
	return drift
}

// Note names the files that drift, with the counts. It is empty when none does.
func (r Reconciliation) Note() string {
	if len(r.Drift) == 0 {
		return ""
	}
	heading := "The tests and what is said of them disagree:"
	if r.Expected > 0 {
		heading = fmt.Sprintf("The tests and what is said of them disagree (%s expected, %d there):", phrase.Count(r.Expected, "suite"), r.Actual)
	}
	lines := []string{heading}
	for _, drift := range r.Drift {
		lines = append(lines, termtext.Line("- "+drift.File+" "+drift.Message))
	}
	return phrase.Cut(strings.Join(lines, "\n"), MaxNote)
}
