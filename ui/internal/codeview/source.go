package codeview

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model"
)

const (
	largestHighlighted = 4 << 20
	largestShown       = 64 << 20
	// nearLines on each side of the marked line are highlighted first. The rest of a long file follows.
	nearLines = 80
)

// source is a file as it was read.
type source struct {
	id fileID
	// modified is zero for a file that was read from git.
	modified time.Time
	lines    []Line
	// plain is the whole file without highlighting. It is nil once there is nothing left to highlight.
	plain []Line
}

// load reads the file of a place, unless known is that file as it still is.
func load(ctx context.Context, d *model.Drill, place Place, known source) (source, error) {
	modified, err := modifiedAt(place)
	if err != nil {
		return source{}, err
	}
	if known.id == place.fileID() && known.modified.Equal(modified) {
		return known, nil
	}
	text, err := read(ctx, d, place)
	if err != nil {
		return source{}, err
	}
	lines := Plain(strings.Split(strings.TrimSuffix(text, "\n"), "\n"))
	loaded := source{id: place.fileID(), modified: modified, lines: lines}
	if len(text) > largestHighlighted {
		return loaded, nil
	}
	marked := min(max(place.Line, 0), len(lines)) // a trace can name any number
	to := min(marked+nearLines, len(lines))
	from := max(to-2*nearLines, 0)
	if from > 0 || to < len(lines) {
		loaded.plain = slices.Clone(lines)
	}
	copy(lines[from:], Highlight(ctx, place.File, lines[from:to]))
	return loaded, nil
}

func modifiedAt(place Place) (time.Time, error) {
	if place.Revision != "" {
		return time.Time{}, nil
	}
	info, err := os.Stat(place.Path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return time.Time{}, errors.New("this file is not on this machine")
	case info.Size() > largestShown:
		return time.Time{}, errors.New("this file is over 64 MiB; open it in the editor")
	}
	return info.ModTime(), nil
}

func read(ctx context.Context, d *model.Drill, place Place) (string, error) {
	if place.Revision != "" {
		return d.ReadVersion(ctx, place.version())
	}
	return textfile.Read(place.Path)
}
