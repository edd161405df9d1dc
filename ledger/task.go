package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Task is one task's folder. It is safe for concurrent use.
type Task struct {
	store *Store
	id    string
	dir   string

	mutex sync.Mutex
	seen  parsed
}

// ID is the task's id.
func (t *Task) ID() string { return t.id }

// Dir is the task's folder.
func (t *Task) Dir() string { return t.dir }

// File is the path of the ledger.
func (t *Task) File() string { return filepath.Join(t.dir, "ledger.jsonl") }

// LogsDir holds the output of runs.
func (t *Task) LogsDir() string { return filepath.Join(t.dir, "logs") }

// ArtifactsDir holds reviews and other files that records cite.
func (t *Task) ArtifactsDir() string { return filepath.Join(t.dir, "artifacts") }

// Exists reports whether the task has a ledger. An empty one is what a first write leaves when it fails.
func (t *Task) Exists() bool {
	info, err := os.Stat(t.File())
	return err == nil && info.Size() > 0
}

func (t *Task) prepare() error {
	if err := t.store.prepare(); err != nil {
		return err
	}
	return t.store.writeError(errors.Join(os.MkdirAll(t.LogsDir(), 0o755), os.MkdirAll(t.ArtifactsDir(), 0o755)))
}

// CreateLog creates a log under a name that no other file has. The arm may be empty.
func (t *Task) CreateLog(label string, arm Arm) (*os.File, error) {
	label = strings.Map(func(r rune) rune {
		if isForeign(r) {
			return '-'
		}
		return r
	}, label)
	ending := ".log"
	if arm != "" {
		ending = "-" + string(arm) + ending
	}
	return t.createUnique(t.LogsDir(), stamp()+"-"+label[:min(len(label), longestName)], ending)
}

// createArtifact creates an artifact, such as review-<time>.md, under a name that no other file has.
func (t *Task) createArtifact(name, extension string) (*os.File, error) {
	return t.createUnique(t.ArtifactsDir(), name+"-"+stamp(), extension)
}

// SaveArtifact writes a new artifact durably and returns its path.
func (t *Task) SaveArtifact(name, extension string, data []byte) (string, error) {
	file, err := t.createArtifact(name, extension)
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	return file.Name(), t.store.writeError(errors.Join(err, file.Sync(), file.Close()))
}

func stamp() string { return time.Now().UTC().Format("20060102T150405") }

func (t *Task) createUnique(dir, stem, ending string) (*os.File, error) {
	if err := t.prepare(); err != nil {
		return nil, err
	}
	name := stem + ending
	for attempt := 2; ; attempt++ {
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, t.store.writeError(err)
		}
		name = fmt.Sprintf("%s-%d%s", stem, attempt, ending)
	}
}

// FindLog returns the path of the log or artifact that a record cites, or "" when it is gone. It looks by base name
// in the task's own folders and follows no link, so a ledger cannot name a file elsewhere and a moved one keeps working.
func (t *Task) FindLog(record *Record) string {
	if record.Log == "" {
		return ""
	}
	for _, dir := range []string{t.LogsDir(), t.ArtifactsDir()} {
		path := filepath.Join(dir, record.LogName())
		if is(dir, fs.FileMode.IsDir) && is(path, fs.FileMode.IsRegular) {
			return path
		}
	}
	return ""
}

func is(path string, wanted func(fs.FileMode) bool) bool {
	info, err := os.Lstat(path)
	return err == nil && wanted(info.Mode())
}
