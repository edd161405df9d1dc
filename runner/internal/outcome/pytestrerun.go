package outcome

import "bytes"

const maxReruns = 10_000

// pytestReruns knows which tests pytest-rerunfailures ran again.
//
// With -v or -rR the log names them. Otherwise it has only marks such as "..R.": the third passing test was run again.
// The short summary names the passing tests in the same order, unless they ran in parallel.
type pytestReruns struct {
	names     map[string]bool
	positions map[int]bool // among the passing tests, from 1
	passes    int          // how many marks of passing tests there were
	afterR    bool
	parallel  bool
}

func (r *pytestReruns) add(name string) {
	if r.names == nil {
		r.names = map[string]bool{}
	}
	if len(r.names) < maxReruns {
		r.names[name] = true
	}
}

func (r *pytestReruns) readProgress(line []byte) {
	if starts(line, "bringing up nodes") || ends(line, "]") && has(line, " workers [") || starts(line, "gw0 ") {
		r.parallel = true
	}
	line, hasPercent := cutPercent(line)
	marks := line[bytes.LastIndexByte(line, ' ')+1:]
	if !hasPercent || has(line, "::") {
		return
	}
	for _, mark := range marks {
		if mark == '.' {
			r.addPass()
		}
		r.afterR = mark == 'R'
	}
}

func (r *pytestReruns) addPass() {
	r.passes++
	if !r.afterR || len(r.positions) == maxReruns {
		return
	}
	if r.positions == nil {
		r.positions = map[int]bool{}
	}
	r.positions[r.passes] = true
}

// includes says whether a passing test was run again, given its position among all that the summary names.
func (r *pytestReruns) includes(name string, position, summarised int) bool {
	marksMatchSummary := !r.parallel && r.passes == summarised
	return r.names[name] || marksMatchSummary && r.positions[position]
}
