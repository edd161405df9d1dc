package testterm

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAProgramGetsKeysAndASize(t *testing.T) {
	const script = `stty size; read -r name; printf '\033[2J\033[H\033[31m<%s>\033[0m ' "$name"; stty size; read -r _; exit 3`
	term := Start(t, exec.Command("sh", "-c", script), 40, 10)
	term.Shows("10 40")
	term.Resize(50, 12)
	term.Press("cart", Enter)
	term.Shows("<cart> 12 50")
	term.Hides("10 40")
	if !strings.Contains(term.Raw(), "\x1b[31m<cart>") {
		t.Errorf("the raw output is %q", term.Raw())
	}
	term.Press(Enter)
	if code := term.Exit(); code != 3 {
		t.Errorf("exit code %d", code)
	}
}
