package outcome

import (
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// failure is a failing test while its text is being read. The report gets its Failure, and OnCase its test.
type failure struct {
	Failure
	test draft
	// detail is the start of its text, for the report's excerpt.
	detail []string
	// counted says that the report counts it. A test that could not be set up is a failed case, but proves no bug.
	counted bool
	// panickedIn and panicLine are where a Rust test panicked.
	panickedIn string
	panicLine  int
	// missingName marks a test that only asked for something that does not
	// exist: what a compiler would have refused.
	missingName bool
}

func newFailure(c testcase.Case, at int64) *failure {
	c.Status = testcase.Failed
	return &failure{Failure: Failure{Name: c.Name, Offset: at}, test: draft{Case: c}}
}

// note adds a line of the failure's text.
func (f *failure) note(line []byte) {
	f.test.text.add(line)
	text, _ := unindent(line)
	f.noteForReport(clip(text))
}

func (f *failure) noteForReport(line string) {
	line = strings.TrimSpace(line)
	isHunkHeader := strings.HasPrefix(line, "@@ ") && strings.HasSuffix(line, " @@")
	if line == "" || isHunkHeader || len(f.detail) == excerptLines {
		return
	}
	f.detail = append(f.detail, line)
	f.Message = cmp.Or(f.Message, line)
}

// forgetText drops the text so far, because what follows says better why the test failed.
func (f *failure) forgetText() {
	f.detail = nil
	f.Message = ""
	f.test.text.reset()
}

func (f *failure) finished() testcase.Case {
	c := f.test.finished()
	c.File = cmp.Or(c.File, f.File)
	c.Message = cmp.Or(c.Message, f.Message)
	return c
}

func (f *failure) excerpt() string {
	if f == nil {
		return ""
	}
	lines := []string{f.Name}
	for _, line := range f.detail {
		lines = append(lines, "  "+line)
	}
	return excerpt(lines...)
}
