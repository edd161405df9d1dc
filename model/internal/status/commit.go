package status

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// CommitLine is the shell line that commits the uncommitted code and no stray, so that the commit has the tree that was
// tested. It is for the user's own terminal, where their hooks and signing work. With no message git opens its editor.
func (s Status) CommitLine(message string) string {
	// `add` refuses a path that `git rm` or `git mv` has already taken out of the index.
	stage := shell.Join(append([]string{"git", "update-index", "--add", "--remove", "--replace", "--"}, s.Uncommitted...)...)
	message = strings.TrimSpace(message)
	if message == "" {
		return stage + " && git commit"
	}
	return stage + " && " + shell.Join("git", "commit", "--message", message)
}
