package codeview

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

// tab is the least that a tab needs to have a source that can be walked. It shows each Place that it is sent.
type tab struct{ code *View }

func (tab) Do(action.ID) tea.Cmd          { return nil }
func (tab) Blocked(action.ID) string      { return "" }
func (t tab) Source() (pane.Source, bool) { return t.code, true }

func (t tab) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case Place:
		return t.code.Show(msg)
	case pane.Refreshed:
		return t.code.Reload()
	}
	return nil
}

func (t tab) View(size pane.Size, _ bool) []draw.Section {
	return []draw.Section{t.code.Section(size.Width, size.Height)}
}

func walk(t *testing.T, repo *testrepo.Repo, file string, line int) *uitest.Driver {
	d := uitest.Open(t, repo, action.Frames, func(host *pane.Host) tab { return tab{New(host)} })
	d.Send(Place{File: file, Path: repo.Path(file), Line: line})
	d.Press("tab")
	return d
}

func TestDefinitionsAreFollowedAndLeftAgain(t *testing.T) {
	repo := uitest.Shop(t)
	repo.Write(testrepo.Files{"both.go": "package main\n\nvar both = serve() + checkout()\n"})
	d := walk(t, repo, "both.go", 3)
	d.Press("enter")
	d.Shows("Go to the definition of", "▸ serve function · cart.go:9")
	d.Answer("check")
	d.Shows("cart.go:7 · checkout")
	d.Press("enter", "j")
	d.Shows("cart.go:4 · average")
	d.Press("enter")
	d.Shows("This line uses no function")
	d.Press("esc")
	d.Shows("cart.go:7 · checkout")
	d.Press("esc")
	d.Shows("both.go:3")
	d.Press("esc")
	if d.Host.SourceFocused || !d.Host.TabFocused {
		t.Error("esc did not give the focus to the tab")
	}
}

func TestADefinitionIsFoundInALanguageWithoutAParser(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"lib.sh": "\ngreet() {\n  echo hi\n}\n", "main.sh": "greet now\n"})
	d := walk(t, repo, "main.sh", 1)
	d.Press("enter")
	d.Shows("lib.sh:2")
}

func TestTheRuleBlamesTheCursorsLine(t *testing.T) {
	repo := uitest.Shop(t)
	d := walk(t, repo, "cart.go", 4)
	d.Resize(120, 30)
	d.Shows("Average an empty cart")
	d.Press("k")
	d.Hides("Average an empty cart")
	repo.Write(testrepo.Files{"cart.go": "package main\n\nvar edited = 1\n"})
	d.Refresh()
	d.Shows("not committed")
}

func TestAHeldKeyRunsOneBlameAtATime(t *testing.T) {
	const lines = 5 * blockLines
	d := walk(t, testrepo.New(t, testrepo.Files{"long.txt": strings.Repeat("line\n", lines)}), "long.txt", 1)
	for range lines {
		d.Deliver(uitest.Key("j"))
	}
	if d.Pending() != 1 {
		t.Errorf("%d look-ups were started", d.Pending())
	}
	d.Settle()
	d.Shows("long.txt:2000", git.Short(d.Host.Status.Head))
}

func TestTheHistoryLeadsToTheOldFileAndBackToToday(t *testing.T) {
	repo := uitest.StartedShop(t)
	repo.Write(testrepo.Files{"cart.go": "// Two more\n// lines.\n" + repo.Git("show", "HEAD:cart.go") + "\n"})
	d := walk(t, repo, "cart.go", 6)
	d.Press("H")
	d.Shows("History of cart.go:6", "2 commits", "Checking out an empty cart divided by zero.", "- return total / count", "▸ 4 + return total / max(count, 1)")
	d.Press("G", "enter")
	d.Shows("cart.go:4 · as in", "▸ 4 return total / count")
	d.Press("m")
	d.Shows("The bug is at cart.go:6")
	d.Press("enter")
	if suspect := d.Host.Status.Suspect(); suspect != "cart.go:6" {
		t.Errorf("localize names %q", suspect)
	}
}

func TestALineOutsideEveryDefinitionCanBeTheBug(t *testing.T) {
	d := walk(t, uitest.StartedShop(t), "tests/cart.sh", 1)
	d.Press("/")
	d.Answer("GREP")
	d.Press("m", "enter")
	if !d.Host.Status.Gate(model.GateLocalize).OK || d.Host.Status.Suspect() != "tests/cart.sh:2" {
		t.Errorf("localize is %+v", d.Host.Status.Gate(model.GateLocalize))
	}
}

// BenchmarkOneKey moves the cursor in a file of 20,000 lines, and draws.
func BenchmarkOneKey(b *testing.B) {
	v := New(&pane.Host{Theme: themes.Default(), SourceFocused: true})
	v.page = pageAt(Place{File: "/long.go", Line: 1})
	text := "package long\n" + strings.Repeat("func f(a int) string {\n\treturn g(a, \"text\") // why\n}\n\n", 5000)
	v.source = source{id: v.place.fileID(), text: text}.studied(b.Context())
	for b.Loop() {
		v.moveTo((v.cursor + 1) % v.length())
		v.Section(150, 50)
	}
}
