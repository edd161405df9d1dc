package codeview

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/textfile"
)

const (
	largestHighlighted = 4 << 20
	largestShown       = 64 << 20
	// nearLines on each side of the marked line are highlighted first. The rest of a long file follows.
	nearLines = 80
)

// source is a file as it was read.
type source struct {
	path     string
	modified time.Time
	lines    []Line
	// plain is the whole file without highlighting. It is nil once there is nothing left to highlight.
	plain []Line
}

// load reads the file of a place, unless known is that file as it still is.
func load(ctx context.Context, place Place, known source) (source, error) {
	info, err := os.Stat(place.Path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return source{}, errors.New("this file is not on this machine")
	case info.Size() > largestShown:
		return source{}, errors.New("this file is over 64 MiB; open it in the editor")
	case known.path == place.Path && known.modified.Equal(info.ModTime()) && known.plain == nil:
		return known, nil
	}
	text, err := textfile.Read(place.Path)
	if err != nil {
		return source{}, err
	}
	lines := Plain(strings.Split(strings.TrimSuffix(text, "\n"), "\n"))
	loaded := source{path: place.Path, modified: info.ModTime(), lines: lines}
	if info.Size() > largestHighlighted {
		return loaded, nil
	}
	marked := min(max(place.Line, 0), len(lines)) // a trace can name any number
	to := min(marked+nearLines, len(lines))
	from := max(to-2*nearLines, 0)
	if from > 0 || to < len(lines) {
		loaded.plain = slices.Clone(lines)
	}
	copy(lines[from:], Highlight(ctx, place.Path, lines[from:to]))
	return loaded, nil
}
