package ui

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// TestMain is also the supervisor of the runs that a cockpit starts, since that is this program.
func TestMain(m *testing.M) {
	if args := os.Args[1:]; len(args) == 6 && args[4] == model.SuperviseCommand {
		if d, err := model.Open(context.Background(), model.Options{Dir: args[1], Task: args[3]}); err == nil {
			_ = d.Supervise(context.Background(), args[5])
		}
		return
	}
	defer testrepo.Isolate()()
	m.Run()
}

// unruly is text as nobody should print it.
const unruly = "宽字符 e\u0301\tx\x1b[2J\x1b]0;title\a\r\b\u009b1m"

const cartCode = `package main

func average(total, count int) int { return total / count } // ` + "宽字符 \x1b[2J" + `

func main() { println(average(1, 0)) }
`

var monkeyPastes = []string{
	"", "main", "average", "cart.go:3", "cart.go:99999", unruly, strings.Repeat("long ", 1000), "no\nframes\nin\nthis\n",
	"panic: " + unruly + "\n\ngoroutine 1 [running]:\nmain.average()\n\t/app/cart.go:3 +0x1\nnet/http.a()\n\t/usr/local/go/src/net/http/a.go:1 +0x1\n" +
		"net/http.b()\n\t/usr/local/go/src/net/http/b.go:2 +0x1\n\ngoroutine 2 [select]:\nmain.main()\n\t/app/cart.go:5 +0x1\n",
}

// monkey is a cockpit's event loop with random input. It keeps the terminal, so it starts no editor and makes no commit.
type monkey struct {
	*root
	t        *testing.T
	random   *rand.Rand
	messages chan tea.Msg
	last     tea.Msg
}

func (m *monkey) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		select {
		case m.messages <- cmd():
		case <-m.host.Context.Done():
		}
	}()
}

func (m *monkey) deliver(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, cmd := range batch {
			m.start(cmd)
		}
	} else if msg != nil {
		m.start(m.handle(msg))
	}
}

// catchUp takes what has arrived, and if patient also what the cockpit is waiting for.
func (m *monkey) catchUp(patient bool) {
	for {
		busy, _ := m.host.Busy()
		if waiting := !m.feed.loaded || patient && (busy != "" || m.feed.behind); !waiting && len(m.messages) == 0 {
			return
		}
		select {
		case msg := <-m.messages:
			m.deliver(msg)
		case <-time.After(time.Minute):
			m.t.Fatalf("stuck after %#v:\n%s", m.last, strings.Join(m.screen(), "\n"))
		}
	}
}

var styling = lazyre.New("\x1b\\[[0-9;:]*m")

