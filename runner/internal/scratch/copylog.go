package scratch

import (
	"bytes"
	"encoding/gob"
	"os"
	"slices"
	"sync"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/filestamp"
)

// copiedFile is the state of an original and its copy, just after copying.
type copiedFile struct {
	Original, Copy filestamp.Stamp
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
