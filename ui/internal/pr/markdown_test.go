package pr

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
)

func TestCodeKeepsItsBackslashes(t *testing.T) {
	const code = `want "\\\\$a \* b"`
	body := rendering{markdown: "See `" + code + "`.\n\n```text\n" + code + "\n```\n", width: 80, theme: themes.Default()}
	if shown := termtext.Plain(strings.Join(body.lines(), "\n")); strings.Count(shown, code) != 2 {
		t.Error(shown)
	}
}
