package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

const (
	// mostChanges is how far back a line is followed.
	mostChanges = 50
	// nearLines of a commit's diff are kept on each side of the line.
	nearLines = 10
)

// plainDiff undoes the user's settings that change how a diff is written.
var plainDiff = []string{"--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"}

var errNewLine = errors.New("this line is new and not committed, so it has no history")

// Change is what one commit did to a line.
type Change struct {
	Origin
	// Body is the commit's message after its subject.
	Body string
	// Diff is the part of the commit's diff that is near the line.
	Diff []diff.Line
}

// Changes lists the commits that changed a line, the newest first. A line that was edited and not committed has the
// history of the line that it replaced.
func Changes(ctx context.Context, t *task.Task, version Version, line int) ([]Change, error) {
	origin, err := lastCommitted(ctx, t, version, line)
	if err != nil {
		return nil, err
	}
	lineRange := fmt.Sprintf("-L%d,%d:%s", origin.Line, origin.Line, origin.File)
	options := []string{"log", "--format=%x00%H%n%an%n%at%n%P%n%s%n%b%x00", fmt.Sprint("-n", mostChanges), lineRange}
	out, err := t.Repo.Output(ctx, slices.Concat(options, plainDiff, []string{origin.Commit.ID})...)
	if err != nil {
		return nil, err
	}
	changes := parseLog(string(out), t.Repo.Shallow())
	for i := range changes {
		changes[i].widen(ctx, t)
	}
	return changes, ctx.Err()
}

func lastCommitted(ctx context.Context, t *task.Task, version Version, line int) (Origin, error) {
	origins, err := Blame(ctx, t, version, line, line)
	switch {
	case err != nil:
		return Origin{}, err
	case len(origins) > 0 && origins[0].Commit != nil:
		return origins[0], nil
	case version.Revision != "" || !isCommitted(ctx, t, version.File):
		return Origin{}, errNewLine
	}
	head, err := t.Repo.Commit(ctx, "HEAD")
	if err != nil {
		return Origin{}, err
	}
	replaced, err := replacedLine(ctx, t, version.File, line)
	if replaced == 0 {
		return Origin{}, cmp.Or(err, errNewLine)
	}
	return lastCommitted(ctx, t, Version{File: version.File, Revision: head}, replaced)
}

// parseLog reads the format that Changes asks for: each commit's fields between two zero bytes, and then its diff.
func parseLog(out string, shallow bool) (changes []Change) {
	const fieldCount = 6
	parts := strings.Split(out, "\x00")[1:]
	for pair := range slices.Chunk(parts[:len(parts)/2*2], 2) {
		fields := strings.SplitN(pair[0], "\n", fieldCount)
		files := diff.Parse(pair[1])
		if len(fields) < fieldCount || len(files) == 0 || len(files[0].Hunks) == 0 {
			continue // a merge that changed nothing itself
		}
		commit := &Commit{ID: fields[0], Author: fields[1], When: unixTime(fields[2]), CutOff: shallow && fields[3] == "", Subject: fields[4]}
		hunk := files[0].Hunks[0]
		changes = append(changes, Change{
			Origin: Origin{Commit: commit, File: files[0].Path, Line: max(hunk.NewStart, 1)},
			Body:   strings.TrimSpace(fields[5]),
			Diff:   hunk.Lines,
		})
	}
	return changes
}

// widen replaces the diff of the line alone, which says little, with the commit's diff around it.
func (c *Change) widen(ctx context.Context, t *task.Task) {
	args := slices.Concat([]string{"show", "--format=", "-U3"}, plainDiff, []string{c.Commit.ID, "--", ":(literal)" + c.File})
	out, _ := t.Repo.Output(ctx, args...) // without it, the line's own diff stays
	for _, file := range diff.Parse(string(out)) {
		for _, hunk := range file.Hunks {
			at := slices.IndexFunc(hunk.Lines, func(line diff.Line) bool { return line.Op == diff.Add && line.New >= c.Line })
			if at < 0 || hunk.NewStart > c.Line {
				continue
			}
			near := hunk.Lines[max(at-nearLines, 0):min(at+nearLines+1, len(hunk.Lines))]
			// In a long hunk, or a file that was renamed, what the line replaced would be out of sight.
			if removes(near) || !removes(c.Diff) {
				c.Diff = near
			}
			return
		}
	}
}

func removes(lines []diff.Line) bool {
	return slices.ContainsFunc(lines, func(line diff.Line) bool { return line.Op == diff.Remove })
}
