package coverage

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/shell"
)

//go:embed tracer.py
var pythonTracer []byte

// pythonSiteHook is what Python imports as it starts, from the first folder on its path that has it.
const pythonSiteHook = "import drill_tracer\n\ndrill_tracer.install()\n"

// TracePython puts a tracer into an empty folder, and returns the start of a shell line. After that, pytest and
// unittest note in the folder which lines below top each test runs.
func TracePython(folder, top string) (prefix string, err error) {
	err = errors.Join(
		os.WriteFile(filepath.Join(folder, "drill_tracer.py"), pythonTracer, 0o600),
		os.WriteFile(filepath.Join(folder, "sitecustomize.py"), []byte(pythonSiteHook), 0o600),
		os.WriteFile(filepath.Join(folder, "top"), []byte(top), 0o600),
	)
	return "export PYTHONPATH=" + shell.Quote(folder) + `"${PYTHONPATH:+:$PYTHONPATH}"` +
		` PYTEST_PLUGINS=drill_tracer"${PYTEST_PLUGINS:+,$PYTEST_PLUGINS}"; `, err
}

// ReadPython returns what the tracer in a folder noted. A profile's Test ends in "::" and the test's own name.
func ReadPython(folder string) []Profile {
	var profiles []Profile
	entries, _ := os.ReadDir(folder) // no folder, no profiles
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".jsonl" {
			continue
		}
		notes, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		for line := range bytes.Lines(notes) {
			var traced struct {
				Test   string
				Failed bool
				Lines  map[string][]int
			}
			if json.Unmarshal(line, &traced) != nil {
				continue // the run was stopped in the middle of this line
			}
			profile := Profile{Test: traced.Test, Failed: traced.Failed}
			for file, numbers := range traced.Lines {
				for _, number := range numbers {
					profile.Blocks = append(profile.Blocks, lineBlock(file, number))
				}
			}
			profiles = append(profiles, profile)
		}
	}
	return profiles
}
