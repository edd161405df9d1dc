// Package burst tells a paste from typing where the terminal does not mark pastes. Unmarked, a pasted stack trace would
// arrive as keys, with an Enter at the end of every line.
package burst

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	// keyGap is shorter than anyone types, and than anyone notices.
	keyGap = 3 * time.Millisecond
	// carefulGap is longer than a busy machine pauses in the middle of a paste.
	carefulGap = 40 * time.Millisecond
	// pasteGap waits out the pauses in a long paste over a slow link.
	pasteGap = 120 * time.Millisecond
	// shortestPaste is longer than the commands that a script sends at once, and shorter than any failure.
	shortestPaste = 30
)

// Detector holds keys back until they stop coming.
type Detector struct {
	keys     []tea.KeyPressMsg
	text     strings.Builder
	timerSet bool
	// gap is the pause that ends a burst of keys.
	gap time.Duration
	// keysAtTimer is how many keys there were when the timer was set.
	keysAtTimer int
}

// Pause is the Detector's timer.
type Pause struct{}

// Holding reports whether keys are being held back, in which case later ones must queue behind them.
func (d *Detector) Holding() bool { return len(d.keys) > 0 }

// IsText reports whether a paste could hold the key.
func IsText(key tea.KeyPressMsg) bool { return textOf(key) != "" }

func textOf(key tea.KeyPressMsg) string {
	switch key.String() {
	case "enter", "ctrl+j":
		return "\n"
	case "tab":
		return "\t"
	}
	return key.Text
}

// Hold takes a key. With careful it waits longer, for a key that must not be pressed by mistake, such as the one that quits.
func (d *Detector) Hold(key tea.KeyPressMsg, careful bool) tea.Cmd {
	d.gap = max(d.gap, keyGap)
	if careful {
		d.gap = carefulGap
	}
	d.keys = append(d.keys, key)
	d.text.WriteString(textOf(key))
	if d.timerSet {
		return nil
	}
	return d.wait(d.gap)
}

func (d *Detector) wait(gap time.Duration) tea.Cmd {
	d.timerSet = true
	d.keysAtTimer = len(d.keys)
	return tea.Tick(gap, func(time.Time) tea.Msg { return Pause{} })
}

// Release answers a Pause. While keys still arrive it sets the timer again, and after that it returns what Flush does.
func (d *Detector) Release(asking bool) (messages []tea.Msg, wait tea.Cmd) {
	switch {
	case len(d.keys) <= d.keysAtTimer:
		return d.Flush(asking), nil
	case isPaste(d.text.String(), asking):
		return nil, d.wait(pasteGap)
	}
	return nil, d.wait(d.gap)
}

// Flush returns the keys, or the paste that they were. Asking says that a dialog is open.
func (d *Detector) Flush(asking bool) (messages []tea.Msg) {
	if text := d.text.String(); isPaste(text, asking) {
		messages = []tea.Msg{tea.PasteMsg{Content: text}}
	} else {
		for _, key := range d.keys {
			messages = append(messages, key)
		}
	}
	*d = Detector{}
	return messages
}

func isPaste(text string, asking bool) bool {
	if asking {
		// An answer of any length may end in Enter, but only a paste has more words after that.
		_, rest, _ := strings.Cut(text, "\n")
		return len(text) >= shortestPaste && strings.Contains(rest, " ")
	}
	// A script may send a tab's number, then the key for the palette or a search, then words and Enter.
	afterTab := strings.TrimLeft(text, "123456")
	typedCommand := strings.Count(text, "\n") < 2 && strings.IndexAny(afterTab, ":/") == 0
	return len(text) >= shortestPaste && strings.Contains(text, " ") && !typedCommand
}
