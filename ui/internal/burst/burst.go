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
	// shortestPaste is longer than a script's run of commands, and shorter than any failure.
	shortestPaste = 30
)

// Detector holds keys back until they stop coming.
type Detector struct {
	keys    []tea.KeyPressMsg
	text    strings.Builder
	waiting bool
	// gap is the pause that ends a run of keys.
	gap time.Duration
	// seen is how many keys there were when the timer was set.
	seen int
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

// Hold takes a key. Careful is for one that had better come late than by mistake.
func (d *Detector) Hold(key tea.KeyPressMsg, careful bool) tea.Cmd {
	if d.gap = max(d.gap, keyGap); careful {
		d.gap = carefulGap
	}
	d.keys = append(d.keys, key)
	d.text.WriteString(textOf(key))
	if d.waiting {
		return nil
	}
	return d.wait(d.gap)
}

func (d *Detector) wait(gap time.Duration) tea.Cmd {
	d.waiting, d.seen = true, len(d.keys)
	return tea.Tick(gap, func(time.Time) tea.Msg { return Pause{} })
}

// Release answers a Pause. Once the keys have stopped it is Flush.
func (d *Detector) Release(asking bool) (messages []tea.Msg, wait tea.Cmd) {
	switch {
	case len(d.keys) <= d.seen:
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
	if asking { // an answer of any length may end in Enter, but nobody goes on with words
		_, rest, _ := strings.Cut(text, "\n")
		return len(text) >= shortestPaste && strings.Contains(rest, " ")
	}
	typedCommand := strings.Count(text, "\n") < 2 && strings.IndexAny(strings.TrimLeft(text, "123456"), ":/") == 0
	return len(text) >= shortestPaste && strings.Contains(text, " ") && !typedCommand
}
