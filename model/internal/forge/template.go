package forge

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/drill-tui/drill-tui/internal/textfile"
)

// Template returns the pull request template, from where GitHub looks for it, or "". It follows no link, since the
// content is about to be published.
func Template(top string) string {
	for _, folder := range []string{".github", ".", "docs"} {
		if info, err := os.Lstat(filepath.Join(top, folder)); err != nil || !info.IsDir() {
			continue
		}
		entries, _ := os.ReadDir(filepath.Join(top, folder))
		for _, entry := range entries {
			name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(entry.Name()), ".md"), ".txt")
			if name == "pull_request_template" && entry.Type().IsRegular() {
				template, _ := textfile.Read(filepath.Join(top, folder, entry.Name()))
				return template
			}
		}
	}
	return ""
}
