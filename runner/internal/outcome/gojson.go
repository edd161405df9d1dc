package outcome

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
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
}

type goJSONTest struct {
	at                            int64
	output                        []string // the latest lines, still quoted
	parent, subPassed, subsFailed bool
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
		_ = json.Unmarshal([]byte(`"`+quoted+`"`), &text) // a damaged line stays as it is
	}
	return appendPlain(nil, []byte(strings.TrimSuffix(text, "\n")))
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
		g.packages, g.watch = map[string]*goJSONPackage{}, newGoWatch(g.tally)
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
		p.output(name, jsonField(line, `"Output":"`))
	case "pass", "fail", "skip":
		if name == nil {
			g.finish(string(path), action != "fail")
		} else {
			g.result(p, unquote(string(name)), action, at)
		}
	}
	return idle
}

func (p *goJSONPackage) output(name, quoted []byte) {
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
	if test := p.running[string(unquote(string(name)))]; test != nil && len(quoted) < lineEnds {
		if len(test.output) == keptOutput {
			if p.panicked.seen {
				return
			}
			test.output = slices.Delete(test.output, 0, keptOutput/2)
		}
		test.output = append(test.output, string(quoted))
	}
}

func (g *goJSON) result(p *goJSONPackage, name []byte, action string, at int64) {
	test := p.running[string(name)]
	if test == nil {
		test = &goJSONTest{at: at}
	}
	delete(p.running, string(name))
	passed := action == "pass" && (!test.parent || test.subPassed)
	var counted Counts
	switch {
	case passed:
		p.list(name, g.watch)
		if !test.parent {
			counted.Passed = 1
		}
	case action == "skip" && !test.parent:
		counted.Skipped = 1
	case action == "fail" && !test.subsFailed:
		g.live.Failed++
		if f := p.fail(name, test.at); f != nil {
			var lines []string
			for _, quoted := range test.output {
				lines = append(lines, clip(unquote(quoted)))
			}
			noteGoOutput(f, lines)
		}
	}
	p.counts.add(counted)
	g.live.add(counted)
	for i := bytes.LastIndexByte(name, '/'); i > 0; i = bytes.LastIndexByte(name[:i], '/') {
		if up := p.running[string(name[:i])]; up != nil {
			up.parent, up.subPassed, up.subsFailed = true, up.subPassed || passed, up.subsFailed || action == "fail"
		}
	}
}

func (g *goJSON) finish(path string, ok bool) {
	p := g.packages[path]
	delete(g.packages, path)
	p.ending.path, p.ending.ok = path, ok
	if !ok {
		// A test that never finished was running when the process died. Subtests go first.
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(p.running))) {
			p.exited.note("the test binary exited during this test")
			g.result(p, []byte(name), "fail", 0)
		}
	}
	if p.ending.unbuilt {
		noteGoBuildError(g.tally, slices.Clone(g.build), p.ending)
	}
	g.live.add(Counts{-p.counts.Passed, -p.counts.Failed, -p.counts.Skipped})
	p.commit(g.tally, p.ending, true)
}

func (g *goJSON) end() {
	for _, path := range slices.Sorted(maps.Keys(g.packages)) {
		clear(g.packages[path].running) // cut off, not crashed
		g.finish(path, false)
	}
}
