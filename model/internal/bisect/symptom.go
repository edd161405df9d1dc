package bisect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

var (
	// goComplaint starts one complaint of a Go test, which goes on after t.Error and so may make several.
	goComplaint = lazyre.New(`^(\s*)(?:(\S+\.go):(\d+): ?|panic: |fatal error: )`)
	goLogCall   = lazyre.New(`\.Logf?\(`)

	// incidental matches what differs between two runs, or two commits, that fail in the same way.
	incidental = lazyre.New(`(?m)` + strings.Join([]string{
		`^\s*File ".*", line \d+.*(?:\n {4}.*)*`, // a Python frame with its source
		`^\s+at .*`,                              // a frame of Node or the JVM
		`^\s*\+ +(?:where|and) .*`,               // pytest's values on the way to the result
		`\S+\.[a-z]+:\d+(?::\d+)?`,               // a place in the code
		`\S*/(?:tmp|var/folders)/\S+`,            // a temporary file
		`0x[0-9a-fA-F]{6,}`,                      // an address
		`(?:goroutine |thread '.*' \(|localhost:|127\.0\.0\.1:)\d+`, // the number of a thread or a port
		`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`,           // a UUID
		`\d\d:\d\d:\d\d\.\d+|m=\+\d+\.\d+`,                          // a reading of the clock
		`\b\d+\.\d+ ?[nµum]?s\b|duration_ms:? [\d.]+`,               // a time that was measured
	}, "|"))
)

// symptom is how a test failed: its complaints, without what is incidental. Each has its line in the test, because
// two checks may use the same words.
type symptom []string

// symptomOf reads a failed test's message. lineAt returns a line of a test file, or "" if that is unknown.
func symptomOf(test testcase.Case, lineAt func(file string, line int) string) symptom {
	if complaints := goComplaints(test.Message, lineAt); len(complaints) > 0 {
		return complaints
	}
	return symptom{complaintAt(test.File, test.Line, test.Message)}
}

func complaintAt(file string, line int, text string) string {
	if !ecosystem.IsTest(file) {
		line = 0 // only the tests are the same on every commit
	}
	return fmt.Sprintf("%d %s", line, strings.Join(strings.Fields(incidental().ReplaceAllString(text, "")), " "))
}

// goComplaints leaves out what the test printed, and what it logged unless that is all.
func goComplaints(message string, lineAt func(file string, line int) string) symptom {
	var complaints, logged symptom
	lines := strings.Split(message, "\n")
	for i := 0; i < len(lines); i++ {
		start := goComplaint().FindStringSubmatch(lines[i])
		if start == nil {
			continue
		}
		indent, file := start[1], start[2]
		line, _ := strconv.Atoi(start[3]) // a panic has none
		text := lines[i]
		for file != "" && i+1 < len(lines) && (lines[i+1] == "" || strings.HasPrefix(lines[i+1], indent+" ")) {
			i++
			text += "\n" + lines[i]
		}
		if complaint := complaintAt(file, line, text); goLogCall().MatchString(lineAt(file, line)) {
			logged = append(logged, complaint)
		} else {
			complaints = append(complaints, complaint)
		}
	}
	if len(complaints) == 0 {
		return logged
	}
	return complaints
}

// in says whether a failure of the same test shows this symptom. Further complaints do not hide it. A part of it
// decides nothing: the rest may have had other words then.
func (s symptom) in(other symptom) Verdict {
	shared := 0
	for _, complaint := range s {
		if slices.Contains(other, complaint) {
			shared++
		}
	}
	switch shared {
	case len(s):
		return SameFailure
	case 0:
		return OtherFailure
	}
	return Untestable
}
