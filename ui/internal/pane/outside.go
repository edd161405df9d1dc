package pane

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/clipboard"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/editor"
)

// Copy puts text on the clipboard in two ways: through tmux or the desktop's program, and with the terminal's own
// escape sequence, which also works over SSH.
func (h *Host) Copy(text string) tea.Cmd {
	text = termtext.Plain(text)
	what := phrase.Cut(text, 60)
	if lines := strings.Count(strings.TrimSpace(text), "\n") + 1; lines > 1 {
		what = phrase.Count(lines, "line")
	}
	copyHere := func(ctx context.Context, _ *model.Drill) (bool, error) { return clipboard.Copy(ctx, text), nil }
	return tea.Batch(tea.SetClipboard(text), Background(h, copyHere, func(bool, error) tea.Cmd {
		h.Say("Copied " + what)
		return nil
	}))
}

// Path resolves a file of the repository.
func (h *Host) Path(file string) string {
	if file == "" || filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(h.Status.Info.Root, file)
}

// Relative shortens a path inside the repository. Other text stays as it is.
func (h *Host) Relative(path string) string {
	return strings.TrimPrefix(path, h.Status.Info.Root+string(filepath.Separator))
}

// Edit opens a file in the user's editor, at a line.
func (h *Host) Edit(file string, line int) tea.Cmd {
	settings := h.Drill.Config()
	command, err := editor.Line(settings.Editor, h.Path(file), line)
	if err != nil {
		h.Fail(err)
		return nil
	}
	open := func() tea.Cmd {
		return h.InTerminal(command, func(err error) tea.Cmd {
			if err != nil {
				h.Fail(fmt.Errorf("the editor failed (%w); set `editor` in the configuration, or $EDITOR", err))
			}
			return nil
		})
	}
	if settings.FromRepo("editor") {
		return h.Trusting(open, settings.Editor)
	}
	return open()
}

// InTerminal hands the terminal to a shell line at the repository's top, and takes it back afterwards.
func (h *Host) InTerminal(line string, then func(error) tea.Cmd) tea.Cmd {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = h.Status.Info.Root
	handOver := tea.ExecProcess
	if h.HandOver != nil {
		handOver = h.HandOver
	}
	return handOver(cmd, func(err error) tea.Msg {
		return Done(func() tea.Cmd { return tea.Batch(then(err), Send(UserWrote{})) })
	})
}

// HoldOnFailure makes a line for InTerminal keep its output on the screen, if it fails, until the user has read it.
func HoldOnFailure(line string) string {
	return "(\n" + line + `
) || { code=$?; printf '\nPress Enter to return to drill-tui. '; read -r _; exit $code; }`
}

// Trusting goes on once the user has accepted each command, now or earlier in this repository.
// It is for commands that the repository or its ledger names, and that no form has shown.
func (h *Host) Trusting(then func() tea.Cmd, commands ...string) tea.Cmd {
	unknown := h.Drill.Untrusted(commands...)
	if len(unknown) == 0 {
		return then()
	}
	h.Ask(&dialog.Form{
		Title: "Run this command?", Verb: "run it, and remember",
		Text: "It comes from the repository or its ledger, and you have not run it from here before.\n\n" + termtext.Visible(strings.Join(unknown, "\n")),
		Submit: func() tea.Cmd {
			h.Drill.Trust(unknown...)
			return then()
		},
	})
	return nil
}
