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
	// seen is how many keys there were when the timer was set.
	seen int
}

// Pause is the Detector's timer.
type Pause struct{}

// Holding reports whether keys are being held back, in which case later ones must queue behind them.
func (d *Detector) Holding() bool { return len(d.keys) > 0 }

// Textual reports whether a paste could hold the key.
func Textual(key tea.KeyPressMsg) bool { return textOf(key) != "" }

func textOf(key tea.KeyPressMsg) string {
	switch key.String() {
	case "enter", "ctrl+j":
		return "\n"
	case "tab":
		return "\t"
	}
	return key.Text
}

// Hold takes a key.
func (d *Detector) Hold(key tea.KeyPressMsg) tea.Cmd {
	d.keys = append(d.keys, key)
	d.text.WriteString(textOf(key))
	if d.waiting {
		return nil
	}
	return d.wait(keyGap)
}

func (d *Detector) wait(gap time.Duration) tea.Cmd {
	d.waiting, d.seen = true, len(d.keys)
	return tea.Tick(gap, func(time.Time) tea.Msg { return Pause{} })
}

// Release answers a Pause. Once the keys have stopped it returns them, or the paste that they were.
func (d *Detector) Release() (messages []tea.Msg, wait tea.Cmd) {
	text := d.text.String()
	pasted := isPaste(text)
	if len(d.keys) > d.seen {
		if pasted {
			return nil, d.wait(pasteGap)
		}
		return nil, d.wait(keyGap)
	}
	if pasted {
		messages = []tea.Msg{tea.PasteMsg{Content: text}}
	} else {
		for _, key := range d.keys {
			messages = append(messages, key)
		}
	}
	*d = Detector{}
	return messages, nil
}

func isPaste(text string) bool {
	typedCommand := strings.Count(text, "\n") < 2 && strings.IndexAny(strings.TrimLeft(text, "123456"), ":/") == 0
	return len(text) >= shortestPaste && strings.Contains(text, " ") && !typedCommand
}
