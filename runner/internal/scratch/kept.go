package scratch

import (
	"os"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Kept is a checkout that stays in the cache between uses.
type Kept struct {
	Dir  string
	Name string // of the repository's folder
	Used time.Time
}

// homeName matches the folders that Open makes. The cache's folder may hold the user's things too.
var homeName = lazyre.New(`^[0-9a-f]{12}-\d$`)

// List returns the checkouts of every repository.
func List(cacheDir string) (kept []Kept) {
	parent := filepath.Join(cacheDir, "scratch")
	homes, _ := os.ReadDir(parent)
	for _, home := range homes {
		dir := filepath.Join(parent, home.Name())
		trees, _ := os.ReadDir(filepath.Join(dir, "tree"))
		info, err := home.Info()
		_, lockErr := os.Stat(filepath.Join(dir, lockFile))
		if err == nil && lockErr == nil && len(trees) > 0 && homeName().MatchString(home.Name()) {
			kept = append(kept, Kept{Dir: dir, Name: trees[0].Name(), Used: info.ModTime()})
		}
	}
	return kept
}

// Remove empties the checkout unless it is in use, and reports whether it did. The lock file stays: another process
// may have opened it already, and would otherwise lock a file that nobody else can see.
func (k Kept) Remove() (bool, error) {
	lock, err := tryLock(k.Dir)
	if lock == nil {
		return false, err
	}
	defer func() { _ = unlock(lock) }()
	entries, err := os.ReadDir(k.Dir)
	for _, entry := range entries {
		if entry.Name() != lockFile && err == nil {
			err = removeAll(filepath.Join(k.Dir, entry.Name()))
		}
	}
	return err == nil, err
}
