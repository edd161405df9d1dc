package search

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// event is one object of the JSON stream that ripgrep and tgrep print.
type event struct {
	Type string
	Data struct {
		Path, Lines data
		LineNumber  int `json:"line_number"`
	}
	// Older versions of tgrep print a match with these fields in place of Data.
	File, Content string
	Line          int
}

// data is text in an event. Invalid UTF-8 comes as bytes.
type data struct {
	Text  string
	Bytes []byte
}

func (d data) String() string { return string(d.Bytes) + d.Text }

// hit returns nil for a known event that is not a match. The hit's file is relative to root.
func (e event) hit(root string) (*Hit, error) {
	switch e.Type {
	case "begin", "end", "context", "summary":
		return nil, nil
	case "match":
	default:
		return nil, fmt.Errorf("an event has the unknown type %q", e.Type)
	}
	file := cmp.Or(e.Data.Path.String(), e.File)
	line := cmp.Or(e.Data.LineNumber, e.Line)
	if file == "" || line < 1 {
		return nil, errors.New("a match has no file or no line number")
	}
	file = strings.TrimPrefix(filepath.Clean(file), filepath.Clean(root)+"/")
	return new(newHit(file, line, []byte(cmp.Or(e.Data.Lines.String(), e.Content)))), nil
}
