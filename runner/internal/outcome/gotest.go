package outcome

import (
	"bytes"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	plainGoTest   = lazyre.New(`^(?:cd [^|;&]+ && )?go test(?:[^|;&>'"]|'[^']*'|"[^"]*")*$`)
	goWrongTarget = lazyre.New(`directory not found|no Go files in|does not contain main module|cannot find main module`)
)

// goTest reads `go test`, with or without -v.
type goTest struct {
	*tally
	log      *window
	watch    *goWatch
	mustName bool

	pkg       goPackage
	open      bool
	since     int64  // where the previous package ended
	running   []byte // the test that last had the floor, until its result
	runningAt int64
	// results are the verdict lines still waiting for those of their subtests, outermost first.
	results []goResult
	last    *failure // takes the lines that follow
	// beforeCut undoes a package's end that turns out to be a test's own output.
	beforeCut *goSnapshot
}

type goResult struct {
	name                          []byte
	verdict                       byte // 'P', 'F' or 'S'
	failure                       *failure
	parent, subPassed, subsFailed bool
}

type goSnapshot struct {
	tally tally
	pkg   goPackage
}

func (g *goTest) read(line []byte, at int64) claim {
	switch {
	case starts(line, "=== "):
		g.announce(line, at)
		g.live = g.pkg.counts
	case ends(line, "s)") && g.result(line, at):
		g.live = g.pkg.counts
	case len(line) > 0 && line[0] == ' ':
		if g.last != nil {
			noteGo(g.last, clip(line))
		}
	default:
		return g.other(line, at)
	}
	if g.open {
		return holding
	}
	return idle
}

func (g *goTest) announce(line []byte, at int64) {
	const width = len("=== RUN   ")
	if !starts(line, "=== RUN   ") && !starts(line, "=== CONT  ") && !starts(line, "=== NAME  ") {
		return
	}
	g.closeResults(0)
	g.open, g.pkg.named, g.last, g.beforeCut = true, true, nil, nil
	g.running, g.runningAt = append(g.running[:0], line[width:]...), at
}

// result reads "--- PASS: TestX (0.00s)", which may follow output that lacked a newline.
func (g *goTest) result(line []byte, at int64) bool {
	const width = len("--- PASS: ")
	text, indent := unindent(line)
	if !starts(text, "--- ") {
		i := bytes.LastIndex(line, []byte("--- "))
		if i < 0 || indent > 0 || !g.open {
			return false
		}
		text = line[i:]
	}
	end := len(text) - len(" (0.00s)")
	if end <= width || text[end+1] != '(' {
		end = bytes.LastIndexByte(text, '(') - 1
	}
	if end <= width || !starts(text, "--- PASS: ") && !starts(text, "--- FAIL: ") && !starts(text, "--- SKIP: ") {
		return false
	}
	name, depth := text[width:end], indent/4
	if depth > len(g.results) || depth > 0 && !isSubtest(name, g.results[depth-1].name) {
		return false
	}
	if s := g.beforeCut; s != nil && g.running != nil && bytes.Equal(name, until(g.running, "/")) {
		*g.tally, g.pkg, g.beforeCut = s.tally, s.pkg, nil
	}
	g.closeResults(depth)
	g.open, g.last = true, nil
	if bytes.HasPrefix(g.running, name) && (len(g.running) == len(name) || g.running[len(name)] == '/') {
		g.running = g.running[:0]
	}
	g.pushResult(name, text[4], at)
	return true
}

func isSubtest(name, parent []byte) bool {
	return len(name) > len(parent) && name[len(parent)] == '/' && bytes.HasPrefix(name, parent)
}

func (g *goTest) pushResult(name []byte, verdict byte, at int64) {
	n := len(g.results)
	g.results = slices.Grow(g.results, 1)[:n+1]
	r := &g.results[n]
	r.name = append(r.name[:0], name...)
	r.verdict, r.failure, r.parent, r.subPassed, r.subsFailed = verdict, nil, false, false, false
	if verdict != 'F' {
		return
	}
	if r.failure = g.pkg.fail(name, at); r.failure == nil {
		return
	}
	if g.pkg.named {
		g.recall(r.failure, at)
	}
	g.last = r.failure
}

// recall fetches what a test printed before its verdict, as it does with -v.
func (g *goTest) recall(f *failure, before int64) {
	from := g.log.find("=== RUN   "+f.Name+"\n", before)
	if from < 0 {
		return
	}
	f.Offset = from
	var own []string
	mine := false
	for _, line := range g.log.lines(from, before) {
		switch {
		case strings.HasPrefix(line, "=== "), strings.HasPrefix(line, "--- "):
			mine = strings.HasSuffix(line, " "+f.Name)
		case mine:
			own = append(own, line)
		}
	}
	noteGoOutput(f, own)
}

