package codeview

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/graph"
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
	// text is the whole file until it has been studied. It is "" for a file that is too large for that.
	text string
	// outline is what the file defines, in the order of the source.
	outline []graph.Definition
}

// studied returns the source with all its lines highlighted, and with its outline.
func (s source) studied(ctx context.Context) source {
	if s.text == "" {
		return s
	}
	file := s.id.version.File
	s.lines = Highlight(ctx, file, linesOf(s.text))
	if ctx.Err() == nil {
		s.outline = graph.Outline(file, []byte(s.text))
	}
	s.text = ""
	return s
}

// symbolAt names the innermost function or type around a line, or is "".
func (s source) symbolAt(line int) string {
	for _, definition := range slices.Backward(s.outline) {
		if definition.Line <= line && line <= definition.EndLine && !definition.Kind.IsValue() {
			return definition.Qualified
		}
	}
	return ""
}

func linesOf(text string) []Line { return Plain(strings.Split(strings.TrimSuffix(text, "\n"), "\n")) }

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
	lines := linesOf(text)
	loaded := source{id: place.fileID(), modified: modified, lines: lines}
	if len(text) > largestHighlighted {
		return loaded, nil
	}
	marked := min(max(place.Line, 0), len(lines)) // a trace can name any number
	to := min(marked+nearLines, len(lines))
	from := max(to-2*nearLines, 0)
	loaded.text = text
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
