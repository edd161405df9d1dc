package review

import (
	"path/filepath"
	"slices"

	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// TickRequest ticks an item of the reviewer's checklist, or clears it.
type TickRequest struct {
	// Tree is the Sheet's. The ticks on other code are forgotten.
	Tree   string
	Item   string
	Ticked bool
}

// ticks are the items that someone has checked on one version of the code. They help a reviewer, and close no gate.
type ticks struct {
	Tree  string   `json:"tree"`
	Items []string `json:"items"`
}

func ticksFile(t *task.Task) jsonfile.File[ticks] {
	return jsonfile.File[ticks]{Path: filepath.Join(t.Folder.Dir(), "checklist.json")}
}

// Tick keeps a tick with the task, where a partner sees it too. It returns the ticked items.
func Tick(t *task.Task, request TickRequest) ([]string, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return nil, err
	}
	err := ticksFile(t).Update(func(kept *ticks) error {
		if kept.Tree != request.Tree {
			*kept = ticks{Tree: request.Tree}
		}
		kept.Items = slices.DeleteFunc(kept.Items, func(item string) bool { return item == request.Item })
		if request.Ticked {
			kept.Items = append(kept.Items, request.Item)
		}
		return nil
	})
	return tickedOn(t, request.Tree), err
}

// tickedOn lists the items that were ticked on a tree.
func tickedOn(t *task.Task, tree string) []string {
	kept, _ := ticksFile(t).Read() // the next tick replaces a damaged file
	if kept.Tree != tree {
		return nil
	}
	return kept.Items
}
