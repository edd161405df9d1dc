package outcome

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var goTestFile = lazyre.New(`^\s*(\S+_test\.go):(\d+)`)

// goPackage holds one package's results until its last line, which alone
// gives the import path and says whether the results are real.
type goPackage struct {
	counts           Counts
	passing          []string
	failures         []*failure
	named            bool // its tests were announced, as -v and -json do
	panicked, exited finding
	cases            spool // their names lack the package
}

// goWatch holds the watched names without their packages.
type goWatch struct {
	names map[string]bool
	// ends marks each name's last byte, which rules out most others without hashing them.
	ends [256]bool
}

func newGoWatch(t *tally) *goWatch {
	w := &goWatch{names: map[string]bool{}}
	for name := range t.watched {
		for ; name != ""; _, name, _ = strings.Cut(name, ".") {
			w.names[name] = true
			w.ends[name[len(name)-1]] = true
		}
	}
	return w
}

func (p *goPackage) list(name []byte, watch *goWatch) {
	if len(name) > longestText {
		name = []byte(clip(name))
	}
	if len(name) > 0 && watch.ends[name[len(name)-1]] && watch.names[string(name)] {
		if !slices.Contains(p.passing, string(name)) {
			p.passing = append(p.passing, string(name))
		}
	} else if len(p.passing) < maxPassing {
		p.passing = append(p.passing, string(name))
	}
}

// fail counts a failing test, and returns it unless enough are kept already.
func (p *goPackage) fail(name []byte, at int64) *failure {
	p.counts.Failed++
	if len(p.failures) == maxFailures {
		return nil
	}
	f := &failure{Failure: Failure{Name: clip(name), Func: clip(until(name, "/")), Offset: at}}
	p.failures = append(p.failures, f)
	return f
}

// noteGo adds a line of a Go test's output to its failure.
func noteGo(f *failure, line string) {
	if m := goTestFile().FindStringSubmatch(line); m != nil {
		f.File = cmp.Or(f.File, m[1])
	}
	if !strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, "goroutine ") {
		f.noteForReport(line)
	}
}

func isGoPanic(line []byte) bool {
	return starts(line, "panic: ") || starts(line, "fatal error: ")
}

// goEnding is a package's last line: "ok  \tpath\t0.1s", "FAIL\tpath [build failed]", ….
type goEnding struct {
	line, path     string
	ok             bool
	unbuilt, empty bool
	cached         bool
}

func parseGoEnding(line []byte) (goEnding, bool) {
	if len(line) < 6 || line[4] != '\t' || !starts(line, "ok  ") && !starts(line, "FAIL") && !starts(line, "?   ") {
		return goEnding{}, false
	}
	return goEnding{
		line:    clip(line),
		path:    clip(until(until(line[5:], "\t"), " ")),
		ok:      line[0] != 'F',
		unbuilt: ends(line, "[build failed]") || ends(line, "[setup failed]"),
		empty:   line[0] == '?' || ends(line, "[no tests to run]"),
		cached:  has(line, "\t(cached)"),
	}, true
}

// namePrefix is what comes before the names of the package's tests. A log that was cut off does not say.
func (e goEnding) namePrefix() string {
	if e.path == "" {
		return ""
	}
	return e.path + "."
}

// commit adds the package to the tally. With mustName, a package that named
// no test ran none.
func (p *goPackage) commit(t *tally, e goEnding, mustName bool) {
	t.found("go test")
	prefix := e.namePrefix()
	if e.ok {
		// Whatever looked like a failure was printed by a test.
		p.counts.Failed = 0
		p.failures = nil
	} else {
		p.commitFailures(t, prefix)
	}
	if e.cached {
		t.cached.note(e.line)
	}
	if e.empty || e.cached {
		p.counts.Passed = 0
		p.passing = nil
		for name := range t.watched {
			if test, ok := strings.CutPrefix(name, prefix); ok && !strings.Contains(strings.Split(test, "/")[0], ".") {
				t.whyInvalid.note("The package of "+test+" ran no test this time:", e.line)
			}
		}
	} else if !p.named && !mustName && !e.unbuilt {
		t.unnamed = true
		t.bareOK = t.bareOK || e.ok
	}
	for _, name := range p.passing {
		t.listPassing(prefix + name)
	}
	t.settled.add(p.counts)
}

func (p *goPackage) commitFailures(t *tally, prefix string) {
	for _, f := range p.failures {
		kept := *f
		kept.Name = prefix + f.Name
		t.listFailure(&kept)
	}
	text := cmp.Or(p.panicked.text, p.exited.text)
	if n := len(p.failures); n > 0 && text != "" {
		text = prefix + p.failures[n-1].Name + "\n  " + text
	}
	switch {
	case strings.HasPrefix(p.panicked.text, "panic: test timed out"):
		t.timeout.note(text)
	case p.panicked.seen, p.exited.seen:
		t.crash.note(text)
	}
}
