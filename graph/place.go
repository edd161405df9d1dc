package graph

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/drill-tui/drill-tui/graph/internal/pathmap"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
)

// Place is a line of one of the repository's files.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// String is FILE:LINE.
func (p Place) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// placeOf is the line that a target names. It is nil for a name, and for a line past the end of its file.
func (v *view) placeOf(t target) *Place {
	if t.line == 0 {
		return nil
	}
	content := bytes.TrimSuffix(v.Read(t.file), []byte("\n"))
	if t.line > bytes.Count(content, []byte("\n"))+1 {
		return nil
	}
	return &Place{File: t.file, Line: t.line}
}

// Follow finds where a line of stored code is in the working tree. For a line that was changed, that is the line that
// took its place, or else the start of its function.
func (g *Graph) Follow(ctx context.Context, old Place, code Snapshot) (Place, error) {
	r, err := g.newResolvedFrames(ctx)
	if err != nil {
		return Place{}, err
	}
	defer r.view.Close()
	version := r.openSnapshot(ctx, code)
	if version == nil {
		return Place{}, fmt.Errorf("the code that has %s can no longer be read", old)
	}
	now := r.follow(placedFrame{trace.Frame{Line: old.Line}, pathmap.Match{File: old.File}, version})
	if now.Drift == DriftLost {
		return Place{}, fmt.Errorf("the code of %s is no longer in the working tree", old)
	}
	return Place{File: now.File, Line: now.Line}, nil
}
