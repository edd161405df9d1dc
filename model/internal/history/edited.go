package history

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// replacedLine is the line of HEAD that an edited line took the place of. It is 0 for a line that was only added.
func replacedLine(ctx context.Context, t *task.Task, file string, line int) (int, error) {
	args := slices.Concat([]string{"diff-index", "-U0", "--inter-hunk-context=0", "-w"}, plainDiff, []string{"HEAD", "--", ":(literal)" + file})
	out, err := t.Repo.Output(ctx, args...)
	for _, edited := range diff.Parse(string(out)) {
		for _, hunk := range edited.Hunks {
			if offset := line - hunk.NewStart; 0 <= offset && offset < hunk.NewLines && hunk.OldLines > 0 {
				return hunk.OldStart + min(offset, hunk.OldLines-1), nil
			}
		}
	}
	return 0, err
}
