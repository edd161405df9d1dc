// Package diff reads unified diffs, git's and plain ones, into files, hunks and
// numbered lines.
package diff

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Status says what happened to a file.
type Status string

// The things that can happen to a file.
const (
	Modified Status = "modified"
	Added    Status = "added"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
	Copied   Status = "copied"
)

// File is the change to one file.
type File struct {
	Path    string `json:"path"`    // after the change; for a deleted file, before it
	OldPath string `json:"oldPath"` // differs from Path only for a rename or a copy
	Status  Status `json:"status"`
	Binary  bool   `json:"binary"`
	OldMode string `json:"oldMode,omitempty"` // octal, where the diff states it
	NewMode string `json:"newMode,omitempty"`
	Hunks   []Hunk `json:"hunks"`
}

// Hunk is one run of changed lines with its context. A side with no lines
// starts at the line before the gap, as in the hunk's header.
type Hunk struct {
	OldStart int    `json:"oldStart"`
	OldLines int    `json:"oldLines"`
	NewStart int    `json:"newStart"`
	NewLines int    `json:"newLines"`
	Section  string `json:"section,omitempty"` // what follows the header, usually the enclosing function
	Lines    []Line `json:"lines"`
}

// Op says which side of a diff a line is on. Its value is the line's marker.
type Op string

// The sides of a diff.
const (
	Context Op = " "
	Add     Op = "+"
	Remove  Op = "-"
)

// Line is one line of a hunk.
type Line struct {
	Op        Op     `json:"op"`
	Text      string `json:"text"`                // without the line feed; a CRLF file keeps its carriage return
	Old       int    `json:"old,omitempty"`       // line number before the change; 0 for an added line
	New       int    `json:"new,omitempty"`       // line number after the change; 0 for a removed line
	NoNewline bool   `json:"noNewline,omitempty"` // the file ends here, without a line feed
}

// Counts returns how many lines the file gains and loses.
func (f File) Counts() (added, removed int) {
	for _, hunk := range f.Hunks {
		for _, line := range hunk.Lines {
			switch line.Op {
			case Add:
				added++
			case Remove:
				removed++
			}
		}
	}
	return added, removed
}

// FirstChange is the line of the new file at which it first differs from the old one.
func (f File) FirstChange() int {
	if len(f.Hunks) == 0 {
		return 1
	}
	hunk := f.Hunks[0]
	unchanged := slices.IndexFunc(hunk.Lines, func(line Line) bool { return line.Op != Context })
	return max(hunk.NewStart+unchanged, 1)
}

// header returns the hunk's "@@" line.
func (h Hunk) header() string {
	return strings.TrimSpace(fmt.Sprintf("@@ -%d,%d +%d,%d @@ %s", h.OldStart, h.OldLines, h.NewStart, h.NewLines, h.Section))
}

// Revert undoes one hunk alone in content, the file as it is after the whole change.
func Revert(h Hunk, content string) (string, error) {
	lines := slices.Collect(strings.Lines(content))
	start := h.NewStart - 1
	if h.NewLines == 0 {
		start++
	}
	end := start + h.NewLines
	if start < 0 || end > len(lines) || strings.Join(lines[start:end], "") != h.without(Remove) {
		return "", errors.New("the hunk " + h.header() + " does not match the file")
	}
	return strings.Join(lines[:start], "") + h.without(Add) + strings.Join(lines[end:], ""), nil
}

// without returns the bytes of one side of the hunk.
func (h Hunk) without(op Op) string {
	var side strings.Builder
	for _, line := range h.Lines {
		if line.Op == op {
			continue
		}
		side.WriteString(line.Text)
		if !line.NoNewline {
			side.WriteByte('\n')
		}
	}
	return side.String()
}

// Follow returns where a line of the old file is in the new one. A line that was edited or removed goes to what took its place.
func (f File) Follow(old int) int {
	shift := 0
	for _, hunk := range f.Hunks {
		next := hunk.NewStart
		for _, pair := range hunk.Pairs() {
			if pair.New != NoLine {
				next = hunk.Lines[pair.New].New
			}
			if pair.Old == NoLine {
				continue
			}
			switch at := hunk.Lines[pair.Old].Old; {
			case at == old:
				return max(next, 1)
			case at > old:
				return old + shift
			}
		}
		if hunk.OldStart >= old { // a hunk that only adds lines
			break
		}
		shift += hunk.NewLines - hunk.OldLines
	}
	return old + shift
}
