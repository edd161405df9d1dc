package watch

import (
	"context"
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
)

// saveSettleTime is short, since a run waits for it. An editor that takes longer only starts the run twice.
const saveSettleTime = 5 * time.Millisecond

// Saves tells the user's saves from all else that changes files: a run's caches and output, and what git ignores.
// Without that, tests that write into the working tree would start themselves again without end.
// One goroutine calls its methods.
type Saves struct {
	repo    *git.Repo
	changes <-chan Flags

	mutex   sync.Mutex
	touched map[string]bool // since the last Take, by the path from the repository's top

	// files are those that git does not ignore, and contents has the hash of each that was touched.
	files    map[string]bool
	contents map[string][sha256.Size]byte

	// checkedAt is when the files' times were last looked at.
	checkedAt time.Time

	isRunning  bool
	lastRunEnd time.Time
	// writtenInRun has the files, other than code, that changed during the latest run and during the one before it.
	writtenInRun, writtenInRunBefore map[string]bool
}

// SavesIn watches a repository until ctx ends. No save is missed once it has returned.
func SavesIn(ctx context.Context, repo *git.Repo) *Saves {
	s := &Saves{repo: repo, touched: map[string]bool{}, contents: map[string][sha256.Size]byte{}}
	s.listFiles(ctx)
	s.changes = Start(ctx, Plan{
		Folders: func() []string { return sourceFolders(ctx, repo) }, Classify: s.noteTouched,
		Everything: eventsLost, SettleTime: saveSettleTime,
	})
	<-s.changes // the first report says that the watches are in place
	s.checkedAt = time.Now()
	return s
}

func (s *Saves) listFiles(ctx context.Context) {
	listed, _ := s.repo.Files(ctx) // while git fails, no file is new
	if s.files == nil {
		s.files = map[string]bool{}
	}
	for _, file := range listed {
		s.files[file] = true
	}
}

func (s *Saves) noteTouched(path string, _ bool) Flags {
	file, err := filepath.Rel(s.repo.Top, path)
	if err != nil || file == ".git" {
		return 0
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.touched[filepath.ToSlash(file)] = true
	return fileTouched
}

// The changes that Saves asks for.
const (
	fileTouched Flags = 1 << iota
	eventsLost
)

// Changes reports that there may be a save to Take. It is closed when the watching ends.
func (s *Saves) Changes() <-chan Flags { return s.changes }

// RunStarted says that files may from now on be written by a run.
func (s *Saves) RunStarted() {
	s.isRunning = true
	s.writtenInRunBefore = s.writtenInRun
	s.writtenInRun = map[string]bool{}
}

// RunEnded says that the run writes no more.
func (s *Saves) RunEnded() {
	s.isRunning = false
	s.lastRunEnd = time.Now()
}

// Take returns the files that the user has saved since the last call.
func (s *Saves) Take(ctx context.Context, change Flags) (saved []string) {
	s.mutex.Lock()
	touched := s.touched
	s.touched = map[string]bool{}
	s.mutex.Unlock()
	if change&eventsLost != 0 {
		s.addModified(ctx, touched)
	}
	listOnce := sync.OnceFunc(func() { s.listFiles(ctx) })
	for _, file := range slices.Sorted(maps.Keys(touched)) {
		if s.isSave(file, listOnce) {
			saved = append(saved, file)
		}
	}
	return saved
}

// addModified finds the touched files by their times. It is for a new folder, and for a system with no more watches.
func (s *Saves) addModified(ctx context.Context, touched map[string]bool) {
	since := s.checkedAt
	s.checkedAt = time.Now().Add(-clockSlack)
	listed, _ := s.repo.Files(ctx) // the next change asks again
	for _, file := range listed {
		if info, err := os.Lstat(filepath.Join(s.repo.Top, file)); err == nil && info.ModTime().After(since) {
			touched[file] = true
		}
	}
}

// clockSlack is how far a file's time may lag behind the clock.
const clockSlack = 20 * time.Millisecond

func (s *Saves) isSave(file string, listFiles func()) bool {
	info, err := os.Lstat(filepath.Join(s.repo.Top, file))
	exists := err == nil
	if exists && !info.Mode().IsRegular() {
		return false
	}
	isFromRun := s.isRunning || exists && info.ModTime().Before(s.lastRunEnd)
	if !s.files[file] && exists && !isFromRun {
		listFiles()
	}
	if _, isStray := project.Stray(s.repo.Top, file); !s.files[file] || isStray && !project.IsCode(file) || !s.hasNewContent(file) {
		return false
	}
	if !isFromRun || project.IsCode(file) {
		return true
	}
	// The user may have saved test data, or the tests may write it. The tests would do so in every run.
	s.writtenInRun[file] = true
	return !s.writtenInRunBefore[file]
}

// hasNewContent is true the first time that it is asked about a file.
func (s *Saves) hasNewContent(file string) bool {
	var sum [sha256.Size]byte // zero for a file that is gone
	if content, err := os.ReadFile(filepath.Join(s.repo.Top, file)); err == nil {
		sum = sha256.Sum256(content)
	}
	before, isKnown := s.contents[file]
	s.contents[file] = sum
	return !isKnown || sum != before
}
