package burst

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func arrive(text string) []tea.Msg {
	var detector Detector
	for _, r := range text {
		key := tea.KeyPressMsg{Code: r, Text: string(r)}
		if r == '\n' {
			key = tea.KeyPressMsg{Code: tea.KeyEnter}
		}
		detector.Hold(key)
	}
	for {
		if messages, wait := detector.Release(); wait == nil {
			return messages
		}
	}
}

func TestATraceBecomesOnePaste(t *testing.T) {
	trace := "panic: quota exceeded\n\ngoroutine 1 [running]:\n"
	if got := arrive(trace); len(got) != 1 || got[0] != (tea.PasteMsg{Content: trace}) {
		t.Errorf("got %v", got)
	}
}

func TestQuickKeysStayKeys(t *testing.T) {
	for _, keys := range []string{"q", strings.Repeat("j", 200), "3/connection reset by the other peer\n"} {
		if got := arrive(keys); len(got) != len(keys) {
			t.Errorf("%q became %d messages", keys, len(got))
		}
	}
}
