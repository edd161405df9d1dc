package trace

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	goTestEvent   = lazyre.New(`^(?:=== (?:RUN|CONT|NAME)|--- (FAIL|PASS|SKIP):)\s+(\S+)`)
	goTestLog     = lazyre.New(`^(\S+\.go):(\d+):(?: (.*))?$`)
	goTestPackage = lazyre.New(`^(?:FAIL|ok)\s+(\S+)\s+[\d(\[]`)
)

// parseGoTests reads what tests logged. Such a line has only a base name, so it gets the test's name and package.
func parseGoTests(r *reader) {
	var test, pkg string
	pending := map[string][]*Stack{}
	fromCode := map[string][]*Stack{}
	hasOwnLine := map[string]bool{}
	for i, line := range r.untaken() {
		switch {
		case hasAnyPrefix(line, "=== ", "--- "):
			if m := goTestEvent().FindStringSubmatch(line); m != nil {
				test = m[2]
				if m[1] == "PASS" || m[1] == "SKIP" {
					demote(pending[test])
					delete(pending, test)
				}
			}
		case strings.HasPrefix(line, "# "):
			pkg, _, _ = strings.Cut(line[2:], " ")
		case hasAnyPrefix(line, "FAIL", "ok"):
			if m := goTestPackage().FindStringSubmatch(line); m != nil {
				setPackage(pending, m[1])
				test = ""
				pkg = ""
				pending = map[string][]*Stack{}
			}
		case strings.Contains(line, ".go:"):
			if m := goTestLog().FindStringSubmatch(line); m != nil && (test != "" || strings.HasSuffix(m[1], "_test.go")) {
				s := r.open(i, goTestMessage(r, i, m[3]))
				near, _, _ := strings.Cut(test, "/")
				r.add(s, i, Frame{Path: m[1], Line: number(m[2]), Near: near, Package: pkg})
				if test != "" {
					s.Title = test + ": " + s.message
				}
				pending[test] = append(pending[test], s)
				if !strings.HasSuffix(m[1], "_test.go") {
					fromCode[test] = append(fromCode[test], s)
				} else {
					hasOwnLine[test] = true
				}
			}
		}
	}
	// Without its time, a line of log.Print looks like one of t.Error. The test's own lines say more.
	for test := range hasOwnLine {
		demote(fromCode[test])
	}
}

func demote(stacks []*Stack) {
	for _, s := range stacks {
		s.rank = remark
	}
}

func setPackage(byTest map[string][]*Stack, pkg string) {
	for _, stacks := range byTest {
		for _, s := range stacks {
			s.Frames[0].Package = pkg
		}
	}
}

// goTestMessage looks in the next lines for the message if this line has none. Testify prints it that way.
func goTestMessage(r *reader, i int, message string) string {
	if message != "" {
		return r.sentence(message, i, i+2)
	}
	for j := i + 1; j < i+12; j++ {
		if text, ok := strings.CutPrefix(r.line(j), "Error:"); ok {
			return r.sentence(strings.TrimSpace(text), j, j+3)
		}
	}
	return r.line(i + 1)
}
