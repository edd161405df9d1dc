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
	"github.com/drill-tui/drill-tui/ui/internal/feed"
	"github.com/drill-tui/drill-tui/ui/internal/frames"
	"github.com/drill-tui/drill-tui/ui/internal/ladder"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/pr"
	"github.com/drill-tui/drill-tui/ui/internal/review"
	"github.com/drill-tui/drill-tui/ui/internal/run"
	"github.com/drill-tui/drill-tui/ui/internal/timeline"
)

const (
	// busyTick is how often the screen is redrawn while a spinner or a clock is on it.
	busyTick = 120 * time.Millisecond
	// idleTick keeps ages such as "2m" true.
	idleTick = 30 * time.Second
)

// tab is a pane with its place in the tab bar.
type tab struct {
	pane.Pane
	scope action.Scope
	// show is the action that brings it into view.
	show action.ID
}

// root is the Bubble Tea model.
type root struct {
	options Options
	host    *pane.Host
	ladder  *ladder.Pane
	review  *review.Pane
	tabs    []tab

	// The status; see status.go.
	feed feed.Feed
	// firstReading is what Init returns. It is a field so that Run can start it early.
	firstReading tea.Cmd
	// loaded is set once a status has been read.
	loaded bool
	// problem is why the last reading failed. The status from before is then not shown, since it may be false.
	problem error
	// fatal is why the cockpit had to close.
	fatal     error
	postponed []func() tea.Cmd
	// shownTask is the task that the cockpit stays on. Until there is one, it shows whichever is active.
	shownTask string
	garbage   garbageLimit

	// Files and jobs; see watch.go.
	watchedRoot          string
	stopWatching         context.CancelFunc
	awaitedJobs, ownJobs map[string]bool

	// The terminal.
	heldKeys      burst.Detector
	width, height int
	zoomed        bool
	// announcedSize and announcedTab are what the tabs were last told.
	announcedSize pane.Size
	announcedTab  action.Scope
	nextTick      time.Time
	// cachedView is reused while keys are held back. Otherwise a paste would draw once for each character.
	cachedView *tea.View

	// These two wait for the outside world, so tests replace them.
	after func(time.Duration, pane.Done) tea.Cmd
	watch func(*model.Drill, context.Context) <-chan model.Change
}

func newRoot(ctx context.Context, options Options) *root {
	host := &pane.Host{Context: ctx, Theme: themes.Default(), Keys: action.Defaults(), Guide: options.Guide, Tab: action.Frames}
	r := &root{
		shownTask:   options.Task,
		options:     options,
		host:        host,
		ladder:      ladder.New(host),
		review:      review.New(host),
		awaitedJobs: map[string]bool{},
		ownJobs:     map[string]bool{},
		after:       after,
		watch:       (*model.Drill).Watch,
	}
	host.Blocked = r.blocked
	host.WatchTests = (*model.Drill).WatchTests
	framesPane := frames.New(host)
	r.tabs = []tab{
		{framesPane, action.Frames, action.ShowFrames},
		{blast.New(host), action.Blast, action.ShowBlast},
		{run.New(host), action.Run, action.ShowRun},
		{r.review, action.Review, action.ShowReview},
		{pr.New(host), action.PR, action.ShowPR},
		{timeline.New(host), action.Ledger, action.ShowLedger},
	}
	if options.Signal != nil {
		readPipe := func(ctx context.Context, _ *model.Drill) ([]byte, error) {
			return textfile.ReadUpTo(ctx, options.Signal, graph.MaxSignalBytes)
		}
		r.postpone(func() tea.Cmd { return framesPane.Open("Reading the pipe", readPipe) })
	}
	r.firstReading = r.apply(r.feed.Changed())
	return r
}

func after(pause time.Duration, then pane.Done) tea.Cmd {
	return tea.Tick(pause, func(time.Time) tea.Msg { return then })
}

