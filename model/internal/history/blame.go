package history

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Commit is one commit that changed a line.
type Commit struct {
	ID      string
	Author  string
	When    time.Time
	Subject string
	// CutOff means that a shallow clone's history ends here, so the line may be older than this commit.
	CutOff bool
}

// Origin is where a line comes from: the commit that last changed it, and its file and number in that commit.
type Origin struct {
	// Commit is nil for a line that is not committed.
	Commit *Commit
	File   string
	Line   int
}

// Blame returns the origin of each line from first to last. A change of white space alone does not count.
func Blame(ctx context.Context, t *task.Task, version Version, first, last int) ([]Origin, error) {
	if err := checkVersion(ctx, t, version); err != nil {
		return nil, err
	}
	call := git.Call{Args: []string{"blame", "--porcelain", "-w", fmt.Sprintf("-L%d,%d", first, last)}}
	commit := commitWith(ctx, t, version)
	switch {
	case commit != "":
		call.Args = append(call.Args, commit)
	case !isCommitted(ctx, t, version.File):
		return make([]Origin, max(last-first+1, 0)), ctx.Err()
	case version.Revision != "":
		content, err := t.Repo.ReadFile(ctx, version.Revision, version.File)
		if err != nil {
			return nil, err
		}
		call.Args = append(call.Args, "--contents=-")
		call.Stdin = bytes.NewReader(content)
	}
	call.Args = append(call.Args, "--", version.File)
	out, err := t.Repo.Run(ctx, call)
	return parseBlame(string(out), t.Repo.Shallow()), err
}

// commitWith finds a commit that has this version of the file: the revision itself, or the base, from which red's tree
// takes most of its files. It is "" if there is none.
func commitWith(ctx context.Context, t *task.Task, version Version) string {
	if version.Revision == "" {
		return ""
	}
	if commit, _ := t.Repo.Commit(ctx, version.Revision); commit != "" {
		return commit
	}
	base, _ := t.BaseCommit(ctx)
	if base == "" || blobID(ctx, t, base, version.File) != blobID(ctx, t, version.Revision, version.File) {
		return ""
	}
	return base
}

func isCommitted(ctx context.Context, t *task.Task, file string) bool {
	return blobID(ctx, t, "HEAD", file) != ""
}

// blobID is "" if the revision has no such file.
func blobID(ctx context.Context, t *task.Task, revision, file string) string {
	id, _ := t.Repo.Line(ctx, "rev-parse", "--quiet", "--verify", revision+":"+file)
	return id
}

// parseBlame reads git's porcelain format. For each line it has a header, "ID OLD-NUMBER NEW-NUMBER", then some
// "key value" lines if the commit is new, and then the line's text after a tab.
func parseBlame(out string, shallow bool) (origins []Origin) {
	known := map[string]Origin{}
	var origin Origin
	for line := range strings.Lines(out) {
		key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		switch {
		case strings.HasPrefix(line, "\t"):
			known[origin.Commit.ID] = origin
			if strings.Trim(origin.Commit.ID, "0") == "" {
				origin.Commit = nil
			}
			origins = append(origins, origin)
		case git.IsObjectID(key):
			origin = cmp.Or(known[key], Origin{Commit: &Commit{ID: key}})
			number, _, _ := strings.Cut(value, " ")
			origin.Line, _ = strconv.Atoi(number)
		case key == "author":
			origin.Commit.Author = value
		case key == "author-time":
			origin.Commit.When = unixTime(value)
		case key == "summary":
			origin.Commit.Subject = value
		case key == "boundary":
			origin.Commit.CutOff = shallow
		case key == "filename":
			origin.File = unquote(value)
		}
	}
	return origins
}

func unixTime(text string) time.Time {
	seconds, _ := strconv.ParseInt(text, 10, 64)
	return time.Unix(seconds, 0)
}

// unquote undoes the quoting that git gives an unusual path.
func unquote(path string) string {
	if plain, err := strconv.Unquote(path); err == nil && strings.HasPrefix(path, `"`) {
		return plain
	}
	return path
}
