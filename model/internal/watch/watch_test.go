package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	fileChanged Flags = 1 << iota
	otherChanged
	everything = fileChanged | otherChanged
)

func next(t *testing.T, changes <-chan Flags) Flags {
	t.Helper()
	select {
	case change := <-changes:
		return change
	case <-time.After(time.Minute):
		t.Fatal("no change was reported")
		return 0
	}
}

func TestAFolderThatAppearsIsWatchedToo(t *testing.T) {
	top := t.TempDir()
	inner := filepath.Join(top, "inner")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	changes := Start(ctx, Plan{
		Everything: everything,
		Folders:    func() []string { return []string{top, inner} },
		Classify:   func(string, bool) Flags { return fileChanged },
	})
	if got := next(t, changes); got != everything {
		t.Errorf("at the start: %b", got)
	}
	if err := os.Mkdir(inner, 0o700); err != nil {
		t.Fatal(err)
	}
	if got := next(t, changes); got != everything {
		t.Errorf("after a new folder: %b", got)
	}
	if err := os.WriteFile(filepath.Join(inner, "file"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := next(t, changes); got != fileChanged {
		t.Errorf("after a file in it: %b", got)
	}
	stop()
	for next(t, changes) != 0 { // zero once the channel is closed
		continue
	}
}

func TestANotifierThatFailedIsClosed(t *testing.T) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		t.Fatal(err)
	}
	folders := []string{t.TempDir(), "/" + strings.Repeat("too-long", 1000)}
	w := &watcher{notifier: notifier, plan: Plan{Folders: func() []string { return folders }}}
	w.addFolders()
	if err := notifier.Add(folders[0]); !errors.Is(err, fsnotify.ErrClosed) || w.polling == nil {
		t.Errorf("adding a folder gives %v; polling: %t", err, w.polling != nil)
	}
}
