// Package testterm runs a program on a terminal emulator, so that a test can press keys and read the screen.
package testterm

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Keys, as a terminal sends them.
const (
	Enter  = "\r"
	Tab    = "\t"
	Escape = "\x1b[27u" // unambiguous, so that the program need not wait to see what follows
	Clear  = "\x15"     // ctrl+u
)

const timeout = 90 * time.Second

// Terminal is a program and its screen.
type Terminal struct {
	Cmd *exec.Cmd

	t       testing.TB
	device  *os.File
	mutex   sync.Mutex
	screen  *vt.Emulator
	raw     strings.Builder
	changed chan struct{}
	ended   chan struct{}
}

// Start starts the program on a terminal of that size. The test's end stops it.
func Start(t testing.TB, cmd *exec.Cmd, width, height int) *Terminal {
	t.Helper()
	cmd.Env = slices.Concat([]string{"TERM=xterm-256color"}, slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "TERM=") || strings.HasPrefix(entry, "CI=")
	}))
	// The terminal is named by stdout, since stdin may be a pipe.
	device, err := pty.StartWithAttrs(cmd, sizeOf(width, height), &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{Cmd: cmd, t: t, device: device, screen: vt.NewEmulator(width, height), changed: make(chan struct{}, 1), ended: make(chan struct{})}
	// The emulator blocks on the program's first query unless its answers are taken.
	go func() {
		_, _ = io.Copy(device, struct{ io.Reader }{term.screen})
		_, _ = io.Copy(io.Discard, struct{ io.Reader }{term.screen})
	}()
	go term.show()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-term.ended
		if answers, ok := term.screen.InputPipe().(io.Closer); ok {
			_ = answers.Close()
		}
		_ = device.Close()
	})
	return term
}

func sizeOf(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

func (term *Terminal) show() {
	defer close(term.ended)
	buffer := make([]byte, 64<<10)
	for {
		n, err := term.device.Read(buffer)
		term.mutex.Lock()
		_, _ = term.screen.Write(buffer[:n])
		term.raw.Write(buffer[:n])
		term.mutex.Unlock()
		select {
		case term.changed <- struct{}{}:
		default:
		}
		if err != nil {
			_ = term.Cmd.Wait()
			return
		}
	}
}

// Press sends keys.
func (term *Terminal) Press(keys ...string) {
	term.t.Helper()
	if _, err := term.device.WriteString(strings.Join(keys, "")); err != nil {
		term.t.Fatal(err)
	}
}

// Paste sends text as tmux does: marked as a paste, with a carriage return for each newline.
func (term *Terminal) Paste(text string) {
	term.Press(ansi.BracketedPasteStart, strings.ReplaceAll(text, "\n", "\r"), ansi.BracketedPasteEnd)
}

// Resize changes the terminal's size.
func (term *Terminal) Resize(width, height int) {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	term.screen.Resize(width, height)
	if err := pty.Setsize(term.device, sizeOf(width, height)); err != nil {
		term.t.Error(err)
	}
}

// HangUp takes the terminal away, as a dropped connection does.
func (term *Terminal) HangUp() { _ = term.device.Close() }

// Text is the screen without colours.
func (term *Terminal) Text() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.screen.String()
}

// Raw is everything that the program has sent.
func (term *Terminal) Raw() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.raw.String()
}

// Await reports whether the screen comes to pass the test in time.
func (term *Terminal) Await(limit time.Duration, passes func(screen string) bool) bool {
	for deadline := time.After(limit); !passes(term.Text()); {
		select {
		case <-term.changed:
		case <-term.ended:
			return passes(term.Text())
		case <-deadline:
			return false
		}
	}
	return true
}

// Shows waits until all of the texts are on the screen.
func (term *Terminal) Shows(texts ...string) {
	term.t.Helper()
	if !term.Await(timeout, func(screen string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	}) {
		term.t.Fatalf("the screen never showed %q:\n%s", texts, term.Text())
	}
}

// Hides waits until the text is not on the screen.
func (term *Terminal) Hides(text string) {
	term.t.Helper()
	if !term.Await(timeout, func(screen string) bool { return !strings.Contains(screen, text) }) {
		term.t.Fatalf("the screen still shows %q:\n%s", text, term.Text())
	}
}

// Exit waits for the program to end, and returns its exit code.
func (term *Terminal) Exit() int {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(timeout):
		term.t.Fatalf("the program did not end:\n%s", term.Text())
	}
	return term.Cmd.ProcessState.ExitCode()
}
