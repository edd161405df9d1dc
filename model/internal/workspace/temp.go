package workspace

import "github.com/drill-tui/drill-tui/internal/tempdir"

// TempFolder is a folder for files that nobody needs once the workspace is closed.
func (w *Workspace) TempFolder() (string, error) {
	m := w.Memory
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.temp == nil {
		dir, err := tempdir.New()
		if err != nil {
			return "", err
		}
		m.temp = dir
	}
	return m.temp.Path, nil
}