func (m *monkey) look() {
	lines := m.screen()
	misfit := len(lines) > m.height || len(lines) < m.height && !m.tooSmall()
	for _, line := range lines {
		misfit = misfit || draw.Width(line) > m.width || strings.ContainsFunc(styling().ReplaceAllString(line, ""), unicode.IsControl)
	}
	if misfit {
		m.t.Fatalf("after %#v the screen is not %d×%d of plain text:\n%q", m.last, m.width, m.height, lines)
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func keyNamed(name string) tea.KeyPressMsg {
	special := map[string]rune{
		"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown, "pgup": tea.KeyPgUp,
		"pgdown": tea.KeyPgDown, "backspace": tea.KeyBackspace, "left": tea.KeyLeft,
	}
	if code, ok := special[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

func (m *monkey) input() tea.Msg {
	// Nothing is typed where it could become a command or a path.
	form, asking := m.host.Dialog().(*dialog.Form)
	mayType := !asking || slices.Contains([]string{"search", "filter", "look it up", "mark", "add", "waive", "save", "start"}, form.Verb)
	switch roll := m.random.IntN(100); {
	case m.tooSmall() && roll < 50, roll < 4:
		return tea.WindowSizeMsg{Width: pick(m.random, 1, 43, 44, 45, 60, 77, 80, 99, 100, 120, 200), Height: pick(m.random, 1, 14, 15, 17, 18, 24, 36, 50)}
	case roll < 8:
		return tea.MouseClickMsg{X: m.random.IntN(m.width), Y: m.random.IntN(m.height), Button: tea.MouseLeft}
	case roll < 10:
		return tea.MouseWheelMsg{X: m.random.IntN(m.width), Y: m.random.IntN(m.height), Button: pick(m.random, tea.MouseWheelUp, tea.MouseWheelDown)}
	case !mayType, m.host.Dialog() != nil && roll < 70:
		return keyNamed(pick(m.random, "enter", "esc", "esc", "tab", "down", "pgdown"))
	case roll < 13, m.host.Dialog() != nil && roll < 80:
		return tea.PasteMsg{Content: pick(m.random, monkeyPastes...)}
	case roll < 25:
		return keyNamed(pick(m.random, "enter", "backspace", "left", "宽"))
	}
	if name := pick(m.random, action.Defaults()...).Key(); name == "space" {
		return keyNamed(" ")
	} else if name != "" && !strings.Contains(name, "+") {
		return keyNamed(name)
	}
	return keyNamed(":")
}

func (m *monkey) play(steps int, meanwhile func()) {
	m.start(m.Init())
	m.deliver(tea.WindowSizeMsg{Width: 80, Height: 24})
	m.catchUp(true)
	for step := range steps {
		if step%100 == 99 {
			meanwhile()
		}
		m.last = m.input()
		m.deliver(m.last)
		m.look()
		m.catchUp(m.random.IntN(4) > 0)
		m.look()
	}
	testrepo.Eventually(m.t, "the runs to end", func() bool {
		m.catchUp(true)
		status, err := m.host.Drill.Status(m.t.Context())
		return err != nil || len(status.Running) == 0
	})
}

func TestRandomInputNeitherCrashesNorOverdraws(t *testing.T) {
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "gh"), []byte("#!/bin/sh\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"PATH": programs + ":" + os.Getenv("PATH"), "DRILL_EDITOR": "true", "DRILL_REVIEW_COMMAND": `echo '{"verdict":"PASS"}'`,
		"DRILL_TEST_COMMAND": "cat output.txt; grep -q max cart.go", "DRILL_HYGIENE_COMMAND": "true",
		"DISPLAY": "", "WAYLAND_DISPLAY": "", "WSL_DISTRO_NAME": "", "TERM_PROGRAM": "",
	} {
		t.Setenv(name, value)
	}
	fixed := testrepo.Files{"cart.go": strings.Replace(cartCode, "/ count", "/ max(count, 1)", 1), "tests/宽 \x1b[2J.txt": unruly}
	for seed, name := range []string{"no commit", "a committed fix", "edits and another writer"} {
		t.Run(name, func(t *testing.T) {
			repo, meanwhile := testrepo.New(t, nil), func() {}
			if name != "no commit" {
				repo.Write(testrepo.Files{"cart.go": cartCode, "output.txt": strings.Repeat(strings.Join(monkeyPastes, "\n"), 3)})
				repo.Commit("Add the cart")
				repo.Git("checkout", "-qb", "fix")
				repo.Write(fixed)
				repo.Commit("Average an empty cart to zero " + unruly)
			}
			if name == "edits and another writer" {
				meanwhile = meddler(repo)
			}
			m := &monkey{
				root: newRoot(t.Context(), Options{Options: model.Options{Dir: repo.Dir}}), t: t,
				random: rand.New(rand.NewPCG(uint64(seed), 1)), messages: make(chan tea.Msg, 64),
			}
			m.play(1200, meanwhile)
		})
	}
}

// meddler returns what makes the diff and the ledger grow and shrink under a cockpit.
func meddler(repo *testrepo.Repo) func() {
	text := `"` + strings.NewReplacer("\t", `\t`, "\x1b", `\u001b`, "\a", `\u0007`, "\r", `\n`, "\b", `\b`).Replace(unruly) + `"`
	var records string
	for _, kind := range []string{`"locate"`, `"blast"`, `"edge"`, `"review"`, `"pr"`, `"hygiene"`, `"test","arm":"base"`, text} {
		records += strings.ReplaceAll(`{"v":1,"kind":`+kind+`,"text":?,"cmd":"true","files":[?],"symbols":[?],"verdict":?,"by":?,"outcome":?,"head":?,"log":?,"exit":1}`+"\n", "?", text)
	}
	round := 0
	return func() {
		round++
		repo.Write(testrepo.Files{"cart.go": strings.Repeat(cartCode, round%3*20)})
		ledgers, _ := filepath.Glob(repo.Path(".drill/*/ledger.jsonl"))
		for _, path := range ledgers {
			data, _ := os.ReadFile(path)
			if first, _, _ := strings.Cut(string(data), "\n"); round%4 == 0 {
				data = []byte(first + "\n")
			} else {
				data = append(data, records...)
			}
			_ = os.WriteFile(path, data, 0o644)
		}
	}
}