// Init implements tea.Model.
func (r *root) Init() tea.Cmd { return r.firstReading }

// Update implements tea.Model. It holds back keys that may be part of a paste, and handles everything else.
func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyPressMsg); ok && (r.heldKeys.Holding() || burst.IsText(key)) {
		quits := !r.host.Asking() && slices.Contains(r.host.Keys.Get(action.Quit).Keys, key.String())
		return r, r.heldKeys.Hold(key, quits)
	}
	r.cachedView = nil
	if _, pasted := msg.(tea.PasteMsg); pasted {
		typedBefore := r.heldKeys.Flush(r.host.Asking())
		return r, r.handleAll(append(typedBefore, msg))
	}
	return r, r.handle(msg)
}

func (r *root) handleAll(messages []tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, msg := range messages {
		cmds = append(cmds, r.handle(msg))
	}
	return tea.Batch(cmds...)
}

func (r *root) handle(msg tea.Msg) tea.Cmd {
	cmd := r.route(msg)
	return tea.Batch(cmd, r.announceLayout(), r.scheduleTick())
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
		released, wait := r.heldKeys.Release(r.host.Asking())
		return tea.Batch(wait, r.handleAll(released))
	case tea.KeyPressMsg:
		return r.press(msg)
	case tea.PasteMsg:
		return r.paste(msg)
	case tea.MouseMsg:
		return r.mouse(msg)
	case pane.Done:
		return msg()
	case pane.Request:
		return r.request(action.ID(msg))
	case pane.UseTask:
		return r.useTask(msg)
	case pane.UserWrote, tea.ResumeMsg:
		return r.apply(r.feed.UserWrote())
	case pane.Launched:
		return r.jobLaunched(msg)
	}
	return r.broadcast(msg)
}

// broadcast gives a message to every pane. Panes get none before there is a status.
func (r *root) broadcast(msg tea.Msg) tea.Cmd {
	if !r.loaded {
		return nil
	}
	cmds := []tea.Cmd{r.ladder.Update(msg)}
	for _, t := range r.tabs {
		cmds = append(cmds, t.Update(msg))
	}
	return tea.Batch(cmds...)
}

func (r *root) paneOf(scope action.Scope) pane.Pane {
	for _, t := range r.tabs {
		if t.scope == scope {
			return t.Pane
		}
	}
	return r.ladder
}

func (r *root) tabInView() pane.Pane { return r.paneOf(r.host.Tab) }

// announceLayout tells the tabs if the last message changed their size, or which of them is in view.
func (r *root) announceLayout() tea.Cmd {
	if !r.host.TabFocused {
		r.zoomed = false
	}
	if pane.SourceOf(r.tabInView()) == nil {
		r.host.SourceFocused = false
	}
	if !r.loaded || r.tooSmall() {
		return nil
	}
	var cmds []tea.Cmd
	if size := r.layout().tabSize(); size != r.announcedSize {
		r.announcedSize = size
		cmds = append(cmds, r.broadcast(pane.Resized(size)))
	}
	if r.host.Tab != r.announcedTab {
		r.announcedTab = r.host.Tab
		cmds = append(cmds, r.tabInView().Update(pane.Shown{}))
	}
	return tea.Batch(cmds...)
}

// scheduleTick asks for a redraw: soon while something on the screen moves, and otherwise so seldom that it costs nothing.
func (r *root) scheduleTick() tea.Cmd {
	pause := idleTick
	checkingReady := r.feed.Updating() && r.host.Status.Ready
	if r.host.Busy() || len(r.host.Status.Running) > 0 || r.host.Tryouts.IsRunning() || checkingReady {
		pause = busyTick
	}
	now := time.Now()
	due := now.Add(pause)
	if r.nextTick.After(now) && !r.nextTick.After(due) {
		return nil // a tick that is soon enough is on its way
	}
	r.nextTick = due
	return r.after(pause, func() tea.Cmd { return nil })
}
