package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/config"
)

// Untrusted returns those of the commands that the user has not yet accepted in this workspace.
func (w *Workspace) Untrusted(commands ...string) []string {
	var untrusted []string
	for _, command := range commands {
		if _, err := os.Stat(w.trustMark(command)); err != nil && command != "" {
			untrusted = append(untrusted, command)
		}
	}
	return untrusted
}

// Trust remembers that the user accepted the commands. Should that fail, they are only asked again.
func (w *Workspace) Trust(commands ...string) {
	for _, command := range commands {
		mark := w.trustMark(command)
		_ = os.MkdirAll(filepath.Dir(mark), 0o700)
		_ = os.WriteFile(mark, nil, 0o600)
	}
}

// trustMark lies outside the repository, which could otherwise vouch for itself.
func (w *Workspace) trustMark(command string) string {
	name := sha256.Sum256([]byte(w.Store.Workspace() + "\x00" + command))
	return filepath.Join(config.StateDir(), "trusted", fmt.Sprintf("%x", name))
}
