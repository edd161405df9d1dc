package themes

import "strings"

// The glyphs. Each is one cell wide and has an ASCII form. None is an emoji, since tmux gets their width wrong.
const (
	Held     = "✓"
	Open     = "○"
	Doubted  = "!"
	Waived   = "~"
	Failed   = "✗"
	Running  = "●"
	Pointer  = "▸"
	Unfolded = "▾"
	Folded   = "⋯"
	Ellipsis = "…"
	Dot      = "·"
	Branch   = "└"
	bar      = "▌"
	Newline  = "↵"
)

var toASCII = strings.NewReplacer(
	Held, "+", Open, "o", Failed, "x", Running, "*", Pointer, ">", Unfolded, "v", Folded, ":", Ellipsis, "~", Dot, "-", Branch, "`", bar, "|", Newline, "$",
	"╭", "+", "╮", "+", "╰", "+", "╯", "+", "├", "+", "┤", "+", "┬", "+", "┴", "+", "┼", "+", "─", "-", "│", "|", "┃", "#",
	"•", "*", "×", "x", "→", ">", "←", "<", "↑", "^", "↓", "v", "–", "-", "—", "-", "−", "-",
)

// ASCII redraws text with ASCII for every glyph and border, cell for cell.
func ASCII(text string) string { return toASCII.Replace(text) }
