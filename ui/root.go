package ui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/blast"
	"github.com/drill-tui/drill-tui/ui/internal/burst"
	"github.com/drill-tui/drill-tui/ui/internal/frames"
	"github.com/drill-tui/drill-tui/ui/internal/ladder"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/pr"
	"github.com/drill-tui/drill-tui/ui/internal/review"
	"github.com/drill-tui/drill-tui/ui/internal/run"
	"github.com/drill-tui/drill-tui/ui/internal/timeline"
)

// tab is a pane with its place in the tab bar.
type tab struct {
	pane.Pane
	scope action.Scope
	show  action.ID
}

type root struct {
	options Options
	host    *pane.Host
	ladder  *ladder.Pane
	frames  *frames.Pane
	review  *review.Pane
	tabs    []tab

	feed feed
	jobs map[string]watchedJob
	keys burst.Detector

	width, height int
	zoomed        bool
	// told is what the tabs were last told about their size and which of them is in view.
	told struct {
		size pane.Size
		tab  action.Scope
	}
	// tickAt is when the pending tick comes.
	tickAt time.Time
	// frame is reused while keys are held back, since a paste would otherwise draw once for each character.
	frame *tea.View
	// fatal is why the cockpit had to close.
	fatal error
}

func newRoot(ctx context.Context, options Options) *root {
	host := &pane.Host{Theme: themes.Default(), Keys: action.Defaults(), Guide: options.Guide, Tab: action.Frames}
	r := &root{options: options, host: host, ladder: ladder.New(host), frames: frames.New(host), review: review.New(host), jobs: map[string]watchedJob{}}
	host.Context, host.Blocked = ctx, r.blocked
	r.tabs = []tab{
		{r.frames, action.Frames, action.ShowFrames},
		{blast.New(host), action.Blast, action.ShowBlast},
		{run.New(host), action.Run, action.ShowRun},
		{r.review, action.Review, action.ShowReview},
		{pr.New(host), action.PR, action.ShowPR},
		{timeline.New(host), action.Ledger, action.ShowLedger},
	}
	if signal := options.Signal; signal != nil {
		r.feed.waiting = append(r.feed.waiting, func() tea.Cmd {
			return r.frames.Open("Reading the pipe", func(ctx context.Context, _ *model.Drill) ([]byte, error) {
				return textfile.ReadUpTo(ctx, signal, graph.MaxSignalBytes)
			})
		})
	}
	return r
}

func (r *root) Init() tea.Cmd { return r.refresh() }

func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyPressMsg); ok && (r.keys.Holding() || burst.Textual(key)) {
		quits := r.host.Dialog() == nil && slices.Contains(r.host.Keys.Get(action.Quit).Keys, key.String())
		return r, r.keys.Hold(key, quits)
	}
	r.frame = nil
	if _, pasted := msg.(tea.PasteMsg); pasted {
		return r, r.handleAll(append(r.keys.Flush(r.host.Dialog() != nil), msg))
	}
	return r, r.handle(msg)
}

func (r *root) handleAll(messages []tea.Msg) tea.Cmd {
	cmds := make([]tea.Cmd, len(messages))
	for i, msg := range messages {
		cmds[i] = r.handle(msg)
	}
	return tea.Batch(cmds...)
}

func (r *root) handle(msg tea.Msg) tea.Cmd {
	cmd := r.route(msg)
	return tea.Batch(cmd, r.settle(), r.tick())
}

func (r *root) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		r.width, r.height = msg.Width, msg.Height
		return nil
	case tea.ColorProfileMsg:
		r.host.TrueColour = msg.Profile == colorprofile.TrueColor
		return nil
	case burst.Pause:
		released, wait := r.keys.Release(r.host.Dialog() != nil)
		return tea.Batch(wait, r.handleAll(released))
	case tea.KeyPressMsg:
		return r.press(msg)
	case tea.PasteMsg:
		return r.paste(msg)
	case tea.MouseMsg:
		return r.point(msg)
	case pane.Done:
		return msg()
	case pane.Request:
		return r.request(action.ID(msg))
	case pane.UseTask:
		return r.useTask(msg)
	case pane.Recorded, tea.ResumeMsg:
		return r.catchUp()
	case pane.Launched:
		return tea.Batch(r.watchJob(model.Job(msg), true), r.broadcast(msg), r.catchUp())
	}
	return r.broadcast(msg)
}

func (r *root) broadcast(msg tea.Msg) tea.Cmd {
	if !r.feed.loaded {
		return nil
	}
	cmds := []tea.Cmd{r.ladder.Update(msg)}
	for _, t := range r.tabs {
		cmds = append(cmds, t.Update(msg))
	}
	return tea.Batch(cmds...)
}

func (r *root) tabOf(scope action.Scope) pane.Pane {
	for _, t := range r.tabs {
		if t.scope == scope {
			return t.Pane
		}
	}
	return r.ladder
}

// settle tells the tabs what the last message changed about their size and about which of them is in view.
func (r *root) settle() tea.Cmd {
	if r.zoomed = r.zoomed && r.host.TabFocused; !r.feed.loaded || r.tooSmall() {
		return nil
	}
	var cmds []tea.Cmd
	if size := r.layout().inside(); size != r.told.size {
		r.told.size = size
		cmds = append(cmds, r.broadcast(pane.Resized(size)))
	}
	if r.host.Tab != r.told.tab {
		r.told.tab = r.host.Tab
		cmds = append(cmds, r.tabOf(r.host.Tab).Update(pane.Shown{}))
	}
	return tea.Batch(cmds...)
}

const (
	busyTick = 120 * time.Millisecond
	// idleTick keeps ages such as "2m" true.
	idleTick = 30 * time.Second
)

// tick redraws after a while: soon while a clock is running, and otherwise so seldom that it costs nothing.
func (r *root) tick() tea.Cmd {
	pause := idleTick
	if busy, _ := r.host.Busy(); busy != "" || len(r.host.Status.Running) > 0 || r.feed.reading && r.host.Status.Ready {
		pause = busyTick
	}
	now := time.Now()
	if r.tickAt.After(now) && !r.tickAt.After(now.Add(pause)) {
		return nil
	}
	r.tickAt = now.Add(pause)
	return after(pause, func() tea.Cmd { return nil })
}

func after(pause time.Duration, then pane.Done) tea.Cmd {
	return tea.Tick(pause, func(time.Time) tea.Msg { return then })
}
