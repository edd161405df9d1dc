package uitest

import (
	"os/exec"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Driver plays the root's part for one pane, which has the focus; tab moves it on to the pane's source.
// When a call returns, all its work has ended.
type Driver struct {
	*Loop
	Host *pane.Host
	// EndedJobs are the jobs that the pane launched, with their results.
	EndedJobs []model.Job

	t     *testing.T
	pane  pane.Pane
	scope action.Scope
	size  pane.Size
	sent  []tea.Msg
}

// NewHost returns a host on the repository, with the default keys and theme.
func NewHost(t *testing.T, repo *testrepo.Repo) *pane.Host {
	t.Helper()
	host := &pane.Host{
		Context: t.Context(),
		Theme:   themes.Default(),
		Keys:    action.Defaults(),
		// Nobody saves while a test waits, so a watch ends after its first run.
		WatchTests: (*model.Drill).Try,
		Blocked:    func(action.ID) string { return "that pane is not in this test" },
	}
	host.HandOver = RunWithoutTerminal
	host.ReplaceDrill(OpenDrill(t, repo))
	return host
}

// RunWithoutTerminal is a host's HandOver. The program gets no input, and its output is dropped.
func RunWithoutTerminal(cmd *exec.Cmd, then tea.ExecCallback) tea.Cmd {
	return func() tea.Msg { return then(cmd.Run()) }
}

// Open shows a pane on the repository.
func Open[P pane.Pane](t *testing.T, repo *testrepo.Repo, scope action.Scope, newPane func(*pane.Host) P) *Driver {
	t.Helper()
	host := NewHost(t, repo)
	host.Tab = scope
	host.TabFocused = scope != action.Ladder
	d := &Driver{Host: host, t: t, pane: newPane(host), scope: scope}
	d.Loop = &Loop{Update: d.update}
	d.Refresh()
	d.Resize(90, 30)
	d.Send(pane.Shown{})
	return d
}

func (d *Driver) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return d.press(msg)
	case tea.PasteMsg:
		if !d.Host.Asking() {
			d.t.Fatalf("no dialog is open to take %q:\n%s", msg.Content, d.Screen())
		}
		return d.Host.Answer(msg)
	case pane.Done:
		return msg()
	case pane.UserWrote:
		return d.readStatus()
	case pane.UseTask:
		d.Host.Drill = d.Host.Drill.Showing(msg.ID, msg.AsItStood)
		refreshed := d.readStatus()
		if msg.Then == nil {
			return refreshed
		}
		return tea.Batch(refreshed, msg.Then())
	case pane.Launched:
		job, err := d.Host.Drill.AwaitJob(d.t.Context(), msg.ID)
		if err != nil {
			d.t.Fatal(err)
		}
		d.EndedJobs = append(d.EndedJobs, job)
		return tea.Batch(d.pane.Update(msg), d.readStatus())
	}
	d.sent = append(d.sent, msg)
	return d.pane.Update(msg)
}

func (d *Driver) press(key tea.KeyPressMsg) tea.Cmd {
	d.Host.Say("")
	if d.Host.Asking() {
		return d.Host.Answer(key)
	}
	a, found := d.Host.Keys.Find(key.String(), d.scopes()...)
	if !found {
		d.t.Fatalf("%s is not a key of %s", key, d.scope)
	}
	return d.perform(a.ID)
}

func (d *Driver) scopes() []action.Scope {
	if d.Host.SourceFocused || d.Host.OnFiles {
		return d.Host.Scopes()
	}
	return []action.Scope{d.scope}
}

func (d *Driver) perform(id action.ID) tea.Cmd {
	switch id {
	case action.Focus:
		d.Host.FocusNext(d.pane)
		return nil
	case action.Back:
		return d.Host.Back(d.pane)
	}
	actor := d.Host.ActorIn(d.pane, d.Host.Keys.Get(id))
	if reason := actor.Blocked(id); reason != "" {
		d.Host.Say(reason)
		return nil
	}
	return actor.Do(id)
}

// Do asks for an action by name, as the palette does.
func (d *Driver) Do(id action.ID) {
	d.Queue(d.perform(id))
	d.Settle()
}

// Answer replaces the text of the dialog's field, and presses Enter.
func (d *Driver) Answer(text string) {
	d.Press("ctrl+u")
	d.Paste(text)
	d.Press("enter")
}

// Refresh reads the status again, as the root does after a change on disk.
func (d *Driver) Refresh() {
	d.Queue(d.readStatus())
	d.Settle()
}

func (d *Driver) readStatus() tea.Cmd {
	status, err := d.Host.Drill.Status(d.t.Context())
	if err != nil {
		d.t.Fatal(err)
	}
	first := d.Host.Status.Gates == nil
	otherTask := first || status.Info.Dir != d.Host.Status.Info.Dir
	d.Host.Status = status
	return d.pane.Update(pane.Refreshed{OtherTask: otherTask})
}

// Resize sets the room inside the pane's box.
func (d *Driver) Resize(width, height int) {
	d.size = pane.Size{Width: width, Height: height}
	d.Send(pane.Resized(d.size))
}

// Click draws the pane, and clicks on the first line that has the text.
func (d *Driver) Click(text string) {
	d.t.Helper()
	for i, line := range strings.Split(d.Screen(), "\n") {
		if strings.Contains(line, text) {
			d.Send(pane.Clicked{Row: i - 1}) // the first line is the border
			return
		}
	}
	d.t.Fatalf("there is no %q to click on:\n%s", text, d.Screen())
}

// Screen is the pane, then the open dialog, then the notice, without colours.
func (d *Driver) Screen() string {
	width := d.size.Width + draw.Margin
	lines := draw.Box{Sections: d.pane.View(d.size, !d.Host.SourceFocused)}.Render(width, d.size.Height+2)
	if d.Host.Asking() {
		box := d.Host.Dialog().View(d.Host.Theme, d.size.Width, d.size.Height)
		lines = append(lines, box.Render(width, box.Height())...)
	}
	lines = append(lines, d.Host.Notice())
	return termtext.Plain(strings.Join(lines, "\n"))
}

// Shows fails the test unless each text is on the screen. Any number of spaces counts as one.
func (d *Driver) Shows(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if !d.has(text) {
			d.t.Fatalf("%q is not on the screen:\n%s", text, d.Screen())
		}
	}
}

// Hides fails the test if any of the texts is on the screen.
func (d *Driver) Hides(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if d.has(text) {
			d.t.Fatalf("%q is on the screen:\n%s", text, d.Screen())
		}
	}
}

func (d *Driver) has(text string) bool {
	return strings.Contains(termtext.Line(d.Screen()), termtext.Line(text))
}

// LastSent returns the last message of a type that went to the panes, and fails the test if there was none.
func LastSent[M tea.Msg](d *Driver) M {
	d.t.Helper()
	for i := len(d.sent) - 1; i >= 0; i-- {
		if msg, ok := d.sent[i].(M); ok {
			return msg
		}
	}
	var none M
	d.t.Fatalf("no %T was sent", none)
	return none
}
