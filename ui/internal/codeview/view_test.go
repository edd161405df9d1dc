package codeview

import (
	"fmt"
	"math"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/alecthomas/chroma/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

type fixture struct {
	*View
	t    *testing.T
	repo *testrepo.Repo
	loop uitest.Loop
}

func newFixture(t *testing.T) *fixture {
	var long strings.Builder
	for i := 1; i <= 500; i++ {
		fmt.Fprintf(&long, "var line%d = 0\n", i)
	}
	repo := testrepo.New(t, testrepo.Files{"long.go": long.String(), "short.txt": "one\x1b[2J\ntwo\n"})
	finish := func(msg tea.Msg) tea.Cmd { return msg.(pane.Done)() }
	return &fixture{View: New(uitest.NewHost(t, repo)), t: t, repo: repo, loop: uitest.Loop{Update: finish}}
}

func (f *fixture) goTo(file string, line int) {
	f.loop.Queue(f.Show(Place{File: file, Path: f.repo.Path(file), Line: line}))
}

func (f *fixture) shows(want string) {
	f.t.Helper()
	f.loop.Settle()
	if got := termtext.Line(strings.Join(f.Section(80, 3).Lines, "\n")); got != want {
		f.t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheMarkedLineIsInTheMiddleAndScrollingStopsAtTheEnds(t *testing.T) {
	f := newFixture(t)
	f.goTo("long.go", 250)
	f.shows("249 var line249 = 0 ▸ 250 var line250 = 0 251 var line251 = 0")
	f.Scroll(-1000)
	f.shows("1 var line1 = 0 2 var line2 = 0 3 var line3 = 0")
	f.Scroll(1)
	f.shows("2 var line2 = 0 3 var line3 = 0 4 var line4 = 0")
	if first := f.source.lines[0][0]; !first.Type.InCategory(chroma.Keyword) {
		t.Errorf("far from the marked line, the file starts with %+v", first)
	}
}

func TestOnlyTheLastPlaceAskedForIsShown(t *testing.T) {
	f := newFixture(t)
	f.goTo("long.go", 250)
	f.goTo("short.txt", 1)
	for f.loop.Pending() > 0 {
		f.loop.Step(f.loop.Pending() - 1) // the older work ends last
	}
	f.shows("▸ 1 one 2 two")
}

func TestAPlaceThatIsNotThere(t *testing.T) {
	f := newFixture(t)
	f.goTo("short.txt", math.MaxInt)
	f.shows("The file has only 2 lines; it may have changed since. 1 one 2 two")
	f.goTo("gone.go", 1)
	f.shows("This file is not on this machine.")
}

func TestHighlightingKeepsTheText(t *testing.T) {
	source := []string{"/* two", "lines */ x := `raw", "", "string`"}
	for i, line := range Highlight(t.Context(), "a.go", Plain(source)) {
		if line.Text() != source[i] {
			t.Errorf("line %d is %q", i+1, line.Text())
		}
	}
}

func TestAPlaceInATreeIsReadFromGit(t *testing.T) {
	f := newFixture(t)
	tree := strings.TrimSpace(f.repo.Git("rev-parse", "HEAD^{tree}"))
	f.repo.Write(testrepo.Files{"short.txt": "edited\n"})
	f.Mark(map[string][]int{"short.txt": {2}})
	f.loop.Queue(f.Show(Place{File: "short.txt", Path: f.repo.Path("short.txt"), Line: 1, Revision: tree, RevisionName: "red's tree"}))
	f.shows("▸ 1 one 2● two")
	if title := termtext.Line(f.Section(80, 3).Title); title != "short.txt:1 · as in red's tree" {
		t.Errorf("the rule says %q", title)
	}
}
