package agent

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
)

const (
	sessionLife = 7 * 24 * time.Hour
	maxLogBytes = 1 << 20
)

// Memory is the folder that holds the sessions and the log of decisions. It is outside any repository,
// since a workspace with a pack need not have a drill.
type Memory struct{ Dir string }

// Session returns the file of the session that the names identify together.
func (m Memory) Session(names ...string) jsonfile.File[Session] {
	sum := sha256.Sum256([]byte(strings.Join(names, "\x00")))
	return jsonfile.File[Session]{Path: filepath.Join(m.Dir, "sessions", fmt.Sprintf("%x.json", sum[:12]))}
}

// Expire forgets the sessions that have been idle for long.
func (m Memory) Expire() {
	dir := filepath.Join(m.Dir, "sessions")
	entries, _ := os.ReadDir(dir) // what cannot be tidied now is tidied next time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !strings.HasSuffix(entry.Name(), ".lock") && time.Since(info.ModTime()) > sessionLife {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
			_ = os.Remove(filepath.Join(dir, entry.Name()+".lock"))
		}
	}
}

// Log appends one line for each decision. A full log replaces the one before it.
func (m Memory) Log(workspace string, decisions []string) error {
	if len(decisions) == 0 {
		return nil
	}
	path := filepath.Join(m.Dir, "suggester.log")
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogBytes {
		_ = os.Rename(path, path+".1") // another hook may just have
	}
	var lines strings.Builder
	for _, decision := range decisions {
		fmt.Fprintln(&lines, time.Now().Format(time.RFC3339), termtext.Line(workspace+" test-suggester: "+decision))
	}
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	_, err = log.WriteString(lines.String())
	return err
}
