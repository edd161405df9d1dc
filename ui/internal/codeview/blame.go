package codeview

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// blockLines are blamed at once. A whole file can take git many seconds, and single lines would need a process for each key.
const blockLines = 400

// blame remembers where the lines of one file come from. At most one git runs for it, however fast the cursor moves.
type blame struct {
	of blameKey
	// blocks are by their index. One that git could not blame is empty.
	blocks  map[int][]model.LineOrigin
	running bool
}

// blameKey changes whenever the answers may have.
type blameKey struct {
	file     fileID
	modified time.Time
	head     string
}

func (v *View) blameKey() blameKey {
	return blameKey{v.source.id, v.source.modified, v.host.Status.Head}
}

// blameCursor asks for the block that the cursor is in. When the answer comes it looks again, since the cursor may have moved on.
func (v *View) blameCursor() tea.Cmd {
	if !v.showsFile() || !v.place.inRepository() || v.blame.running {
		return nil
	}
	if key := v.blameKey(); key != v.blame.of {
		v.blame = blame{of: key, blocks: map[int][]model.LineOrigin{}}
	}
	block := v.cursorIndex() / blockLines
	if _, known := v.blame.blocks[block]; known {
		return nil
	}
	version := v.place.version()
	first := block*blockLines + 1
	last := min(first+blockLines-1, len(v.source.lines))
	ask := func(ctx context.Context, d *model.Drill) ([]model.LineOrigin, error) {
		return d.Blame(ctx, version, first, last)
	}
	v.blame.running = true
	return pane.Background(v.host, ask, func(origins []model.LineOrigin, _ error) tea.Cmd {
		v.blame.running = false
		v.blame.blocks[block] = origins
		return v.blameCursor()
	})
}

// blameText says in at most that width who last changed the cursor's line. It is "" until that is known.
func (v *View) blameText(width int) string {
	const shortestSubject = 12
	origins := v.blame.blocks[v.cursorIndex()/blockLines]
	index := v.cursorIndex() % blockLines
	if !v.showsFile() || v.blame.of != v.blameKey() || index >= len(origins) {
		return ""
	}
	commit := origins[index].Commit
	if commit == nil {
		return "not committed"
	}
	age := phrase.Ago(time.Since(commit.When))
	if commit.CutOff {
		return "older than this shallow clone"
	}
	brief := draw.Dotted(git.Short(commit.ID), age)
	subject := termtext.Line(commit.Subject)
	full := draw.Dotted(brief, termtext.Line(commit.Author), subject)
	switch {
	case draw.Width(full) <= width:
		return full
	case draw.Width(brief)+shortestSubject <= width:
		return draw.Cut(draw.Dotted(brief, subject), width)
	}
	return brief
}
