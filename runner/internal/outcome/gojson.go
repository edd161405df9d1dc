package outcome

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

const (
	maxRunning  = 10_000
	keptOutput  = 40
	maxPackages = 1_000
)

// goJSON reads `go test -json`, where packages and tests interleave.
type goJSON struct {
	*tally
	watch    *goWatch
	packages map[string]*goJSONPackage
	build    []string
}

type goJSONPackage struct {
	goPackage
	running map[string]*goJSONTest
	ending  goEnding
	// lastFailed is not yet among the cases, because a subtest's panic is printed later, as its parent's output.
	lastFailed *goJSONTest
}

type goJSONTest struct {
	at       int64
	latest   []string // its last lines for the report, still quoted
	subtests goSubtests

	// These are for its case.
	name     []byte
	duration time.Duration
	output   goOutput
}

// jsonField returns a string field's value, still quoted inside. Quotes within
// a value are escaped, so the key cannot be mistaken.
func jsonField(line []byte, key string) []byte {
	_, value, _ := bytes.Cut(line, []byte(key))
	for i := 0; i < len(value); i++ {
		switch value[i] {
		case '\\':
			i++
		case '"':
			return value[:i]
		}
	}
	return nil
}

func unquote(quoted string) []byte {
	text := quoted
	if strings.Contains(quoted, `\`) {
		text = unescape(quoted)
	}
	return appendPlain(nil, []byte(strings.TrimSuffix(text, "\n")))
}

// unescape leaves a damaged string as it is.
func unescape(quoted string) string {
	literal := `"` + quoted + `"`
	// This is much faster, and knows every escape that `go test` writes.
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	text := quoted
	_ = json.Unmarshal([]byte(literal), &text)
	return text
}

func (g *goJSON) read(line []byte, at int64) claim {
	action := string(jsonField(line, `"Action":"`))
	if action == "build-output" && len(g.build) < keptOutput {
		g.build = append(g.build, clip(unquote(string(jsonField(line, `"Output":"`)))))
	}
	path := jsonField(line, `"Package":"`)
	if action == "" || path == nil {
		return idle
	}
	if g.packages == nil {
		g.packages = map[string]*goJSONPackage{}
		g.watch = newGoWatch(g.tally)
	}
	p := g.packages[string(path)]
	if p == nil {
		if len(g.packages) == maxPackages {
			return idle
		}
		p = &goJSONPackage{goPackage: goPackage{named: true}, running: map[string]*goJSONTest{}}
		g.packages[string(path)] = p
	}
	name := jsonField(line, `"Test":"`)
	switch action {
	case "run":
		if len(p.running) < maxRunning {
			p.running[string(unquote(string(name)))] = &goJSONTest{at: at}
		}
	case "output":
		g.output(p, name, jsonField(line, `"Output":"`))
	case "pass", "fail", "skip":
		if name == nil {
			g.finish(string(path), action != "fail")
		} else {
			_, elapsed, _ := bytes.Cut(line, []byte(`"Elapsed":`))
			duration := parseDuration(until(until(elapsed, "}"), ","), time.Second)
			g.result(p, unquote(string(name)), goJSONStatus[action], duration, at)
		}
	}
	return idle
}

var goJSONStatus = map[string]testcase.Status{"pass": testcase.Passed, "fail": testcase.Failed, "skip": testcase.Skipped}

func (g *goJSON) output(p *goJSONPackage, name, quoted []byte) {
	test := p.running[string(unquote(string(name)))]
	if test != nil && g.wantsCases() {
		test.transcribe(quoted, g.log.line)
	}
	if starts(quoted, "=== ") || starts(bytes.TrimLeft(quoted, " "), "--- ") {
		return
	}
	if isGoPanic(quoted) {
		p.panicked.note(clip(unquote(string(quoted))))
	}
	if name == nil {
		if e, ok := parseGoEnding(unquote(string(quoted))); ok {
			p.ending = e
		}
		return
	}
	if test != nil && len(quoted) < lineEnds {
		if len(test.latest) == keptOutput {
			if p.panicked.seen {
				return
			}
			test.latest = slices.Delete(test.latest, 0, keptOutput/2)
		}
		test.latest = append(test.latest, string(quoted))
	}
}

func (t *goJSONTest) transcribe(quoted []byte, span testcase.Span) {
	text, _ := unindent(quoted)
	if starts(quoted, "=== ") || goStatus(text) != "" {
		t.output.spans = addSpan(t.output.spans, span)
		return
	}
	t.output.add(unquote(string(quoted)), span)
}

func (g *goJSON) result(p *goJSONPackage, name []byte, status testcase.Status, duration time.Duration, at int64) {
	test := p.running[string(name)]
	if test == nil {
		test = &goJSONTest{at: at}
	}
	delete(p.running, string(name))
	passed := test.subtests.backPass(status)
	var counted Counts
	switch {
	case passed:
		p.list(name, g.watch)
		if !test.subtests.exist {
			counted.Passed = 1
		}
	case status == testcase.Skipped && !test.subtests.exist:
		counted.Skipped = 1
	case status == testcase.Failed && !test.subtests.failed:
		g.live.Failed++
		if f := p.fail(name, test.at); f != nil {
			var lines []string
			for _, quoted := range test.latest {
				lines = append(lines, clip(unquote(quoted)))
			}
			noteGoOutput(f, lines)
		}
	}
	p.counts.add(counted)
	g.live.add(counted)
	for i := bytes.LastIndexByte(name, '/'); i > 0; i = bytes.LastIndexByte(name[:i], '/') {
		if up := p.running[string(name[:i])]; up != nil {
			up.subtests.add(passed, status == testcase.Failed)
		}
	}
	if g.wantsCases() {
		test.name = name
		test.duration = duration
		p.keepCase(test, status)
	}
}

func (p *goJSONPackage) keepCase(test *goJSONTest, status testcase.Status) {
	if !test.subtests.leaveACase(status) {
		if test.output.panicked && p.lastFailed != nil && isSubtest(p.lastFailed.name, test.name) {
			p.lastFailed.output.addAll(&test.output)
		}
		return
	}
	p.keepLastFailed()
	if status == testcase.Failed {
		p.lastFailed = test
		return
	}
	c := test.output.toCase(test.name, status, test.duration)
	p.cases.add(&c)
}

func (p *goJSONPackage) keepLastFailed() {
	if test := p.lastFailed; test != nil {
		c := test.output.toCase(test.name, testcase.Failed, test.duration)
		p.cases.add(&c)
		p.lastFailed = nil
	}
}

func (g *goJSON) finish(path string, ok bool) {
	p := g.packages[path]
	delete(g.packages, path)
	p.ending.path = path
	p.ending.ok = ok
	if !ok {
		// A test that never finished was running when the process died. Subtests go first.
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(p.running))) {
			p.exited.note(goExitedMessage)
			if text := &p.running[name].output.text; len(text.lines) == 0 {
				text.addText(goExitedMessage)
			}
			g.result(p, []byte(name), testcase.Failed, 0, 0)
		}
	}
	if p.ending.unbuilt {
		noteGoBuildError(g.tally, slices.Clone(g.build), p.ending)
	}
	g.live.add(Counts{-p.counts.Passed, -p.counts.Failed, -p.counts.Skipped})
	p.keepLastFailed()
	emitGoCases(g.tally, &p.cases, p.ending)
	p.commit(g.tally, p.ending, true)
}

func (g *goJSON) end() {
	for _, path := range slices.Sorted(maps.Keys(g.packages)) {
		clear(g.packages[path].running) // cut off, not crashed
		g.finish(path, false)
	}
}
