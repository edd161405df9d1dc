package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
)

const longestHistory = 100

// historyFile lies outside the repository, which could otherwise put commands into the user's mouth.
func (w *Workspace) historyFile() jsonfile.File[[]string] {
	name := fmt.Sprintf("%x.json", sha256.Sum256([]byte(w.Store.Workspace())))
	return jsonfile.File[[]string]{Path: filepath.Join(config.StateDir(), "history", name)}
}

// History lists the commands that the user has typed in this workspace, the latest first.
func (w *Workspace) History() []string {
	commands, _ := w.historyFile().Read() // it is only a convenience
	return commands
}

// Remember adds a command to the history, and trusts it.
func (w *Workspace) Remember(command string) {
	w.Trust(command)
	file := w.historyFile()
	_ = os.MkdirAll(filepath.Dir(file.Path), 0o700) // a command may hold a secret
	_ = file.Update(func(commands *[]string) error {
		others := slices.DeleteFunc(*commands, func(other string) bool { return other == command })
		*commands = append([]string{command}, others[:min(len(others), longestHistory-1)]...)
		return nil
	})
}
