package pullrequest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/forge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

const largestBodyFile = 1 << 20

// ErrBodyChanged means that someone else wrote the body's file after it was read. Nothing was overwritten.
var ErrBodyChanged = errors.New("the PR body changed on disk since it was read, so it was not saved; look at it again and retry")

// bodyFile is a body's file as it was read, with the task's draft, which tells the author's edits from our rendering.
type bodyFile struct {
	path string
	// name is the path from the task's folder, which stays the same when the checkout moves.
	name    string
	content []byte
	// foreign content is not something that we rendered.
	foreign bool

	draftPath string
	draft     document.Draft
}

func openBodyFile(t *task.Task, out string) (*bodyFile, error) {
	file := &bodyFile{path: filepath.Join(t.Dir, forge.BodyFile), draftPath: filepath.Join(t.Dir, "pr-draft.json")}
	if out != "" {
		file.path = filepath.Clean(t.Workspace.Absolute(out))
	}
	file.name, _ = filepath.Rel(t.Dir, file.path)
	if saved, err := os.ReadFile(file.draftPath); err == nil {
		_ = json.Unmarshal(saved, &file.draft) // without it the file counts as foreign, and is kept aside
	}
	if out != "" {
		reserved, err := reservedFolders(t)
		if err != nil {
			return nil, err
		}
		_, heldBody := file.draft.Renders[file.name]
		if err := reserved.CheckBodyPath(file.path, heldBody); err != nil {
			return nil, err
		}
	}
	var err error
	file.content, err = readBody(file.path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	return file, err
}

// reservedFolders lists the folders of git and of the ledgers.
func reservedFolders(t *task.Task) (forge.Reserved, error) {
	reserved := forge.Reserved{StateDir: t.Workspace.Store.Dir(), GitDirs: t.GitDirs()}
	tasks, err := t.Workspace.Store.Tasks()
	for _, other := range tasks {
		reserved.TaskDirs = append(reserved.TaskDirs, other.Dir())
	}
	return reserved, err
}

// save writes the body, provided that the file still has the version that was read.
func (f *bodyFile) save(body, version string) error {
	if len(body) > largestBodyFile {
		return fmt.Errorf("the body has %d bytes, which is more than can be read back, so it was not saved; give a shorter reason", len(body))
	}
	if now, _ := readBody(f.path); ledger.DigestOf(now) != version {
		return ErrBodyChanged
	}
	draft, err := json.Marshal(f.draft)
	if err == nil {
		err = writeDocument(f.path, []byte(body))
	}
	if err != nil {
		return err
	}
	return writeDocument(f.draftPath, draft)
}

// readBody follows no link: one in a stranger's state directory could put any file into the pull request.
func readBody(path string) ([]byte, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; check the path of the PR body", err)
	case !info.Mode().IsRegular() || info.Size() > largestBodyFile:
		return nil, fmt.Errorf("%s cannot be a PR body; name an ordinary file of at most 1 MiB", path)
	}
	return os.ReadFile(path)
}
