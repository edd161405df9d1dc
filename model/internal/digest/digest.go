// Package digest hashes logs, and remembers the hash of a large one until the file changes.
package digest

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
	"github.com/drill-tui/drill-tui/ledger"
)

// Below this size, hashing again is about as quick as looking the hash up.
const worthRemembering = 1 << 20

// Cache is a folder of remembered hashes.
type Cache struct{ dir string }

// In returns the cache below the cache directory.
func In(cacheDir string) Cache { return Cache{filepath.Join(cacheDir, "digests")} }

// Dir is the folder.
func (c Cache) Dir() string { return c.dir }

// Of returns the file's digest, or "" when it cannot be read.
func (c Cache) Of(path string) string {
	if info, err := os.Stat(path); err != nil || info.Size() < worthRemembering {
		return Fresh(path)
	}
	identity := Identity(path)
	entry := filepath.Join(c.dir, identity)
	if remembered, err := os.ReadFile(entry); err == nil && len(remembered) == len(ledger.DigestOf(nil)) {
		return string(remembered)
	}
	digest := Fresh(path)
	if digest != "" && Identity(path) == identity && os.MkdirAll(c.dir, 0o755) == nil {
		_ = atomicfile.WriteVolatile(entry, []byte(digest))
	}
	return digest
}

// Fresh hashes the file now. It returns "" when the file cannot be read.
func Fresh(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return ledger.Digest(hash.Sum(nil))
}

// Identity changes whenever the file does. It includes the inode's change time, which no program can set back.
func Identity(path string) string {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return ""
	}
	return fmt.Sprintf("%x-%x-%x-%x-%x", stat.Dev, stat.Ino, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano())
}
