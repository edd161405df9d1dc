package scratch

import (
	"bytes"
	"encoding/gob"
	"io/fs"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
)

// fileStamp changes whenever a file does. A program can set the modification time back, but not the change time.
type fileStamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
}

func stampOf(file string) (fileStamp, error) {
	var stat unix.Stat_t
	if err := unix.Lstat(file, &stat); err != nil {
		return fileStamp{}, &fs.PathError{Op: "lstat", Path: file, Err: err}
	}
	return fileStamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}, nil
}

// copiedFile is the state of an original and its copy, just after copying.
type copiedFile struct {
	Original, Copy fileStamp
	Treatment      ecosystem.Treatment
}

// storedCopyLog is a copyLog on disk.
type storedCopyLog struct {
	Redirects []redirect
	Files     map[string]copiedFile
}

// copyLog remembers every copied file by its path, so that a file is copied again only when it or its copy changed.
type copyLog struct {
	file     string
	previous map[string]copiedFile

	mutex   sync.Mutex
	current storedCopyLog
	grew    bool
}

// readCopyLog starts empty if the log is missing or damaged, or if its files were redirected in another way.
func readCopyLog(file string, redirects []redirect) *copyLog {
	log := &copyLog{file: file}
	var stored storedCopyLog
	content, err := os.ReadFile(file)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(content)).Decode(&stored)
	}
	if err == nil && slices.Equal(stored.Redirects, redirects) {
		log.previous = stored.Files
	}
	log.current = storedCopyLog{Redirects: redirects, Files: make(map[string]copiedFile, len(log.previous))}
	return log
}

func (l *copyLog) isCurrent(name string, state copiedFile) bool { return l.previous[name] == state }

func (l *copyLog) add(name string, state copiedFile) {
	isNew := !l.isCurrent(name, state)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.current.Files[name] = state
	l.grew = l.grew || isNew
}

func (l *copyLog) save() error {
	if !l.grew {
		return nil
	}
	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(l.current); err != nil {
		return err
	}
	return os.WriteFile(l.file, content.Bytes(), 0o600)
}
