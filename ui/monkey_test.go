package ui

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

var (
	monkeyPresses = flag.Int("presses", 700, "how many random keys, clicks, pastes and resizes to try, over all repositories")
	monkeySeed    = flag.Uint64("seed", 1, "the seed of the random input")
)

// hostileText is text as nobody should print it.
const hostileText = "宽字符 e\u0301\tx\x1b[2J\x1b]0;title\a\r\b\u009b1m"

const cartCode = `package main

func average(total, count int) int { return total / count } // ` + "宽字符 \x1b[2J" + `

func checkout() int { return average(1, 0) }

func main() { println(checkout()) }
`

const cartPanic = "panic: " + hostileText + `

goroutine 1 [running]:
main.average()
	/app/cart.go:3 +0x1
net/http.a()
	/usr/local/go/src/net/http/a.go:1 +0x1
net/http.b()
	/usr/local/go/src/net/http/b.go:2 +0x1

goroutine 2 [select]:
main.main()
	/app/cart.go:7 +0x1
`

var monkeyPastes = []string{
	"", "main", "average", "cart.go:3", "cart.go:99999", "cart.go:9223372036854775807: x", hostileText,
	strings.Repeat("long ", 1000), "no\nframes\nin\nthis\n", cartPanic,
}

// A tour leads to a state that single random keys seldom reach. Its steps are names of keys, or "=" and a text to paste.
type tour struct {
	steps []string
	// shows is on the screen if the tour got there.
	shows string
}

var tours = map[string]tour{
	"a proof":             {[]string{"3", "p", "enter"}, `Proven`},
	"a run":               {[]string{":", "=run hygiene", "enter", "enter"}, `Recorded hygiene`},
	"a gate":              {[]string{"g", "j", "j", "j"}, `▸ . red\*`},
	"a search in Frames":  {[]string{"=" + cartPanic, "/", "ctrl+u", "=cart.go:7", "enter", "n"}, `▸ +cart.go:7`},
	"an unfolded frame":   {[]string{"=" + cartPanic, "j", "space"}, `▸ +\S*http/a.go:1`},
	"a search in Blast":   {[]string{"s", "=average", "enter", "/", "=checkout", "enter"}, `▸ .*checkout +cart.go:5`},
	"a search of code":    {[]string{"S", "=count", "enter"}, `count  \d+ hits?`},
	"a search in Run":     {[]string{"3", "o", "=hygiene", "enter", "/", "=frames", "enter"}, `▸ frames`},
	"red beside green":    {[]string{"3", "v", "n"}, `red .* │  green`},
	"a search in Review":  {[]string{"4", "/", "=max(count", "enter"}, `▸ +\d+ \+ func average`},
	"a blocker":           {[]string{"4", "m", "=Say why", "enter"}, `blockers? to record`},
	"a search in PR":      {[]string{"5", "/", "=verified", "enter"}, `How it was verified`},
	"a filter in Ledger":  {[]string{"6", "/", "ctrl+u", "=green", "enter"}, `green · \d+ of \d+`},
	"a record's log":      {[]string{"6", "/", "ctrl+u", "=green", "enter", "G", "enter"}, `run \d+ of \d+`},
	"the choice of tasks": {[]string{"t"}, `─ Tasks ─`},
}

// firstTours make the runs that the others look at.
var firstTours = []string{"a proof", "a run"}

