package findings

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNeverStarted(t *testing.T) {
	for log, want := range map[string]bool{
		"make: *** No rule to make target 'lint'.  Stop.\n":       true,
		"npm error Missing script: \"lint\"\nnpm error\n":         true,
		"/usr/bin/python3: No module named ruff\n":                true,
		"bash: line 1: ./lint.sh: Permission denied\n":            true,
		"\x1b[31merror\x1b[0m: no such command: `clippy`\n":       true,
		"flag provided but not defined: -strict\nusage: vet\n":    true,
		"cart.py:3:1: E0401 No module named 'x' (import-error)\n": false,
		"All checks passed!\n":                                    false,
		"":                                                        false,
	} {
		path := filepath.Join(t.TempDir(), "log")
		if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := NeverStarted("lint || true", path); got != want {
			t.Errorf("%q: got %t", log, got)
		}
	}
}
