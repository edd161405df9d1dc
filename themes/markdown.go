package themes

import "charm.land/glamour/v2/ansi"

// Markdown is the theme as a style sheet for glamour.
func (t *Theme) Markdown() ansi.StyleConfig {
	colour := func(written string) *string {
		if written == "" {
			return nil
		}
		return &written
	}
	block := func(style ansi.StylePrimitive) ansi.StyleBlock { return ansi.StyleBlock{StylePrimitive: style} }
	yes := new(true)
	return ansi.StyleConfig{
		Heading:        block(ansi.StylePrimitive{Color: colour(t.palette.accent), Bold: yes, BlockSuffix: "\n"}),
		BlockQuote:     ansi.StyleBlock{StylePrimitive: ansi.StylePrimitive{Color: colour(t.palette.warn)}, Indent: new(uint(1)), IndentToken: new(bar + " ")},
		List:           ansi.StyleList{LevelIndent: 2},
		Item:           ansi.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    ansi.StylePrimitive{BlockPrefix: ". "},
		Task:           ansi.StyleTask{Ticked: "[" + Held + "] ", Unticked: "[ ] "},
		Strong:         ansi.StylePrimitive{Bold: yes},
		Emph:           ansi.StylePrimitive{Italic: yes},
		Strikethrough:  ansi.StylePrimitive{CrossedOut: yes},
		Link:           ansi.StylePrimitive{Color: colour(t.palette.accent), Underline: yes},
		HorizontalRule: ansi.StylePrimitive{Format: "\n────────\n"},
		Code:           block(ansi.StylePrimitive{Color: colour(t.palette.keyword)}),
		// Without a highlighting theme, glamour would take the backslashes in a code block for escapes. This one has no colours.
		CodeBlock: ansi.StyleCodeBlock{Theme: "bw", StyleBlock: ansi.StyleBlock{Margin: new(uint(2))}},
		Table:     ansi.StyleTable{CenterSeparator: new("┼"), ColumnSeparator: new("│"), RowSeparator: new("─")},
	}
}