// monkey gives a cockpit random input, and lets background work end in a random order. It starts no editor and makes no commit.
type monkey struct {
	*cockpit
	random *rand.Rand
	// recent is the last input, for the report of a failure.
	recent []string
	// reached counts the tours that got where they should.
	reached map[string]int
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func (m *monkey) give(msg tea.Msg) {
	m.recent = append(m.recent[max(len(m.recent)-30, 0):], fmt.Sprintf("%.40q", fmt.Sprint(msg)))
	m.Deliver(msg)
	m.checkScreen()
}

func (m *monkey) checkScreen() {
	lines := m.screen()
	if len(lines) > m.height || len(lines) < m.height && !m.tooSmall() {
		m.t.Fatalf("the screen has %d lines, not %d", len(lines), m.height)
	}
	for _, line := range lines {
		if draw.Width(line) > m.width || termtext.Coloured(line) != line || strings.ContainsAny(line, "\t\n") {
			m.t.Fatalf("this is not a line of text in %d columns: %q", m.width, line)
		}
	}
}

// mayType is false where typed text could become a command or a path.
func (m *monkey) mayType() bool {
	form, isForm := m.host.Dialog().(*dialog.Form)
	return !isForm || slices.Contains([]string{"search", "filter", "look it up", "mark", "add", "waive", "save", "start"}, form.Verb)
}

func (m *monkey) randomInput() tea.Msg {
	x, y := m.random.IntN(m.width), m.random.IntN(m.height)
	roll := m.random.IntN(100)
	switch {
	case roll < 4, m.tooSmall() && roll < 50:
		return tea.WindowSizeMsg{
			Width:  pick(m.random, 1, 43, 44, 45, 60, 77, 80, 99, 100, 120, 200),
			Height: pick(m.random, 1, 14, 15, 17, 18, 24, 36, 50),
		}
	case roll < 7:
		return tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}
	case roll < 9:
		return tea.MouseWheelMsg{X: x, Y: y, Button: pick(m.random, tea.MouseWheelUp, tea.MouseWheelDown)}
	case !m.mayType(), m.host.Asking() && roll < 70:
		return uitest.Key(pick(m.random, "enter", "esc", "esc", "tab", "down", "pgdown"))
	case roll < 11, m.host.Asking() && roll < 80:
		return tea.PasteMsg{Content: pick(m.random, monkeyPastes...)}
	case roll < 16:
		return uitest.Key(pick(m.random, "enter", "backspace", "alt+j", "宽"))
	case roll < 65:
		return m.randomKeyOf(slices.Concat(m.host.Keys.In(m.host.Tab), m.host.Keys.In(action.Motion)))
	}
	return m.randomKeyOf(m.host.Keys)
}

func (m *monkey) randomKeyOf(table action.Table) tea.Msg {
	keys := pick(m.random, table...).Keys
	if len(keys) == 0 {
		return uitest.Key(":")
	}
	return uitest.Key(pick(m.random, keys...))
}

// letTimePass finishes all the background work, or only some steps of it, so that the rest arrives after later keys.
func (m *monkey) letTimePass() {
	if m.random.IntN(3) == 0 {
		m.endTimers()
	}
	finishAll := m.random.IntN(3) == 0
	for steps := m.random.IntN(6); m.Pending() > 0 && (finishAll || steps > 0); steps-- {
		m.Step(m.random.IntN(m.Pending()))
	}
	m.checkScreen()
}

func (m *monkey) takeTour(name string) {
	m.give(tea.WindowSizeMsg{Width: 140, Height: 40})
	m.catchUp()
	for m.host.Asking() || m.host.TabFocused {
		m.give(uitest.Key("esc"))
		m.catchUp()
	}
	for _, step := range tours[name].steps {
		text, isPaste := strings.CutPrefix(step, "=")
		switch {
		case !isPaste:
			m.give(uitest.Key(step))
		case m.mayType():
			m.give(tea.PasteMsg{Content: text})
		}
		m.catchUp()
	}
	searchFailed := strings.HasPrefix(m.host.Notice(), "Nothing here has")
	if !searchFailed && regexp.MustCompile(tours[name].shows).MatchString(m.text()) {
		m.reached[name]++
	}
}

// play takes every tour once, and then mixes random input with tours and with changes from outside.
func (m *monkey) play(presses int, changeFiles func()) {
	defer func() { m.t.Logf("the last input: %s", strings.Join(m.recent, " ")) }()
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(tours)), func(name string) bool { return slices.Contains(firstTours, name) })
	names := slices.Concat(firstTours, others)
	for _, name := range names {
		m.takeTour(name)
	}
	for press := 1; press <= presses; press++ {
		if press%40 == 0 {
			m.takeTour(pick(m.random, names...))
		}
		if press%70 == 0 {
			changeFiles()
			m.noticeChanges()
		}
		m.give(m.randomInput())
		m.letTimePass()
	}
	testrepo.Eventually(m.t, "the runs to end", func() bool {
		m.catchUp()
		status, err := m.host.Drill.Status(m.t.Context())
		return err != nil || len(status.Running) == 0
	})
}

