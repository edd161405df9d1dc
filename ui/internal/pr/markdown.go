package pr

import (
	"strings"

	"charm.land/glamour/v2"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// widestBody is a limit because longer lines are hard to read.
const widestBody = 110

// rendering is everything that the drawn body depends on.
type rendering struct {
	markdown string
	width    int
	theme    *themes.Theme
	raw      bool
}

var foldTitle = lazyre.New(`(?m)^(?:<details>)?\s*<summary>(.*)</summary>$`)

func (r rendering) lines() []string {
	if r.raw {
		return draw.Prose(r.markdown, r.width)
	}
	// A terminal has no folds, and glamour would drop their titles with the tags.
	markdown := foldTitle().ReplaceAllString(termtext.Plain(r.markdown), "### "+themes.Unfolded+" $1")
	// Terminals disagree on the width of an emoji.
	markdown = strings.NewReplacer("<details>\n", "", "</details>\n", "", "✅", themes.Held, "⬜", themes.Open).Replace(markdown + "\n")
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(r.theme.Markdown()), glamour.WithWordWrap(min(r.width, widestBody)))
	if err == nil {
		markdown, err = renderer.Render(markdown)
	}
	if err != nil {
		return draw.Prose(r.markdown, r.width)
	}
	// Rendering turns an HTML entity into its character, which may be a control character.
	var lines []string
	for line := range strings.SplitSeq(termtext.Coloured(markdown), "\n") {
		blank := strings.TrimSpace(termtext.Plain(line)) == ""
		if !blank {
			lines = append(lines, termtext.ExpandTabs(line))
		} else if len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
	}
	return lines
}
