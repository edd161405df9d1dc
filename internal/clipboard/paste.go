package clipboard

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

var pasters = []program{
	{"WAYLAND_DISPLAY", []string{"wl-paste"}},
	{"DISPLAY", []string{"xclip", "-selection", "clipboard", "-out"}},
	{"DISPLAY", []string{"xsel", "--clipboard", "--output"}},
	{"WSL_DISTRO_NAME", []string{"powershell.exe", "-NoProfile", "-Command", "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard"}},
	{"TERM_PROGRAM", []string{"pbpaste"}},
}

// Paste returns what is on the desktop's clipboard.
func Paste(ctx context.Context) ([]byte, error) {
	return firstOutput(ctx, pasters, "this machine's clipboard cannot be read from here; paste with the terminal's own key instead")
}

// TmuxBuffer returns what was last copied in tmux.
func TmuxBuffer(ctx context.Context) ([]byte, error) {
	return firstOutput(ctx, []program{{"TMUX", []string{"tmux", "save-buffer", "-"}}}, "there is no tmux buffer; copy the failure in tmux's copy mode first")
}

func firstOutput(ctx context.Context, programs []program, otherwise string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, candidate := range programs {
		if os.Getenv(candidate.variable) == "" {
			continue
		}
		if text, err := exec.CommandContext(ctx, candidate.command[0], candidate.command[1:]...).Output(); err == nil {
			return text, nil
		}
	}
	return nil, errors.New(otherwise)
}
