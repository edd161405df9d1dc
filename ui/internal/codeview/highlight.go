package codeview

import (
	"context"
	"path/filepath"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
)

// longestLine is wider than any screen. Without a limit, a minified file would take seconds to draw.
const longestLine = 1000

// Line is one line of source as tokens. It has no colours yet, so a change of theme costs nothing.
type Line []chroma.Token

// Paint colours the line.
func (l Line) Paint(theme *themes.Theme) string {
	var out strings.Builder
	for _, token := range l {
		out.WriteString(theme.Token(token.Type).Paint(token.Value))
	}
	return out.String()
}

// Text is the line without colours.
func (l Line) Text() string { return chroma.Stringify(l...) }

// Plain makes source lines safe to show, without highlighting them.
func Plain(source []string) []Line {
	lines := make([]Line, len(source))
	for i, text := range source {
		text = strings.ReplaceAll(phrase.Cut(strings.TrimSuffix(text, "\r"), longestLine), "\r", " ")
		lines[i] = Line{{Type: chroma.Text, Value: termtext.ExpandTabs(termtext.Plain(text))}}
	}
	return lines
}

// Highlight splits the lines into tokens. They stay as they are if the language is unknown or ctx ends.
func Highlight(ctx context.Context, path string, plain []Line) []Line {
	lexer := lexerFor(path)
	if lexer == nil {
		return plain
	}
	var source strings.Builder
	for _, line := range plain {
		source.WriteString(line.Text() + "\n")
	}
	next, err := lexer.Tokenise(nil, source.String())
	if err != nil {
		return plain
	}
	lines := make([]Line, len(plain))
	row := 0
	for token := next(); token != chroma.EOF; token = next() {
		if ctx.Err() != nil {
			return plain
		}
		if strings.HasPrefix(token.Value, "//") && token.Type.InCategory(chroma.Comment) {
			token.Type = chroma.Comment // Go's lexer takes any comment without a space for a directive
		}
		for i, part := range strings.Split(token.Value, "\n") {
			if i > 0 {
				row++
			}
			if part != "" && row < len(lines) {
				lines[row] = append(lines[row], chroma.Token{Type: token.Type, Value: part})
			}
		}
	}
	return lines
}

// lexerCache remembers lexers by file name, since matching one takes milliseconds.
var lexerCache sync.Map

func lexerFor(path string) chroma.Lexer {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); extension != "" && extension != ".txt" {
		name = "file" + extension
	}
	found, ok := lexerCache.Load(name)
	if !ok {
		found = lexers.Match(name)
		lexerCache.Store(name, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}
