package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

const (
	activeFile  = "active.json"
	longestName = 64
)

// Store is a state directory. It need not exist until something is written. It is safe for concurrent use.
type Store struct {
	dir       string
	workspace string

	mutex sync.Mutex
	tasks map[string]*Task
}

// Find returns the nearest state directory of that name at or above start, but not above top. With none, it returns
// the one that would be created at top. Outside a repository top is "": the search goes to the root, and start is the default.
func Find(start, top, name string) *Store {
	workspace := top
	if top == "" {
		workspace = start
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.IsDir() {
			workspace = dir
			break
		}
		if dir == top || dir == filepath.Dir(dir) {
			break
		}
	}
	return &Store{dir: filepath.Join(workspace, name), workspace: workspace, tasks: map[string]*Task{}}
}

// Dir is the state directory's path.
func (s *Store) Dir() string { return s.dir }

// Workspace is the folder that holds the state directory.
func (s *Store) Workspace() string { return s.workspace }

// Active is the content of active.json: the task that commands use when they name none.
type Active struct {
	Task      string  `json:"task"`
	Repo      string  `json:"repo"`
	Base      string  `json:"base"`
	Issue     *string `json:"issue"`
	StartedAt string  `json:"startedAt"`
}

// ActiveTask is the id of the active task, or "" when active.json is missing or names none.
func (s *Store) ActiveTask() string {
	text, _ := textfile.Read(filepath.Join(s.dir, activeFile))
	var active struct {
		Task string `json:"task"`
	}
	if json.Unmarshal([]byte(text), &active) != nil || CheckID(active.Task) != nil {
		return ""
	}
	return active.Task
}

// SetActive replaces active.json, and fills in StartedAt.
func (s *Store) SetActive(active Active) error {
	active.StartedAt = timestamp(time.Now())
	data, err := json.MarshalIndent(active, "", "  ")
	if err == nil {
		err = s.prepare()
	}
	if err != nil {
		return err
	}
	return s.writeError(atomicfile.Write(filepath.Join(s.dir, activeFile), append(data, '\n')))
}

// Task returns the task with that id. One that was never started has no records.
func (s *Store) Task(id string) (*Task, error) {
	if err := CheckID(id); err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.tasks[id] == nil {
		s.tasks[id] = &Task{store: s, id: id, dir: filepath.Join(s.dir, id)}
	}
	return s.tasks[id], nil
}

// Tasks returns every task that has a ledger, by id.
func (s *Store) Tasks() ([]*Task, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("list the tasks: %w", err)
	}
	var tasks []*Task
	for _, entry := range entries {
		if task, err := s.Task(entry.Name()); err == nil && task.Exists() {
			tasks = append(tasks, task)
		}
	}
	return tasks, nil
}

// Delete removes a task's folder with all that is in it. If it was the active task, none is active afterwards.
func (s *Store) Delete(id string) error {
	task, err := s.Task(id)
	if err != nil {
		return err
	}
	if s.ActiveTask() == id {
		err = os.Remove(filepath.Join(s.dir, activeFile))
	}
	return s.writeError(errors.Join(err, os.RemoveAll(task.dir)))
}

// prepare creates the directory, hidden from git.
func (s *Store) prepare() error {
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return s.writeError(err)
	}
	ignore := filepath.Join(s.dir, ".gitignore")
	if _, err := os.Lstat(ignore); err == nil {
		return nil
	}
	return s.writeError(atomicfile.WriteVolatile(ignore, []byte("*\n")))
}

// writeError adds the next step to a failed write.
func (s *Store) writeError(err error) error { return diskerr.WithRemedy(err, s.dir) }
