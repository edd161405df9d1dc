package outcome

import (
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

var (
	// gocheckResult captures the verdict and the name from a line such as "PASS: a_test.go:9: Suite.TestX".
	gocheckResult = lazyre.New(`^(PASS|FAIL|PANIC|SKIP|MISS|FAIL EXPECTED): \S+:\d+: (\w+\.Test\w*)`)
	gocheckTotals = lazyre.New(`^(?:OK|OOPS): (\d+) passed`)

	gocheckStatus = map[string]testcase.Status{
		"PASS": testcase.Passed, "FAIL": testcase.Failed, "PANIC": testcase.Failed,
		"SKIP": testcase.Skipped, "MISS": testcase.Skipped, "FAIL EXPECTED": testcase.Skipped,
	}
)

// gocheck holds what that framework printed during one Go test. Its tests count as subtests of that one.
type gocheck struct {
	tests  []gocheckTest
	passed int
	// isExplaining means that the lines belong to the last test, which failed.
	isExplaining bool
}

type gocheckTest struct {
	name   string
	status testcase.Status
	at     int64
	output goOutput
}

// mayTake rules most lines out by their first letter. Every line of a running test comes here.
func (c *gocheck) mayTake(line []byte) bool {
	return c.isExplaining || len(line) > 0 && line[0] >= 'F' && line[0] <= 'S'
}

// readGocheck takes a line that the running test printed.
func (g *goTest) readGocheck(line []byte, at int64) {
	const mostTests = 10_000
	c := &g.gocheck
	if c.isExplaining {
		c.isExplaining = !starts(line, "----------") && !starts(line, "OOPS: ") && !starts(line, "PASS: ")
	}
	if c.isExplaining {
		c.tests[len(c.tests)-1].output.add(line, g.log.line)
		return
	}
	if totals := gocheckTotals().FindSubmatch(line); totals != nil {
		g.unnamed = g.unnamed || string(totals[1]) != strconv.Itoa(c.passed) // only -check.v names them
	}
	result := gocheckResult().FindSubmatch(line)
	if result == nil || len(c.tests) == mostTests {
		return
	}
	test := gocheckTest{name: string(result[2]), status: gocheckStatus[string(result[1])], at: at}
	test.output.spans = []testcase.Span{g.log.line}
	c.tests = append(c.tests, test)
	c.isExplaining = test.status == testcase.Failed
	if test.status == testcase.Passed {
		c.passed++
	}
}

// addGocheckTests puts them below the top test whose verdict has just come.
func (g *goTest) addGocheckTests(parent []byte) {
	for _, test := range g.gocheck.tests {
		r := g.pushResult([]byte(string(parent)+"/"+test.name), test.status, test.at)
		r.output = test.output
		r.duration = 0
		if r.failure != nil {
			noteGoOutput(r.failure, strings.Split(test.output.text.String(), "\n"))
		}
		g.closeResults(1)
	}
	g.gocheck = gocheck{}
}
