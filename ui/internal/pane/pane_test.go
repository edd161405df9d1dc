package pane_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func newHost(t *testing.T) (*pane.Host, *uitest.Loop) {
	finish := func(msg tea.Msg) tea.Cmd { return msg.(pane.Done)() }
	return uitest.NewHost(t, testrepo.New(t, nil)), &uitest.Loop{Update: finish}
}

func returning(text string) pane.Func[string] {
	return func(ctx context.Context, _ *model.Drill) (string, error) { return text, ctx.Err() }
}

func TestInterruptedWorkIsStoppedAndNotAnError(t *testing.T) {
	host, loop := newHost(t)
	loop.Queue(pane.Work(host, "Reading", returning("result"), func(string) tea.Cmd {
		t.Error("the result was used")
		return nil
	}))
	if label, _ := host.Progress(); label != "Reading" {
		t.Errorf("the progress says %q", label)
	}
	host.Interrupt()
	loop.Settle()
	if host.Busy() || host.Asking() || host.Notice() != "Stopped." {
		t.Errorf("busy %v, asking %v, notice %q", host.Busy(), host.Asking(), host.Notice())
	}
}

func TestReplacedWorkIsDroppedEvenIfItHasEnded(t *testing.T) {
	host, loop := newHost(t)
	var slot pane.Latest
	var got []string
	keep := func(result string, _ error) tea.Cmd {
		got = append(got, result)
		return nil
	}
	loop.Queue(pane.Replace(host, &slot, returning("old"), keep))
	loop.Step(0)
	loop.Queue(pane.Replace(host, &slot, returning("new"), keep))
	loop.Settle()
	if !slices.Equal(got, []string{"new"}) {
		t.Errorf("got %v", got)
	}
}

func TestAFormComesBackWithItsError(t *testing.T) {
	host, loop := newHost(t)
	form := &dialog.Form{}
	fail := func(context.Context, *model.Drill) (string, error) { return "", errors.New("the disk is full") }
	loop.Queue(pane.Submit(host, form, fail, nil))
	loop.Settle()
	if host.Dialog() != form || form.Problem != "The disk is full." {
		t.Errorf("the dialog is %+v", host.Dialog())
	}
}

func TestDialogsWaitTheirTurnAndTypedTextIsKept(t *testing.T) {
	host, _ := newHost(t)
	first := &dialog.Form{Fields: []*dialog.Field{dialog.Text("Text", "", "")}}
	host.Ask(first)
	host.Ask(dialog.Message("Second", ""))
	host.Answer(uitest.Key("x"))
	host.DismissUntouched()
	if host.Dialog() != first {
		t.Fatal("the form that was typed in is gone")
	}
	host.Answer(uitest.Key("esc"))
	host.DismissUntouched()
	if host.Asking() {
		t.Error("the message is still open")
	}
}

func TestTheFinderGoesRoundBothWays(t *testing.T) {
	host, _ := newHost(t)
	rows := []string{"Apple", "pear", "apple pie", "plum"}
	current := 1
	searchable := func() pane.Searchable {
		return pane.Searchable{Count: len(rows), Current: current, Text: func(i int) string { return rows[i] }, GoTo: func(i int) tea.Cmd {
			current = i
			return nil
		}}
	}
	var finder pane.Finder
	finder.Do(host, action.Search, searchable)
	host.Answer(tea.PasteMsg{Content: "APPLE"})
	host.Answer(uitest.Key("enter"))
	visited := []int{current}
	for _, id := range []action.ID{action.NextMatch, action.PreviousMatch, action.PreviousMatch} {
		finder.Do(host, id, searchable)
		visited = append(visited, current)
	}
	if want := []int{2, 0, 2, 0}; !slices.Equal(visited, want) {
		t.Errorf("visited %v, want %v", visited, want)
	}
}

func TestSentence(t *testing.T) {
	for text, want := range map[string]string{"no task": "No task.", "a/b.go: gone": "a/b.go: gone.", `did you mean "x"?`: `Did you mean "x"?`} {
		if got := pane.Sentence(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
