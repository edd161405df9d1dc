// Package clipboard copies and pastes text through whichever program this machine has for that.
package clipboard

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const timeout = 3 * time.Second

// windowsCopier reads UTF-16. It would take UTF-8 for the console's code page.
const windowsCopier = "clip.exe"

type program struct {
	variable string
	command  []string
}

// copiers are tried in order. Each works only where its variable is set.
var copiers = []program{
	// With its default settings tmux drops a program's OSC 52, but sends its own for -w, which also crosses SSH.
	{"TMUX", []string{"tmux", "load-buffer", "-w", "-"}},
	{"TMUX", []string{"tmux", "load-buffer", "-"}}, // before 3.2
	{"WAYLAND_DISPLAY", []string{"wl-copy"}},
	{"DISPLAY", []string{"xclip", "-selection", "clipboard"}},
	{"DISPLAY", []string{"xsel", "--clipboard", "--input"}},
	{"WSL_DISTRO_NAME", []string{windowsCopier}},
	{"TERM_PROGRAM", []string{"pbcopy"}},
}

// Copy reports whether a program took the text. If none did, a caller with a terminal can still send OSC 52.
func Copy(ctx context.Context, text string) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, copier := range copiers {
		if os.Getenv(copier.variable) == "" {
			continue
		}
		cmd := exec.CommandContext(ctx, copier.command[0], copier.command[1:]...)
		cmd.Stdin = strings.NewReader(text)
		if copier.command[0] == windowsCopier {
			cmd.Stdin = transform.NewReader(cmd.Stdin, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder())
		}
		if cmd.Run() == nil {
			return true
		}
	}
	return false
}
