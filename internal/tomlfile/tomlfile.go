// Package tomlfile reads a TOML file of settings as a flat list in which every entry knows its line.
package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/drill-tui/drill-tui/internal/textfile"
)

// Entry is one key, with the names of its tables before it, joined by dots.
type Entry struct {
	Key    string
	Values []string // one, unless the value is a list
	Place  string   // file:line
}

// Read returns the file's entries in order.
func Read(file string) ([]Entry, error) {
	text, err := textfile.Read(file)
	if err != nil {
		return nil, err
	}
	if err := toml.Unmarshal([]byte(text), &struct{}{}); err != nil {
		return nil, syntaxError(file, err)
	}
	r := reader{file: file}
	r.parser.Reset([]byte(text))
	var table []string
	for r.parser.NextExpression() {
		if node := r.parser.Expression(); node.Kind == unstable.KeyValue {
			r.add(table, node)
		} else {
			table, _ = r.key(node)
		}
	}
	return r.entries, r.parser.Error()
}

func syntaxError(file string, err error) error {
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		file = fmt.Sprintf("%s:%d", file, line)
	}
	return fmt.Errorf("%s: %s; fix the line (text goes in double quotes) or remove it", file, strings.TrimPrefix(err.Error(), "toml: "))
}

type reader struct {
	file    string
	parser  unstable.Parser
	entries []Entry
}

func (r *reader) key(node *unstable.Node) (parts []string, line int) {
	for it := node.Key(); it.Next(); {
		parts = append(parts, string(it.Node().Data))
		line = r.parser.Shape(it.Node().Raw).Start.Line
	}
	return parts, line
}

func (r *reader) add(table []string, pair *unstable.Node) {
	parts, line := r.key(pair)
	parts = slices.Concat(table, parts)
	entry := Entry{Key: strings.Join(parts, "."), Place: fmt.Sprintf("%s:%d", r.file, line)}
	switch value := pair.Value(); value.Kind {
	case unstable.InlineTable:
		for it := value.Children(); it.Next(); {
			r.add(parts, it.Node())
		}
		return
	case unstable.Array:
		for it := value.Children(); it.Next(); {
			entry.Values = append(entry.Values, string(it.Node().Data))
		}
	case unstable.Integer, unstable.Float:
		entry.Values = []string{strings.ReplaceAll(string(value.Data), "_", "")}
	default:
		entry.Values = []string{string(value.Data)}
	}
	r.entries = append(r.entries, entry)
}
