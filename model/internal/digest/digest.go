// Package digest hashes logs, and remembers the hash of a large one until the file changes.
package digest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
	"github.com/drill-tui/drill-tui/internal/filestamp"
	"github.com/drill-tui/drill-tui/internal/lazyre"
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
	if digest != "" && Identity(path) == identity {
		c.store(identity, digest)
	}
	return digest
}

// Remember takes the digest of a file that was hashed while it was written, if it still has the size that was written.
func (c Cache) Remember(path string, size int64, digest string) {
	if info, err := os.Stat(path); err == nil && info.Size() == size && size >= worthRemembering {
		c.store(Identity(path), digest)
	}
}

// store ignores a failure: the file is then hashed again.
func (c Cache) store(identity, digest string) {
	if os.MkdirAll(c.dir, 0o755) == nil {
		_ = atomicfile.WriteVolatile(filepath.Join(c.dir, identity), []byte(digest))
	}
}

// Fresh hashes the file now. It returns "" when the file cannot be read.
func Fresh(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return ""
	}
	hash := sha256.New()
	// Unlike Copy, CopyN takes only a small buffer for a small file.
	if _, err := io.CopyN(hash, file, info.Size()); err != nil {
		return ""
	}
	return ledger.Digest(hash.Sum(nil))
}

// Identity changes whenever the file does, and can be a file's name. It is "" for a file that is not there.
func Identity(path string) string {
	stamp, err := filestamp.Of(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x-%x-%x-%x", stamp.Inode, stamp.Size, stamp.Modified, stamp.Changed)
}

// entryName matches what Identity returns. The first release had one more number in front.
var entryName = lazyre.New(`^[0-9a-f]+(?:-+[0-9a-f]+){3,4}$`)

// entries lists the remembered hashes. The folder may hold the user's files too, so each is known by name and size.
func (c Cache) entries() []fs.FileInfo {
	files, _ := os.ReadDir(c.dir) // missing until a hash is remembered
	var own []fs.FileInfo
	for _, file := range files {
		info, err := file.Info()
		if err == nil && entryName().MatchString(file.Name()) && info.Size() == int64(len(ledger.DigestOf(nil))) {
			own = append(own, info)
		}
	}
	return own
}

// Usage is the size of the remembered hashes, and when the last one was added.
func (c Cache) Usage() (size int64, used time.Time) {
	for _, entry := range c.entries() {
		size += entry.Size()
		if entry.ModTime().After(used) {
			used = entry.ModTime()
		}
	}
	return size, used
}

// Clear forgets every hash, and removes nothing else.
func (c Cache) Clear() error {
	var err error
	for _, entry := range c.entries() {
		err = errors.Join(err, os.Remove(filepath.Join(c.dir, entry.Name())))
	}
	_ = os.Remove(c.dir) // fails unless it is empty
	return err
}
