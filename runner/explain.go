package runner

import (
	"io"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/runner/internal/outcome"
)

// explained adds the cause from the log to the reading of a command that failed although no test did. The command's
// output starts at the offset.
func (r *run) explained(reading outcome.Reading, offset int64, exit int) outcome.Reading {
	if exit == 0 || reading.Kind != NoTests {
		return reading
	}
	kind, text := r.diagnoseLog(offset)
	if kind == "" {
		return reading
	}
	return withCause(reading, kind, text)
}

// withFirstBuildError quotes a compiler's first error. Where no test runner spoke, the reading comes from the end of the
// log, and may have a later one.
func (r *run) withFirstBuildError(reading outcome.Reading, offset int64) outcome.Reading {
	quoted, _, _ := strings.Cut(reading.Excerpt, "\n")
	if reading.Kind != BuildError || reading.Runner != "" || !ecosystem.SaysNeverBuilt(quoted) {
		return reading
	}
	kind, text := r.diagnoseLog(offset)
	if kind != BuildError || strings.Contains(text, quoted) {
		return reading
	}
	return withCause(reading, kind, text)
}

func withCause(reading outcome.Reading, kind Outcome, text string) outcome.Reading {
	reading.Kind = kind
	reading.Excerpt = text
	if kind == BuildError {
		reading.BuildError = text
	}
	return reading
}

func (r *run) diagnoseLog(offset int64) (Outcome, string) {
	log, err := os.Open(r.spec.Log.Name())
	if err != nil {
		return "", "" // the reading is only less exact
	}
	defer log.Close()
	return outcome.DiagnoseLog(io.NewSectionReader(log, offset, r.logSize-offset))
}
