package runner

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/runner/internal/outcome"
)

// testSource says where the tests of one invocation are read: from its log, from JUnit XML that the user named, or from
// JUnit XML that its runner is asked for. That goes to a temporary folder, outside any checkout.
type testSource struct {
	// line and env are what runs.
	line string
	env  []string
	// files is nil if there is only the log.
	files *resultFiles
	// isNamedByUser means that the files are those of Invocation.Results.
	isNamedByUser bool
	// needsFiles means that without them no test ran.
	needsFiles bool
	// logCounts means that the tests in the log count, beside those in the files.
	logCounts bool
	temp      string
}

// prepareSource must be called before the invocation starts. Call remove when its results have been read.
func (r *run) prepareSource(inv Invocation) (*testSource, error) {
	env := ecosystem.RunEnv(r.spec.Env)
	if inv.Results != "" {
		return &testSource{line: inv.Line, env: env, files: watchResults(r.spec.Dir, inv.Results), isNamedByUser: true, needsFiles: true}, nil
	}
	dir, dirErr := filepath.Abs(filepath.Join(r.spec.Dir, inv.Dir))
	temp, tempErr := filepath.Abs(filepath.Join(os.TempDir(), "drill-results-"+rand.Text()))
	if err := errors.Join(dirErr, tempErr); err != nil {
		return nil, err
	}
	request := ecosystem.AskForResults(inv.Line, env, os.DirFS(dir), temp)
	source := &testSource{line: request.Line, env: request.Env, logCounts: true}
	if len(request.Results) > 0 {
		if err := os.Mkdir(temp, 0o700); err != nil {
			return nil, fmt.Errorf("make a folder for the tests' results: %w; TMPDIR chooses another place", err)
		}
		source.temp = temp
		source.files = watchResults(dir, request.Results...)
		source.needsFiles = request.IsRequired
		source.logCounts = request.LogCounts
	}
	if err := prepareFiles(dir, request); err != nil {
		source.remove()
		return nil, fmt.Errorf("prepare the run: %w", err)
	}
	return source, nil
}

func prepareFiles(dir string, request ecosystem.ResultsRequest) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil // the command will say that its folder is missing
	}
	for _, name := range request.Remove {
		if err := os.RemoveAll(resolve(dir, name)); err != nil {
			return err
		}
	}
	for name, content := range request.Write {
		file := resolve(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (s *testSource) remove() {
	if s.temp != "" {
		_ = os.RemoveAll(s.temp)
	}
}

// readResults returns what an invocation's JUnit XML says, together with its log where that counts.
func (r *run) readResults(source *testSource, options outcome.Options, exit int, fromLog outcome.Reading) (outcome.Reading, error) {
	logHasTests := source.logCounts && fromLog.Runner != ""
	junit := outcome.NewJUnit(options)
	if err := source.files.readInto(junit); err != nil {
		junit.Discard()
		if logHasTests || !source.needsFiles && errors.Is(err, errNotWritten) {
			return fromLog, nil
		}
		reading := r.explained(withoutTests(fromLog), options.Offset, exit)
		if source.isNamedByUser {
			r.warn("No results in %s: %v.", resolve(source.files.dir, source.files.results[0]), err)
		} else if reading.Kind == NoTests && !errors.Is(err, errNotWritten) {
			r.warn("The test runner's results cannot be read: %v.", err)
		}
		return reading, nil
	}
	reading, err := junit.End(exit)
	if reading.Kind == NoTests {
		reading.Excerpt = strings.TrimSpace(reading.Excerpt + "\n" + fromLog.Excerpt)
	}
	reading = r.explained(reading, options.Offset, exit)
	if logHasTests {
		reading = outcome.Join(reading, fromLog)
	}
	return reading, err
}

func (r *run) warn(format string, args ...any) {
	r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(format, args...))
}

// withoutTests is the reading of an invocation whose results cannot be read. No test counts.
func withoutTests(fromLog outcome.Reading) outcome.Reading {
	report := Report{Kind: NoTests, Runner: outcome.JUnitRunner, Excerpt: cmp.Or(fromLog.Excerpt, "No test ran: the command wrote no results.")}
	if fromLog.Kind == NotRun || fromLog.Kind == BuildError {
		report.Kind = fromLog.Kind
		report.BuildError = fromLog.BuildError
	}
	return outcome.Reading{Report: report}
}
