package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestPasteAndCopyInTmuxWithItsDefaults(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "tmux")
	o := startedShop(t)
	dir, err := os.MkdirTemp("", "tmux") //nolint:usetesting // a socket's path must be shorter than a test's own folder
	if err != nil {
		t.Fatal(err)
	}
	tmux := func(args ...string) string {
		out, _ := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(dir, "s")}, args...)...).Output()
		return string(out)
	}
	t.Cleanup(func() {
		tmux("kill-server")
		_ = os.RemoveAll(dir)
	})
	shows := func(text string) {
		testrepo.Eventually(t, text, func() bool { return strings.Contains(tmux("capture-pane", "-p"), text) })
	}
	program, _ := exec.LookPath("drill-tui")
	tmux("new-session", "-d", "-x", "100", "-y", "30", program, "-C", o.repo.Dir)
	shows("? help")

	tmux("set-buffer", "it failed like this\n\ntests/cart.sh:1: got 1\n")
	tmux("paste-buffer") // unmarked, as keys
	shows("got=$(sh cart.sh)")
	tmux("set-buffer", "cart.sh:1: bad total\n")
	tmux("send-keys", "o")
	shows("The tmux buffer")
	tmux("send-keys", "Enter")
	shows("echo 0")
	tmux("send-keys", "y")
	testrepo.Eventually(t, "the copy", func() bool { return tmux("show-buffer") == "cart.sh:1" })
}
