package dialog_test

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

// give sends keys by name, and text to paste after an "=". It calls the dialog's answer, and reports whether there was one.
func give(d dialog.Dialog, inputs ...string) (closed bool) {
	for _, input := range inputs {
		var msg tea.Msg = uitest.Key(input)
		if text, isPaste := strings.CutPrefix(input, "="); isPaste {
			msg = tea.PasteMsg{Content: text}
		}
		if answer := d.Update(msg); answer != nil {
			answer()
			return true
		}
	}
	return false
}

func screen(d dialog.Dialog, width, height int) string {
	box := d.View(themes.Default(), width, height)
	return termtext.Plain(strings.Join(box.Render(width+draw.Margin, box.Height()), "\n"))
}

func TestAFormIsSubmittedWholeOrNotAtAll(t *testing.T) {
	for last, want := range map[string]string{"enter": "hi there, true", "esc": ""} {
		text := dialog.Text("Text", "hi", "")
		toggle := dialog.Switch("Flag", false)
		got := ""
		form := &dialog.Form{Fields: []*dialog.Field{text, toggle}, Submit: func() tea.Cmd {
			got = fmt.Sprint(text.Value(), ", ", toggle.On())
			return nil
		}}
		if closed := give(form, "= there ", "shift+tab", "space", last); !closed || got != want {
			t.Errorf("%s: closed %v, got %q", last, closed, got)
		}
	}
}

func TestOnlyAConfirmationTakesYAndN(t *testing.T) {
	submit := func() tea.Cmd { return nil }
	if !give(&dialog.Form{Submit: submit}, "y") || !give(&dialog.Form{Submit: submit}, "n") {
		t.Error("a confirmation stayed open")
	}
	field := dialog.Text("Text", "", "")
	if give(&dialog.Form{Fields: []*dialog.Field{field}, Submit: submit}, "y", "n", "q") || field.Value() != "ynq" {
		t.Errorf("the field has %q", field.Value())
	}
}

func TestOffersGoRoundAlsoAfterTheyWereReplaced(t *testing.T) {
	field := dialog.Text("Command", "", "").Offer(dialog.Offer{Text: "a"}, dialog.Offer{Text: "b"}, dialog.Offer{Text: "c"})
	form := &dialog.Form{Fields: []*dialog.Field{field}}
	give(form, "ctrl+p")
	if field.Value() != "c" {
		t.Errorf("got %q, want the last offer", field.Value())
	}
	field.Offer(dialog.Offer{Text: "only"})
	give(form, "ctrl+n")
	if field.Value() != "only" {
		t.Errorf("got %q, want the new offer", field.Value())
	}
}

func TestAllOfALongCommandIsShown(t *testing.T) {
	form := &dialog.Form{Fields: []*dialog.Field{dialog.Text("Run", "begin "+strings.Repeat("x", 80)+"\nend", "")}}
	if got := screen(form, 30, 20); !strings.Contains(got, "begin") || strings.Count(got, "x") != 80 || !strings.Contains(got, "end") {
		t.Errorf("got\n%s", got)
	}
}

func TestPicking(t *testing.T) {
	for want, inputs := range map[string][]string{
		"Start a run": {"enter"},
		"Run green":   {"pgdown", "=run", "enter"}, // what starts with the text comes first
		"Report":      {"=port re", "enter"},
		"":            {"=blocked", "enter", "=, and then no match", "down", "enter"},
	} {
		got := ""
		var items []dialog.Item
		for _, label := range []string{"Start a run", "Run green", "Report", "Blocked"} {
			items = append(items, dialog.Item{Label: label, Pick: func() tea.Cmd {
				got = label
				return nil
			}})
		}
		items[3].Blocked = "not now"
		give(dialog.NewPicker("Commands", items), inputs...)
		if got != want {
			t.Errorf("%v picked %q, want %q", inputs, got, want)
		}
	}
}

func TestAReaderScrollsToItsEndAndBack(t *testing.T) {
	reader := dialog.Message("Title", "first\n"+strings.Repeat("middle\n", 50)+"last")
	for _, step := range []struct{ key, want string }{{"G", "last"}, {"j", "last"}, {"g", "first"}} {
		give(reader, step.key)
		if got := screen(reader, 30, 10); !strings.Contains(got, step.want) {
			t.Errorf("after %s:\n%s", step.key, got)
		}
	}
}
