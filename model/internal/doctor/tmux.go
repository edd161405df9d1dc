package doctor

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"
)

// tmuxSettings are those that can make the cockpit work badly.
var tmuxSettings = []struct {
	option  string
	harmful func(value string) bool
	effect  string
	better  string
}{
	{"escape-time", func(ms string) bool { n, _ := strconv.Atoi(ms); return n > 50 }, "delays esc, and joins it to the next key", "10"},
	{"default-terminal", is("screen", "tmux"), "leaves themes eight colours", "tmux-256color"},
	{"set-clipboard", is("off"), "keeps copied text inside tmux", "external"},
	{"window-size", is("largest", "manual"), "can cut the cockpit off for a partner with a smaller screen", "smallest"},
	{"bell-action", is("none"), "silences the bell at the end of a run", "any"},
}

func is(values ...string) func(string) bool {
	return func(value string) bool { return slices.Contains(values, value) }
}

// Tmux checks the settings of the tmux that this process runs in.
func Tmux(ctx context.Context) []Check {
	if os.Getenv("TMUX") == "" {
		return []Check{Fine("tmux", "not in use here; run this inside tmux to check its settings")}
	}
	version := ask(ctx, "tmux", "display-message", "-p", "#{version}")
	checks := []Check{Fine("tmux", version)}
	switch {
	case version == "":
		return []Check{Warn("tmux", "$TMUX is set, but tmux does not answer", "Put tmux on PATH, or unset TMUX.")}
	case olderThan(version, 3, 2):
		checks[0] = Warn("tmux", version+" cannot pass copied text to the outer terminal", "Install tmux 3.2 or later.")
	}
	for _, setting := range tmuxSettings {
		if value := ask(ctx, "tmux", "show-options", "-gv", setting.option); setting.harmful(value) {
			detail := strings.Join([]string{setting.option, value, setting.effect}, " ")
			checks = append(checks, Warn("tmux", detail, "Add `set -g "+setting.option+" "+setting.better+"` to ~/.tmux.conf."))
		}
	}
	return checks
}
