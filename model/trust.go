package model

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/ledger"
)

// Untrusted returns those of the commands that the user has not yet accepted in this workspace.
func (d *Drill) Untrusted(commands ...string) []string {
	return slices.DeleteFunc(slices.Clone(commands), func(command string) bool {
		_, err := os.Stat(d.trustMark(command))
		return command == "" || err == nil
	})
}

// Trust remembers that the user accepted the commands. Should that fail, they are only asked again.
func (d *Drill) Trust(commands ...string) {
	for _, command := range commands {
		if mark := d.trustMark(command); os.MkdirAll(filepath.Dir(mark), 0o700) == nil {
			_ = os.WriteFile(mark, nil, 0o600)
		}
	}
}

// trustMark lies outside the repository, which could otherwise vouch for itself.
func (d *Drill) trustMark(command string) string {
	_, name, _ := strings.Cut(ledger.DigestOf([]byte(d.store.Workspace()+"\x00"+command)), ":")
	return filepath.Join(config.StateDir(), "trusted", name)
}
