package outcome

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

var goWrongTarget = lazyre.New(`directory not found|no Go files in|does not contain main module|cannot find main module`)

// goIndent is how far Go indents a subtest's verdict, and a message, below its test.
const goIndent = 4

// goTest reads `go test`, with or without -v.
type goTest struct {
	*tally
	watch      *goWatch
	transcript goTranscript
	gocheck    gocheck

	pkg       goPackage
	open      bool
	since     int64  // where the previous package ended
	running   []byte // the test that was announced last, until its result
	runningAt int64
	// results are the verdict lines still waiting for those of their subtests, outermost first.
	results []goResult
	last    *failure // takes the lines that follow
	// pastTests says that the test binary has printed its own verdict, so no line belongs to a test.
	pastTests bool
	// doubtful is a package's last line that came while a test was running, and may be that test's own output.
	doubtful *goDoubtfulEnding
}

type goResult struct {
	name     []byte
	status   testcase.Status
	duration time.Duration
	failure  *failure
	output   goOutput
	subtests goSubtests
}

// goDoubtfulEnding has what is needed to undo the end of a package. Its cases wait until the end is certain.
type goDoubtfulEnding struct {
	tallyBefore tally
	pkgBefore   goPackage
	ending      goEnding
	blamed      *testcase.Case // the test that was running
}

func (g *goTest) read(line []byte, at int64) claim {
	if len(g.running) > 0 && g.gocheck.mayTake(line) {
		g.readGocheck(line, at)
	}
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
		g.transcribe(line)
	default:
		return g.other(line, at)
	}
	if g.open {
		return holding
	}
	return idle
}

// wantsCases ends at the limit that the caller set. Go tries no test twice, so nothing after it is needed.
func (g *goTest) wantsCases() bool {
	return g.tally.wantsCases() && (g.casesUpTo == 0 || g.log.line.Start < g.casesUpTo)
}

func (g *goTest) announce(line []byte, at int64) {
	const width = len("=== RUN   ")
	if !starts(line, "=== RUN   ") && !starts(line, "=== CONT  ") && !starts(line, "=== NAME  ") {
		return
	}
	g.closeResults(0)
	g.confirmEnding()
	g.open = true
	g.pkg.named = true
	g.pastTests = false
	g.last = nil
	g.running = append(g.running[:0], line[width:]...)
	g.runningAt = at
	if g.wantsCases() {
		g.transcript.switchTo(g.running, g.log.line)
	}
}

// transcribe gives a line to the test that printed it. A panic, and all text without -v, comes after the verdict.
func (g *goTest) transcribe(line []byte) {
	if !g.wantsCases() || g.pastTests {
		return
	}
	n := len(g.results)
	if n == 0 || g.results[n-1].status != testcase.Failed {
		g.transcript.add(line, g.log.line)
		return
	}
	depth := n - 1
	if _, indent := unindent(line); indent >= goIndent && !g.results[depth].output.panicked {
		depth = min(depth, indent/goIndent-1)
	}
	g.results[depth].output.add(line, g.log.line)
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
	status := goStatus(text)
	if end <= width || status == "" {
		return false
	}
	name := text[width:end]
	depth := indent / goIndent
	if depth > len(g.results) || depth > 0 && !isSubtest(name, g.results[depth-1].name) {
		return false
	}
	if g.doubtful != nil && bytes.Equal(name, until(g.running, "/")) {
		g.undoEnding()
	}
	g.closeResults(depth)
	g.open = true
	g.pastTests = false
	g.last = nil
	if bytes.HasPrefix(g.running, name) && (len(g.running) == len(name) || g.running[len(name)] == '/') {
		g.running = g.running[:0]
	}
	r := g.pushResult(name, status, at)
	if g.wantsCases() {
		r.duration = parseDuration(text[end+len(" ("):len(text)-len("s)")], time.Second)
		g.transcript.take(name, &r.output)
		r.output.spans = addSpan(r.output.spans, g.log.line)
	}
	if depth == 0 && g.gocheck.tests != nil {
		g.addGocheckTests(name)
	}
	return true
}

func goStatus(verdict []byte) testcase.Status {
	switch {
	case starts(verdict, "--- PASS: "):
		return testcase.Passed
	case starts(verdict, "--- FAIL: "):
		return testcase.Failed
	case starts(verdict, "--- SKIP: "):
		return testcase.Skipped
	}
	return ""
}

