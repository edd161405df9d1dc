package findings

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestNamesCode(t *testing.T) {
	dir := testrepo.New(t, testrepo.Files{
		"web/a.js": "", "web/eslint.config.js": "", "web/node_modules/x/i.js": "", "README.md": "", ".golangci.yml": "", "pyproject.toml": "",
	}).Dir
	for output, want := range map[string]bool{
		"a.js:3:1: unused": true,
		dir + "/web/a.js\n  1:7  error  no x  no-undef": true,
		"[warn] README.md":                                         true,
		"Error: can't load config .golangci.yml":                   false,
		"ruff failed\n  Cause: Failed to parse pyproject.toml":     false,
		"$ eslint a.js\nError: no plugin\n at eslint.config.js:3:": false,
		"Error: boom\n    at node_modules/x/i.js:1:1":              false,
		"curl: (6) Could not resolve host: example.com":            false,
	} {
		if got, err := NamesCode(strings.NewReader(output), dir, "web"); got != want || err != nil {
			t.Errorf("%q: got %t, %v", output, got, err)
		}
	}
}