// For a long run: go test ./ui -run TestRandomInput -v -timeout 1h -presses 50000 -seed 2
func TestRandomInputNeitherCrashesNorOverdraws(t *testing.T) {
	useHarmlessPrograms(t)
	scenarios := []struct {
		name    string
		percent int
		setUp   func(*testing.T) (repo *testrepo.Repo, changeFiles func())
		hasAFix bool
	}{
		{"no commit", 10, func(t *testing.T) (*testrepo.Repo, func()) { return testrepo.New(t, nil), func() {} }, false},
		{"a committed fix", 45, func(t *testing.T) (*testrepo.Repo, func()) { return fixedCart(t), func() {} }, true},
		{"edits and another writer", 45, func(t *testing.T) (*testrepo.Repo, func()) {
			repo := fixedCart(t)
			return repo, otherWriter(repo)
		}, true},
	}
	for i, scenario := range scenarios {
		t.Run(scenario.name, func(t *testing.T) {
			repo, changeFiles := scenario.setUp(t)
			m := &monkey{
				cockpit: openCockpit(t, model.Options{Dir: repo.Dir}),
				random:  rand.New(rand.NewPCG(*monkeySeed, uint64(i))),
				reached: map[string]int{},
			}
			m.host.HandOver = func(*exec.Cmd, tea.ExecCallback) tea.Cmd { return nil }
			m.play(*monkeyPresses*scenario.percent/100, changeFiles)
			t.Logf("reached: %v", m.reached)
			for name := range tours {
				if scenario.hasAFix && m.reached[name] == 0 {
					t.Errorf("never reached %s", name)
				}
			}
		})
	}
}

func useHarmlessPrograms(t *testing.T) {
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "gh"), []byte("#!/bin/sh\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs+":"+os.Getenv("PATH"))
	t.Setenv("DRILL_EDITOR", "true")
	t.Setenv("DRILL_REVIEW_COMMAND", `echo '{"verdict":"PASS"}'`)
	t.Setenv("DRILL_TEST_COMMAND", "cat output.txt; grep -q max cart.go")
	t.Setenv("DRILL_HYGIENE_COMMAND", "cat output.txt")
}

func fixedCart(t *testing.T) *testrepo.Repo {
	repo := testrepo.New(t, testrepo.Files{"cart.go": cartCode, "output.txt": strings.Repeat(strings.Join(monkeyPastes, "\n"), 3)})
	repo.Git("checkout", "-qb", "fix")
	repo.Write(testrepo.Files{"cart.go": strings.Replace(cartCode, "/ count", "/ max(count, 1)", 1), "tests/宽 \x1b[2J.txt": hostileText})
	repo.Commit("Average an empty cart to zero " + hostileText)
	return repo
}

// otherWriter returns a function that makes the diff, the logs and the ledger grow and shrink, and changes the configuration.
func otherWriter(repo *testrepo.Repo) func() {
	text := `"` + strings.NewReplacer("\t", `\t`, "\x1b", `\u001b`, "\a", `\u0007`, "\r", `\n`, "\b", `\b`).Replace(hostileText) + `"`
	var records string
	for _, kind := range []string{`"locate"`, `"blast"`, `"edge"`, `"review"`, `"pr"`, `"hygiene"`, `"test","arm":"base"`, text} {
		record := `{"v":1,"kind":` + kind + `,"text":?,"cmd":"true","files":[?],"symbols":[?],"verdict":?,"by":?,"outcome":?,"head":?,"log":?,"exit":1}`
		records += strings.ReplaceAll(record, "?", text) + "\n"
	}
	rewrite := func(pattern string, change func(old string) string) {
		paths, _ := filepath.Glob(repo.Path(pattern))
		for _, path := range paths {
			old, _ := os.ReadFile(path)
			_ = os.WriteFile(path, []byte(change(string(old))), 0o644)
		}
	}
	firstLine := func(old string) string {
		line, _, _ := strings.Cut(old, "\n")
		return line + "\n"
	}
	round := 0
	return func() {
		round++
		repo.Write(testrepo.Files{
			"cart.go":     strings.Repeat(strings.Replace(cartCode, "/ count", "/ max(count, 1)", 1), round%3*20),
			".drill.toml": fmt.Sprintf("ascii = %t\n", round%2 == 0),
		})
		switch round % 4 {
		case 0:
			rewrite(".drill/*/ledger.jsonl", firstLine)
		case 2:
			rewrite(".drill/*/logs/*.log", firstLine)
		default:
			rewrite(".drill/*/ledger.jsonl", func(old string) string { return old + records })
		}
	}
}