func isSubtest(name, parent []byte) bool {
	return len(name) > len(parent) && name[len(parent)] == '/' && bytes.HasPrefix(name, parent)
}

func (g *goTest) pushResult(name []byte, status testcase.Status, at int64) *goResult {
	// The slot's buffers are used again, so that a passing test allocates nothing.
	n := len(g.results)
	g.results = slices.Grow(g.results, 1)[:n+1]
	r := &g.results[n]
	r.name = append(r.name[:0], name...)
	r.status = status
	r.failure = nil
	r.subtests = goSubtests{}
	if status != testcase.Failed {
		return r
	}
	r.failure = g.pkg.fail(name, at)
	if r.failure != nil && g.pkg.named {
		g.recall(r.failure, at)
	}
	g.last = r.failure
	return r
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
	if verdict := slices.IndexFunc(lines, scriptFailure().MatchString); verdict >= 0 {
		from = verdict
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
		passed := r.subtests.backPass(r.status)
		switch {
		case passed:
			if g.watch == nil {
				g.watch = newGoWatch(g.tally)
			}
			g.pkg.list(r.name, g.watch)
			if !r.subtests.exist {
				g.pkg.counts.Passed++
			}
		case r.status == testcase.Skipped && !r.subtests.exist:
			g.pkg.counts.Skipped++
		case r.status == testcase.Failed && r.subtests.failed:
			g.pkg.counts.Failed--
			g.pkg.failures = slices.DeleteFunc(g.pkg.failures, func(f *failure) bool { return f == r.failure })
		}
		if g.wantsCases() && r.subtests.leaveACase(r.status) {
			c := r.output.toCase(r.name, r.status, r.duration)
			g.pkg.cases.add(&c)
		}
		if n > 0 {
			g.results[n-1].subtests.add(passed, r.status == testcase.Failed)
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
			g.pastTests = true
			return idle // a test binary run by hand prints no more than this
		}
	}
	g.transcribe(line)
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
	g.confirmEnding()
	g.live = Counts{}
	if !g.wantsCases() {
		g.pkg.cases.discard() // the caller keeps no list of so long a log
	}
	if len(g.running) > 0 && g.open {
		g.doubtful = &goDoubtfulEnding{tallyBefore: *g.tally, pkgBefore: g.pkg, ending: e}
		if !e.ok && !e.unbuilt {
			g.doubtful.blamed = g.blameRunning(at)
		}
	} else {
		emitGoCases(g.tally, &g.pkg.cases, e)
		g.transcript.reset()
	}
	if e.unbuilt {
		noteGoBuildError(g.tally, g.buildOutput(e.path, at), e)
	}
	g.pkg.commit(g.tally, e, g.goNamesEveryTest)
	g.pkg = goPackage{}
	g.gocheck = gocheck{}
	g.open = false
	g.last = nil
}

// undoEnding goes back to before a package's last line, which a test only printed.
func (g *goTest) undoEnding() {
	*g.tally = g.doubtful.tallyBefore
	g.pkg = g.doubtful.pkgBefore
	g.doubtful = nil
}

// confirmEnding accepts that the doubtful line did end its package.
func (g *goTest) confirmEnding() {
	if g.doubtful == nil {
		return
	}
	cases := &g.doubtful.pkgBefore.cases
	if g.doubtful.blamed != nil {
		cases.add(g.doubtful.blamed)
	}
	emitGoCases(g.tally, cases, g.doubtful.ending)
	g.transcript.reset()
	g.doubtful = nil
}

// blameRunning fails the test that was running when the process died, and returns its case.
func (g *goTest) blameRunning(at int64) *testcase.Case {
	g.pkg.exited.note(goExitedMessage)
	if f := g.pkg.fail(g.running, g.runningAt); f != nil {
		g.recall(f, at)
	}
	c := g.transcript.current.toCase(g.running, testcase.Failed, 0)
	c.Output = slices.Clone(c.Output)
	c.Message = cmp.Or(c.Message, goExitedMessage)
	return &c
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
	g.confirmEnding()
	if !g.open {
		return
	}
	g.closeResults(0)
	if g.pkg.panicked.seen && len(g.running) > 0 {
		g.pkg.cases.add(g.blameRunning(g.log.end()))
	}
	g.live = Counts{}
	emitGoCases(g.tally, &g.pkg.cases, goEnding{})
	g.pkg.commit(g.tally, goEnding{}, g.goNamesEveryTest)
}
