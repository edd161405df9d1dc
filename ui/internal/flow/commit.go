package flow

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const listedFiles = 12

// holdOnFailure keeps what a hook printed on the screen until it has been read.
const holdOnFailure = ` || { code=$?; printf '\nPress Enter to return to drill-tui. '; read -r _; exit $code; }`

func commit(h *pane.Host) tea.Cmd {
	status := h.Status
	proposed := status.Info.Goal
	if h.Guide != nil {
		proposed = h.Guide.CommitMessage
	}
	files := status.Uncommitted[:min(len(status.Uncommitted), listedFiles)]
	text := "A review and a PR are about a commit. This runs git commit on:\n  " + strings.Join(files, "\n  ")
	if rest := len(status.Uncommitted) - len(files); rest > 0 {
		text += fmt.Sprintf("\n  and %d more", rest)
	}
	message := dialog.Text("Message", proposed, "leave it empty to write it in git's editor")
	form := &dialog.Form{Title: "Commit " + phrase.Count(len(status.Uncommitted), "file"), Text: text, Verb: "commit", Fields: []*dialog.Field{message}}
	form.Submit = func() tea.Cmd {
		return h.InTerminal(status.CommitLine(message.Value())+holdOnFailure, func(err error) tea.Cmd {
			if err != nil {
				return h.Refuse(form, "Git made no commit. Fix what it reported, and try again.")
			}
			return h.Recorded("Committed.")
		})
	}
	h.Ask(form)
	return nil
}