// noteGoOutput notes a test's output from one of its last messages on: t.Log
// and t.Error look alike, and the error tends to come last.
func noteGoOutput(f *failure, lines []string) {
	from := 0
	for i, line := range lines {
		if goTestFile().MatchString(line) && line[0] == ' ' && len(lines)-from > excerptLines {
			from = i
		}
	}
	for _, line := range lines[from:] {
		noteGo(f, line)
	}
}

// closeResults counts the results at or below a depth. Only leaves count: a
// parent passes even when all its subtests were skipped.
func (g *goTest) closeResults(depth int) {
	for n := len(g.results) - 1; n >= depth; n-- {
		r := &g.results[n]
		passed := r.verdict == 'P' && (!r.parent || r.subPassed)
		switch {
		case passed:
			if g.watch == nil {
				g.watch = newGoWatch(g.tally)
			}
			g.pkg.list(r.name, g.watch)
			if !r.parent {
				g.pkg.counts.Passed++
			}
		case r.verdict == 'S' && !r.parent:
			g.pkg.counts.Skipped++
		case r.verdict == 'F' && r.subsFailed:
			g.pkg.counts.Failed--
			g.pkg.failures = slices.DeleteFunc(g.pkg.failures, func(f *failure) bool { return f == r.failure })
		}
		if n > 0 {
			up := &g.results[n-1]
			up.parent, up.subPassed, up.subsFailed = true, up.subPassed || passed, up.subsFailed || r.verdict == 'F'
		}
		g.results = g.results[:n]
	}
}

func (g *goTest) other(line []byte, at int64) claim {
	if e, ok := parseGoEnding(line); ok {
		g.finish(e, at)
		g.since = at + int64(len(line)) + 1
		return idle
	}
	switch {
	case isGoPanic(line):
		g.pkg.panicked.note(clip(line))
	case starts(line, "exit status ") && at == g.since:
		g.pkg.exited.note(clip(line))
	case string(line) == "PASS", string(line) == "FAIL":
		g.last = nil
		if len(g.running) == 0 {
			return idle // a test binary run by hand prints no more than this
		}
	}
	if g.last != nil && g.pkg.panicked.seen && (isGoPanic(line) || starts(line, "\t")) {
		noteGo(g.last, clip(line))
	}
	if g.open {
		return holding
	}
	return idle
}

func (g *goTest) finish(e goEnding, at int64) {
	g.closeResults(0)
	g.beforeCut, g.live = nil, Counts{}
	if len(g.running) > 0 && g.open {
		g.beforeCut = &goSnapshot{*g.tally, g.pkg}
		if !e.ok && !e.unbuilt {
			g.blameRunning(at)
		}
	}
	if e.unbuilt {
		noteGoBuildError(g.tally, g.buildOutput(e.path, at), e)
	}
	g.pkg.commit(g.tally, e, g.mustName)
	g.pkg, g.open, g.last = goPackage{}, false, nil
}

// blameRunning fails the test that was running when the process died.
func (g *goTest) blameRunning(at int64) {
	g.pkg.exited.note("the test binary exited during this test")
	if f := g.pkg.fail(g.running, g.runningAt); f != nil {
		g.recall(f, at)
	}
}

// buildOutput finds the compiler's words, which come before any package's tests.
func (g *goTest) buildOutput(path string, before int64) []string {
	from := g.log.find("# "+path, before)
	if from < 0 {
		from = max(g.log.find("\n# ", before), g.since)
	}
	lines := g.log.lines(from, before)
	end := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "=== ") || strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "ok  \t")
	})
	if end >= 0 {
		return lines[:end]
	}
	return lines
}

// noteGoBuildError tells code that does not build from a command that names no code.
func noteGoBuildError(t *tally, output []string, e goEnding) {
	output = slices.DeleteFunc(output, func(line string) bool { return strings.HasPrefix(line, "# ") })
	if slices.ContainsFunc(output, goWrongTarget().MatchString) {
		t.notRun.note(output...)
		return
	}
	t.buildError.note(append(output, e.line)...)
}

func (g *goTest) end() {
	if g.open {
		g.closeResults(0)
		if g.pkg.panicked.seen && len(g.running) > 0 {
			g.blameRunning(g.log.base + int64(len(g.log.buf)))
		}
		g.live = Counts{}
		g.pkg.commit(g.tally, goEnding{}, g.mustName)
	}
}
